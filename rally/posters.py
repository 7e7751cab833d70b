"""Which checkpoint posters are still to print. Only the organizer can say that one is printed."""

from collections.abc import Collection, Iterable

from rally.actors import Actor
from rally.changes import changing
from rally.models import PrintedPoster, Rally
from rally.sites import Site, sites_of


def still_to_print(rally: Rally, sites: Iterable[Site]) -> list[Site]:
    printed = set(PrintedPoster.objects.filter(rally=rally).values_list("token", flat=True))
    return [site for site in sites if site.has_poster and site.place.poster_token not in printed]


def set_printed(rally: Rally, tokens: Collection[str], printed: bool, *, by: Actor) -> None:
    with changing(rally) as log:
        if printed:
            due = {site.place.poster_token for site in still_to_print(rally, sites_of(rally))} & {*tokens}
            rows = (PrintedPoster(rally=rally, token=token) for token in due)
            count = len(PrintedPoster.objects.bulk_create(rows))
        else:
            count, _ = PrintedPoster.objects.filter(rally=rally, token__in=tokens).delete()
        if count:
            log(by, "posters printed" if printed else "posters unticked", detail=str(count), backstage=True)
