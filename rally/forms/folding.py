"""Rare settings are folded away, until one is in use, has been edited or has an error."""

from collections.abc import Iterable
from typing import NamedTuple

from django import forms


class Fold(NamedTuple):
    title: str
    boxes: list[forms.BoundField]
    open: bool


def fold(form: forms.BaseForm, title: str, names: Iterable[str], *, in_use: bool | None = None) -> Fold:
    """Unless `in_use` says so, a setting is in use when it isn't empty."""
    boxes = [form[name] for name in names if name in form.fields]
    if in_use is None:
        in_use = any(box.initial for box in boxes)
    edited = form.is_bound and any(box.errors or box.name in form.changed_data for box in boxes)
    return Fold(title, boxes, in_use or edited)


def unfolded(form: forms.BaseForm, folds: Iterable[Fold]) -> list[forms.BoundField]:
    folded = {box.name for one in folds for box in one.boxes}
    return [box for box in form.visible_fields() if box.name not in folded]
