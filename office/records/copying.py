"""Next year's rally, set up like this one. It has no cars, money or team, and secrets of its own."""

from datetime import date, timedelta

from django.contrib.auth.models import User

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.flyer.editing import copy_flyer
from rally.models import Item, OtherPlace, Prize, Rally
from rally.models.registration import RegistrationSettings
from rally.places import DESCRIBED_BY
from rally.prices import AMOUNTS
from rally.route.editing import copy_route
from rally.setup import GAME_SETTINGS, change_settings, create_rally

SETTINGS = (
    *("start_time", "time_zone", "club", "place", "finish_address", "organizer_phone", "waiver"),
    *("public_leaderboard", "short_names", "currency", "max_hands", "must_be_present", "cut_off"),
    *("hands_in_car_fee", "cause", "show_raised"),
    *("travel", "country", "signers", "asks_emergency_contact", "extra_cards"),
    *AMOUNTS,
    *GAME_SETTINGS,
)
OF_A_CHECKPOINT = (*DESCRIBED_BY, "opens_at", "closes_at")


def a_year_on(rally: Rally) -> tuple[str, date]:
    """A name and a date to suggest: the same day of the week, 52 weeks later."""
    when = min(rally.date, date.max - timedelta(weeks=52)) + timedelta(weeks=52)
    return rally.name.replace(str(rally.date.year), str(when.year)), when


def copy_rally(source: Rally, name: str, when: date, *, user: User) -> Rally:
    by = Actor.of(user)
    # The source's lock keeps a form that is sent twice from making two copies.
    with changing(source):
        if same := Rally.objects.filter(members__user=user, name=name, date=when).first():
            raise Refused(f"You already have {same} on that date. Look under My rallies, or change the name.")
        details = {"name": name, "date": when, "currency": source.currency}
        rally = create_rally(user, details, game=source.game)
        with changing(rally) as log:
            rally.prizes.all().delete()
            change_settings(rally, {setting: getattr(source, setting) for setting in SETTINGS}, by=by)
            if source.early_until:  # as long before the day as it was
                rally.early_until = when - min(source.date - source.early_until, timedelta(days=365))
                rally.save(update_fields=["early_until"])
            items = list(source.items.filter(removed=False))
            for item in items:
                item.pk, item.rally = None, rally
                item.for_sale |= item.kind == Item.Kind.RAFFLE  # paying its winner took it off sale
            Item.objects.bulk_create(items)
            prizes = list(source.prizes.all())
            for prize in prizes:
                prize.pk, prize.rally = None, rally
            Prize.objects.bulk_create(prizes)
            _copy_places(source, rally)
            registration = RegistrationSettings.of(source)
            RegistrationSettings.objects.create(
                rally=rally, cap=registration.cap, payment_link=registration.payment_link
            )
            copy_route(source, rally)
            copy_flyer(source, rally)
            log(by, "rally copied", detail=f"from {source.name}, {source.date}")
    return rally


def _copy_places(source: Rally, rally: Rally) -> None:
    """With posters of their own. A place keeps its number, by which its pin is known."""
    for old, new in zip(source.checkpoints.all(), rally.checkpoints.all(), strict=True):
        rally.checkpoints.filter(pk=new.pk).update(**{name: getattr(old, name) for name in OF_A_CHECKPOINT})
        others = old.other_places.values("number", *DESCRIBED_BY)
        OtherPlace.objects.bulk_create(OtherPlace(checkpoint=new, **values) for values in others)
