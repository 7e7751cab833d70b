from datetime import datetime, time, timedelta
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from rally.models.places import Place
from rally.models.tokens import new_token
from rally.words import TRAVEL, Words, usual_waiver, worded, words_for
from scoring import rules
from scoring.choices import FiveOfAKind, Wins
from scoring.faces import STAMPS, Faces
from scoring.games import GAMES

if TYPE_CHECKING:
    from rally.models.cars import Player

WAIVER = TRAVEL["cars"].waiver


class Stage(models.TextChoices):
    SIGN_IN = "sign_in", "Sign-in"
    ROAD = "road", worded("On the {words.road}")
    FINISH = "finish", "Finish"
    PUBLISHED = "published", "Published"


class Collects(models.TextChoices):
    """What a player gets at a checkpoint. Stamps and tokens are traded for cards at the finish."""

    CARDS = "cards"
    STAMPS = "stamps"  # from a monitor's phone or a poster
    TOKENS = "tokens"  # or envelopes, which they carry and the finish desk counts


class Signers(models.TextChoices):
    DRIVER = "driver"
    EVERYONE = "everyone"  # with a guardian for a minor
    NOBODY = "nobody"


class Rally(models.Model):
    slug = models.SlugField(unique=True, max_length=60)
    name = models.CharField(max_length=100)
    date = models.DateField()
    start_time = models.TimeField(null=True, blank=True)
    time_zone = models.CharField(max_length=60, default="UTC")
    club = models.CharField(max_length=100, blank=True)
    place = models.CharField("where it starts", max_length=200, blank=True)
    finish_address = models.CharField("where it finishes", max_length=200, blank=True)
    organizer_phone = models.CharField("number to call when lost", max_length=40, blank=True)
    waiver = models.TextField(default=WAIVER, max_length=10_000)
    signers = models.CharField(max_length=10, default=Signers.DRIVER.value)
    asks_emergency_contact = models.BooleanField(default=False)
    travel = models.CharField(max_length=12, default="cars")  # a row of the table of words
    country = models.CharField(max_length=2, blank=True)  # whose way of writing dates and money it follows
    public_leaderboard = models.BooleanField(default=False)
    short_names = models.BooleanField(default=False)
    trial = models.BooleanField(default=False)  # a demo, or made only to try things on
    archived = models.BooleanField(default=False)

    # Money is in minor units. An empty passenger's or member's price means that there is none.
    currency = models.CharField(max_length=3, default="USD")
    first_hand = models.PositiveIntegerField(default=300)
    further_hand = models.PositiveIntegerField(default=100)
    passenger_first_hand = models.PositiveIntegerField(null=True, blank=True)
    member_first_hand = models.PositiveIntegerField(null=True, blank=True)
    car_fee = models.PositiveIntegerField(default=0)
    extra_card_fee = models.PositiveIntegerField(default=0)
    hands_in_car_fee = models.PositiveSmallIntegerField(default=0)
    early_until = models.DateField(null=True, blank=True)  # after that day, these two are added:
    late_hand_fee = models.PositiveIntegerField(default=0)  # to a first hand
    late_car_fee = models.PositiveIntegerField(default=0)
    cause = models.CharField(max_length=100, blank=True)
    show_raised = models.BooleanField(default=False)

    game = models.CharField(max_length=20, default="baccarat")
    cards_per_stop = models.JSONField(default=list)
    max_hands = models.PositiveSmallIntegerField(default=5)
    repeats = models.CharField(max_length=10, default=rules.Repeats.STAND.value)
    missed = models.CharField(max_length=10, default=rules.Missed.FINISH.value)
    ties = models.CharField(max_length=10, default=rules.Ties.NEW_HAND.value)
    extra = models.CharField(max_length=10, default=rules.Extra.NONE.value)
    extra_cards = models.PositiveSmallIntegerField(default=1)  # the most for one hand
    five_of_a_kind = models.CharField(max_length=20, default=FiveOfAKind.BEST.value)
    wins = models.CharField(max_length=10, default=Wins.HIGH.value)
    collects = models.CharField(max_length=10, default=Collects.CARDS.value)
    finish_is_checkpoint = models.BooleanField(default=False)  # the last one
    must_be_present = models.BooleanField(default=False)
    cut_off = models.TimeField(null=True, blank=True)

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.SIGN_IN)
    tie_break_open = models.BooleanField(default=False)  # the organizer has gone ahead
    last_tie_break = models.PositiveSmallIntegerField(default=0)  # the latest in which a card counts
    prize_settled = models.BooleanField(default=False)  # a lot stands drawn, or a prize paid
    next_car_number = models.PositiveIntegerField(default=1)  # no lower number is given out by itself
    ticket_key = models.CharField(max_length=40, default=new_token)
    form_key = models.UUIDField(null=True, editable=False)  # a form sent twice makes one rally
    version = models.PositiveBigIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-date", "-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def words(self) -> Words:
        return words_for(self.travel, GAMES[self.game].faces, self.country)

    @property
    def has_usual_waiver(self) -> bool:
        return self.waiver == usual_waiver(self.travel, for_everyone=self.signers == Signers.EVERYONE)

    @property
    def free(self) -> bool:
        """Whether it costs nothing to take part, with as many hands as are allowed."""
        fees = (self.first_hand, self.car_fee, self.late_hand_fee, self.late_car_fee)
        fees_of_some = (self.passenger_first_hand, self.member_first_hand)
        return not (any((*fees, *fees_of_some)) or (self.further_hand and self.max_hands > 1))

    @property
    def takes_money(self) -> bool:
        """If not, the desk's pages and paper leave money out."""
        return not self.free or self.has_items

    @property
    def deals_at_finish(self) -> bool:
        """Whether everyone draws there, and not only those who got lost."""
        return self.stamped or self.finish_is_checkpoint

    @property
    def stamped(self) -> bool:
        """Whether a checkpoint gives only proof of the visit, and its cards are drawn at the finish."""
        return self.collects != Collects.CARDS

    @property
    def road_faces(self) -> Faces:
        """What a checkpoint records."""
        return STAMPS if self.stamped else GAMES[self.game].faces

    @property
    def road_stops(self) -> range:
        """The numbers of the checkpoints that are out on the route."""
        return range(1, len(self.cards_per_stop) + 1 - self.finish_is_checkpoint)

    @property
    def staffed_stops(self) -> range:
        """Those that need a monitor or a poster."""
        return range(0) if self.collects == Collects.TOKENS else self.road_stops

    @property
    def published(self) -> bool:
        return self.stage == Stage.PUBLISHED

    @property
    def listed(self) -> bool:
        """Whether the public first page shows it, around its date."""
        return not (self.trial or self.archived)

    @property
    def road_closed(self) -> bool:
        """Whether every card from the road is now too late to count without the organizer."""
        return self.published or self.last_tie_break > 0

    decided = road_closed  # the name that programs know it by

    @property
    def prize_at_stake(self) -> bool:
        """Whether a change could move a prize that has been played off, drawn for, published or paid."""
        return self.road_closed or self.prize_settled

    @property
    def has_items(self) -> bool:
        return self.items.filter(removed=False).exists()

    @property
    def has_lots(self) -> bool:
        """Door prizes or judges' awards."""
        return self.prizes.filter(kind__in=rules.NUMBERED).exists()

    def entered(self) -> "models.QuerySet[Player]":
        """The players who count as entries: they turned up, and haven't withdrawn."""
        return self.players.filter(withdrawn=False, car__withdrawn=False, car__arrived=True)

    @property
    def past_cut_off(self) -> bool:
        return self.cut_off is not None and timezone.now() > self.moment(self.cut_off)

    def moment(self, clock: time) -> datetime:
        """That time on the rally's day. One before 4 in the morning is in the night after."""
        return datetime.combine(self.date + timedelta(days=clock.hour < 4), clock, self.zone)

    @property
    def game_rules(self) -> rules.Rules:
        """The rules without the prizes, which take a query."""
        return rules.Rules(
            game=GAMES[self.game],
            cards_per_stop=tuple(self.cards_per_stop),
            max_hands=self.max_hands,
            repeats=rules.Repeats(self.repeats),
            missed=rules.Missed(self.missed),
            ties=rules.Ties(self.ties),
            extra=rules.Extra(self.extra),
            prizes=(),
            currency=self.currency,
            extra_cards=self.extra_cards,
            five_of_a_kind=FiveOfAKind(self.five_of_a_kind),
            wins=Wins(self.wins),
        )


class Checkpoint(Place):
    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="checkpoints")
    number = models.PositiveSmallIntegerField()
    opens_at = models.TimeField(null=True, blank=True)
    closes_at = models.TimeField(null=True, blank=True)
    closed = models.BooleanField(default=False)  # on the organizer's word, as for a paper sheet

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["rally", "number"], name="one_checkpoint_per_number")]

    def __str__(self) -> str:
        return f"Checkpoint {self.number}" + (f": {self.place}" if self.place else "")

    @property
    def places(self) -> list[Place]:
        """A player visits any one of them. For several checkpoints, prefetch `other_places`."""
        return [self, *self.other_places.all()]


class Prize(models.Model):
    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="prizes")
    kind = models.CharField(max_length=10, default=rules.PrizeKind.PLACE.value)
    place = models.PositiveSmallIntegerField(default=1)
    amount = models.PositiveIntegerField(default=0)
    share = models.PositiveSmallIntegerField(default=0)
    goods = models.CharField(max_length=100, blank=True)
    min_players = models.PositiveIntegerField(default=0)
    min_hands = models.PositiveIntegerField(default=0)
    sponsor = models.CharField(max_length=100, blank=True)  # who gives it, if the club doesn't
    name = models.CharField(max_length=60, blank=True)  # of a judges' award

    class Meta:
        ordering = [models.Case(models.When(kind="place", then=0), default=1), "-kind", "place", "id"]

    @property
    def rule(self) -> rules.Prize:
        return rules.Prize(
            rules.PrizeKind(self.kind),
            self.place,
            self.amount,
            self.share,
            self.goods,
            self.min_players,
            self.min_hands,
            self.sponsor,
            self.name,
        )


class DrawnLot(models.Model):
    """A lot that is drawn, or an award given. Prizes with one key share it, and it goes with the last."""

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="drawn_lots")
    kind = models.CharField(max_length=10)
    number = models.PositiveSmallIntegerField()
    outright = models.BooleanField(default=False)  # an award, or a door prize from before the finish

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rally", "kind", "number"], name="one_row_per_lot")]

    @property
    def title(self) -> str:
        return rules.Prize(rules.PrizeKind(self.kind), self.number).key
