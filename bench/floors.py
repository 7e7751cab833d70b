"""Bare Django views to measure the product against, and a count of the standings computed."""

from collections import Counter

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from checkpoints import standings
from rally.changes import writing
from rally.models import Attempt, Pass, Rally

computed: Counter[str] = Counter()


@csrf_exempt
def commit_a_row(request: HttpRequest) -> HttpResponse:
    holder = Pass.objects.get(token=request.headers["Authorization"].removeprefix("Bearer "))
    with writing():  # without the product's queue, SQLite's busy wait would lower the floor
        Attempt.objects.create(key=str(holder.pk))
    return JsonResponse({})


def read_a_row(request: HttpRequest, slug: str) -> HttpResponse:
    Rally.objects.values_list("version").get(slug=slug)
    return HttpResponse(status=204 if request.user.is_authenticated else 403)


def count_standings() -> None:
    compute = standings.compute_standings

    def counting(rally: Rally) -> standings.Standings:
        computed[f"{rally.slug} {rally.version}"] += 1
        return compute(rally)

    standings.compute_standings = counting


urlpatterns = [
    path("floor/write", commit_a_row),
    path("floor/read/<slug:slug>", read_a_row),
    path("floor/computed", lambda request: JsonResponse(computed)),
]
