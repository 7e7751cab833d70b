"""The sponsors: those named on the flyer, and those who give a prize. Each is known by its name."""

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Picture, Rally, Sponsor
from rally.route.pictures import redraw

MAX_SPONSORS = 40
_LOGO_SIDE = 400


def sponsors_of(rally: Rally) -> list[Sponsor]:
    """Without their logos' bytes."""
    sponsors = {known_as(one.name): one for one in Sponsor.objects.filter(rally=rally).defer("logo")}
    for name in rally.prizes.exclude(sponsor="").values_list("sponsor", flat=True):
        sponsors.setdefault(known_as(name), Sponsor(rally=rally, name=name)).gives_a_prize = True
    return list(sponsors.values())


def known_as(name: str) -> str:
    """A phone types one kind of apostrophe, and a laptop another."""
    return name.casefold().replace("’", "'")


def save_sponsor(rally: Rally, called: str, *, by: Actor, **values: object) -> None:
    """Changes the sponsor who is called that, or adds one."""
    with changing(rally) as log:
        sponsor = _find(rally, called) or Sponsor(rally=rally, name=called)
        if sponsor.pk and all(getattr(sponsor, name) == value for name, value in values.items()):
            return
        if not sponsor.pk and Sponsor.objects.filter(rally=rally).count() >= MAX_SPONSORS:
            raise Refused(f"There is room for {MAX_SPONSORS} sponsors. Remove one to add {called}.")
        for name, value in values.items():
            setattr(sponsor, name, value)
        if (namesake := _find(rally, sponsor.name)) and namesake.pk not in (None, sponsor.pk):
            raise Refused(f"{namesake.name} is a sponsor already. Remove one of the two, or rename it.")
        log(by, "sponsor changed" if sponsor.pk else "sponsor added", detail=sponsor.name, backstage=True)
        sponsor.save()


def upload_logo(rally: Rally, called: str, data: bytes, *, by: Actor) -> None:
    drawn = redraw(data, Picture.Kind.LOGO, side=_LOGO_SIDE)
    with changing(rally):
        if (sponsor := _find(rally, called)) and sponsor.digest != drawn["digest"]:
            save_sponsor(rally, called, by=by, logo=drawn["data"], digest=drawn["digest"])


def remove_sponsor(rally: Rally, called: str, *, by: Actor) -> None:
    with changing(rally) as log:
        if (sponsor := _find(rally, called)) and sponsor.pk:
            sponsor.delete()
            log(by, "sponsor removed", detail=sponsor.name, backstage=True)


def _find(rally: Rally, name: str) -> Sponsor | None:
    return next((one for one in sponsors_of(rally) if known_as(one.name) == known_as(name)), None)
