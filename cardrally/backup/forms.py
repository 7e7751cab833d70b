from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django import forms


class EraseForm(forms.Form):
    sure = forms.BooleanField(
        label="I understand that this can’t be undone",
        error_messages={"required": "Tick this to go ahead. Nothing has been erased."},
    )


class _NamesField(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """A rolling snapshot may go while the page is open. Deleting passes over a name that isn't there."""
        return True


class SnapshotsForm(forms.Form):
    def __init__(self, stored: Sequence[Path], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored = stored
        self.fields["names"] = _NamesField(
            label="Tick those to delete",
            help_text="Each is named by its time in UTC. The newest is first.",
            choices=[(path.name, path.name) for path in stored],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick at least one. Nothing has been deleted."},
        )
        self.fields["sure"] = forms.BooleanField(
            label="I understand that no rally can be restored from them afterwards",
            error_messages={"required": "Tick this to go ahead. Nothing has been deleted."},
        )
