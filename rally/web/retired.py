"""A page that is still open, or a bookmark, may name a car or a player as it no longer is."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from rally.actors import Actor
from rally.models import Rally
from rally.numbering import Retired, what_became_of
from rally.web.guards import View
from rally.words import words


def following_the_car(view: View) -> View:
    """For a view of a car's `number`, a player's `code` or a person's `pk`: leads to the car as it is now."""

    @wraps(view)
    def followed(request: HttpRequest, rally: Rally, by: Actor, **named: Any) -> HttpResponseBase:
        try:
            return view(request, rally, by, **named)
        except Http404:
            if not (retired := _find(rally, **named)):
                raise
        unsaved = " The page that you sent was out of date, and changed nothing."
        messages.warning(request, retired.news + unsaved * (request.method == "POST"))
        return redirect("car", rally.slug, retired.car.number)

    return followed


def _find(rally: Rally, number: int = 0, code: str = "", pk: int | None = None) -> Retired | None:
    if pk is not None and (car := rally.cars.filter(number=number).first()):
        return Retired(car, f"That {words.passenger} is no longer {words.aboard} this {words.car}.")
    return what_became_of(rally, code or str(number))
