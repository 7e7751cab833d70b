import pytest
from django import forms
from django.urls import get_resolver

from rally.forms.fields import LinesField
from rally.route.course import Course
from tests.day import url


def every_form(parent=forms.BaseForm):
    for form in parent.__subclasses__():
        yield form
        yield from every_form(form)


def test_every_box_of_several_lines_with_a_limit_counts_a_line_break_once():
    assert get_resolver().url_patterns  # which imports every form
    limited = {
        field
        for form in every_form()
        for field in getattr(form, "base_fields", {}).values()
        if isinstance(field.widget, forms.Textarea) and getattr(field, "max_length", None)
    }
    assert {type(field) for field in limited} == {LinesField}
    assert {10_000, 20_000} <= {field.max_length for field in limited}
    for field in limited:
        full = "a\r\n" * (field.max_length // 2 - 1) + "ab"
        assert field.clean(full) == full
        with pytest.raises(forms.ValidationError, match=f"it has {field.max_length + 1}"):
            field.clean(full + "c")


def test_directions_that_just_fit_in_the_browser_are_saved(organizer, rally):
    organizer.post(url("edit_route", rally), {"directions": "Turn left\r\n" * 1999 + "Turn right"})
    assert len(Course(rally).steps) == 2000
