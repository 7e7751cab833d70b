from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django import forms


class EraseForm(forms.Form):
    sure = forms.BooleanField(
        label="I understand that this can’t be undone",
        error_messages={"required": "Tick this to go ahead. Nothing has been erased."},
    )


class UploadForm(forms.Form):
    file = forms.FileField(
        label="The backup",
        help_text="Its name ends in .sqlite3. You will see what is in it before anything changes.",
        error_messages={"required": "Choose the backup’s file.", "empty": "That file is empty."},
    )
    log = forms.FileField(label="The file cardrally.sqlite3-wal", required=False, allow_empty_file=True)


class RestoreForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput)
    cars_since = forms.ChoiceField(
        label="Has any car been signed in since this was saved?",
        help_text="If so, new cars get numbers well past any that may be on the road.",
        choices=[("maybe", "Yes, or not sure"), ("no", "No")],
        initial="maybe",
        required=False,
        widget=forms.RadioSelect,
    )
    sure = forms.BooleanField(
        label="Replace the rallies and accounts that are here now",
        error_messages={"required": "Tick this to go ahead. Nothing has been restored."},
    )

    def __init__(self, *args: Any, replaces: bool, unfinished: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not replaces:
            del self.fields["sure"]
        if not unfinished:
            del self.fields["cars_since"]

    @property
    def next_car(self) -> int | None:
        return 1 if self.cleaned_data.get("cars_since") == "no" else None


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
