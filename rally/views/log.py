from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rally.actors import Actor
from rally.models import Rally
from rally.web.pages import page_of, search_words
from rally.web.search import matcher
from scoring.codes import car_number, parse_code


def log(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    entries = rally.log.all()
    people = sorted(entries.order_by().values_list("by", flat=True).distinct())
    if words := search_words(request):
        matches = matcher(words)
        codes = {code for code, name in rally.players.values_list("code", "name") if matches(code, name)}
        if typed := parse_code(words):
            codes.add(typed)  # a held draw may name a player who doesn't exist
        entries = entries.filter(about__in=codes | {str(car_number(code)) for code in codes})
    if (person := request.GET.get("by")) in people:
        entries = entries.filter(by=person)
    if "own" in request.GET:
        entries = entries.filter(own_hand=True)
    return render(request, "rally/log.html", {"page": page_of(request, entries), "people": people})
