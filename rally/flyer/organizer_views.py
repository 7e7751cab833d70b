"""The page on which the organizer writes the flyer."""

from collections.abc import Callable, Iterator
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from rally.actors import Actor
from rally.changes import changing
from rally.flyer import sponsors
from rally.flyer.colours import SUGGESTED, USUAL
from rally.flyer.editing import write_flyer
from rally.flyer.forms import TEXTS, FlyerForm
from rally.models import Picture, Rally
from rally.route.editing import set_picture_removed, upload_picture
from rally.setup import change_settings
from rally.web.pages import locked_if_sent, posted, showing_refusal
from scoring.errors import BadInput


@never_cache
def edit_flyer(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    # Not an `edit_page`, because no card should wait while a large picture is read.
    with locked_if_sent(request, rally):
        form = FlyerForm(rally, posted(request), request.FILES or None)
        if form.is_valid():
            with showing_refusal(form):
                _save_words(rally, form, by)
    if not form.is_valid():
        context = {"form": form, "suggested": SUGGESTED, "usual": USUAL}
        return render(request, "rally/flyer/edit.html", context)
    if refusals := list(_save_pictures(rally, form, by)):
        messages.error(request, f"{' '.join(refusals)} Everything else is saved.")
    else:
        messages.success(request, "The flyer is saved.")
    return redirect("edit_flyer", rally.slug)


def _save_words(rally: Rally, form: FlyerForm, by: Actor) -> None:
    """All or nothing."""
    data = form.cleaned_data
    with changing(rally):
        colour = "" if data["colour"] == USUAL else data["colour"]
        write_flyer(rally, by=by, colour=colour, **{name: data[name] for name in TEXTS})
        change_settings(rally, {"cause": data["cause"]}, by=by)
        if form.photo_stored and not data["photo"]:
            set_picture_removed(rally, Picture.Kind.PHOTO, not data["shows_photo"], by=by)
        for row in form.rows:
            values = form.values_of(row)
            name, link = values["name"], values["link"]
            if not row.sponsor:
                if name:  # if they are a sponsor already, they keep their link
                    sponsors.save_sponsor(rally, name, by=by, **({"link": link} if link else {}))
            elif values.get("remove"):
                sponsors.remove_sponsor(rally, row.sponsor.name, by=by)
            else:
                if values.get("no_logo") and not values["logo"]:
                    sponsors.save_sponsor(rally, row.sponsor.name, by=by, digest="", logo=b"")
                if (name, link) != (row.sponsor.name, row.sponsor.link):
                    sponsors.save_sponsor(rally, row.sponsor.name, by=by, name=name, link=link)


def _save_pictures(rally: Rally, form: FlyerForm, by: Actor) -> Iterator[str]:
    """Each by itself. It gives the reasons why any were refused."""
    uploads: dict[str, Callable[[], None]] = {}
    if photo := form.cleaned_data["photo"]:
        uploads["The photograph"] = partial(upload_picture, rally, Picture.Kind.PHOTO, photo, by=by)
    for values in map(form.values_of, form.rows):
        if values["logo"] and not values.get("remove"):
            name = values["name"]
            uploads[f"The logo of {name}"] = partial(sponsors.upload_logo, rally, name, values["logo"], by=by)
    for what, upload in uploads.items():
        try:
            upload()
        except BadInput as refusal:
            yield f"{what} isn’t saved. {refusal}"
