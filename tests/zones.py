"""Short ways to make a zone and to look at it."""

from rally.models import Role
from rally.passes import issue_pass
from rally.places import add_place
from rally.setup import change_checkpoint
from rally.sites import sites_of
from tests.factories import OLIVE


def zone(rally, number, first, *others, posters=()):
    """`zone(rally, 1, "Bakery", "Florist", posters=["Florist"])` gives its sites."""
    checkpoint = rally.checkpoints.get(number=number)
    change_checkpoint(checkpoint, {"place": first, "unmanned": first in posters}, by=OLIVE)
    for name in others:
        add_place(checkpoint, name, unmanned=name in posters, by=OLIVE)
    return [site for site in sites_of(rally) if site.checkpoint == checkpoint]


def pass_at(site, name="Mona"):
    rally, number = site.checkpoint.rally, site.checkpoint.number
    return issue_pass(rally, name, Role.MONITOR, number, by=OLIVE, place=site.other)


def names(rally):
    return {site.sign: site.place.place for site in sites_of(rally)}
