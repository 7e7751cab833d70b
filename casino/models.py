"""Stakes, limits and loans are whole chips. `chips`, `owed` and `bank` are hundredths of a chip."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from casino.engine import coup as engine
from casino.engine.betting import Account, Outcome, Stakes, outcome_of
from casino.engine.chips import CHIP
from rally.models import Rally
from rally.models.tokens import new_token
from scoring.cards import STORED, Card


class Table(models.Model):
    class Kind(models.TextChoices):
        FULL = "full", "Full table"
        MINI = "mini", "Mini-Baccarat"

    class Cards(models.TextChoices):
        SHUFFLED = "shuffled", "Shuffled by Card Rally"
        REAL = "real", "Real cards"

    SIZES: dict[str, int] = {Kind.FULL: 14, Kind.MINI: 9}

    name = models.CharField(max_length=60)
    rally = models.ForeignKey(Rally, null=True, on_delete=models.CASCADE, related_name="+")
    opened_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    once = models.UUIDField(null=True)  # the key of the form that opened it
    token = models.CharField(max_length=40, default=new_token, unique=True)

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.FULL)
    cards = models.CharField(max_length=10, choices=Cards, default=Cards.SHUFFLED)
    banker_rule = models.CharField(max_length=10, default=engine.BankerRule.CHART.value)
    starting_chips = models.PositiveIntegerField(default=1000)
    least = models.PositiveIntegerField(default=10)
    most = models.PositiveIntegerField(default=500)
    beat_ms = models.PositiveIntegerField(default=1500)  # between two cards of a shuffled shoe

    shoe = models.PositiveIntegerField(default=1)
    shoe_over = models.BooleanField(default=False)
    holder = models.PositiveSmallIntegerField(null=True)  # a seat's number, at a full table
    next_deal = models.PositiveIntegerField(default=1)  # never reused, so a late tap can be told by it
    next_beat_at = models.DateTimeField(null=True)
    bank = models.BigIntegerField(default=0)  # what the house has won
    closed = models.BooleanField(default=False)
    version = models.PositiveBigIntegerField(default=0)
    changed_in = models.PositiveBigIntegerField(default=0)  # the version of the last deal, card or ruling

    class Meta:
        ordering = ["closed", "-id"]
        constraints = [models.UniqueConstraint(fields=["opened_by", "once"], name="one_table_per_form")]

    def get_absolute_url(self) -> str:
        return reverse("casino_croupier", args=[self.pk])

    @property
    def size(self) -> int:
        return self.SIZES[self.kind]

    @property
    def players_deal(self) -> bool:
        return self.kind == self.Kind.FULL

    @property
    def real_cards(self) -> bool:
        return self.cards == self.Cards.REAL

    @property
    def rule(self) -> engine.BankerRule:
        return engine.BankerRule(self.banker_rule)

    def seated(self) -> "models.QuerySet[Seat]":
        return self.seats.exclude(number=None).order_by("number")

    def taken(self) -> set[int]:
        return {number for number in self.seats.values_list("number", flat=True).distinct() if number}

    def counting_coups(self) -> "models.QuerySet[Coup]":
        """This shoe's, in order."""
        return self.coups.filter(shoe=self.shoe).exclude(state=Coup.State.VOID)

    def coup_in_play(self) -> "Coup | None":
        return self.coups.filter(state=Coup.State.IN_PLAY).first()

    def waiting_bets(self) -> "models.QuerySet[Bet]":
        return Bet.objects.filter(seat__table=self, coup=None)


class Seat(models.Model):
    """One person's place and chips. It outlives their leaving, so that they can come back."""

    CHANGING = ("number", "last_number", "once", "chips", "owed", "borrowed", "changed_in")

    table = models.ForeignKey(Table, on_delete=models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField(null=True)  # none once they have left
    last_number = models.PositiveSmallIntegerField(null=True)  # the one that they left
    name = models.CharField(max_length=30)
    token = models.CharField(max_length=40, default=new_token, unique=True)
    once = models.UUIDField(null=True)  # the key of the form that took it
    chips = models.PositiveBigIntegerField()
    owed = models.PositiveBigIntegerField(default=0)
    borrowed = models.PositiveBigIntegerField(default=0)
    changed_in = models.PositiveBigIntegerField(default=0)  # the table's version at this seat's last change

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_person_per_seat")]

    def get_absolute_url(self) -> str:
        return reverse("casino_seat", args=[self.token])

    @property
    def account(self) -> Account:
        return Account(self.chips, self.owed)

    @property
    def worth(self) -> int:
        """What the chip leaders are ranked on."""
        return self.account.free - self.borrowed * CHIP

    @property
    def out_of_chips(self) -> bool:
        return not self.account.covers(self.table.least)

    @property
    def holds_shoe(self) -> bool:
        return self.number is not None and self.number == self.table.holder


class Coup(models.Model):
    class State(models.TextChoices):
        IN_PLAY = "in_play"
        SETTLED = "settled"
        VOID = "void"

    table = models.ForeignKey(Table, on_delete=models.CASCADE, related_name="coups")
    shoe = models.PositiveIntegerField()
    holder = models.PositiveSmallIntegerField(null=True)  # who held the shoe for it
    cards = models.JSONField(default=list)  # those face up, in the order dealt
    state = models.CharField(max_length=10, choices=State, default=State.IN_PLAY)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["table"], condition=models.Q(state="in_play"), name="one_coup_in_play"
            )
        ]

    @property
    def dealt(self) -> list[Card]:
        return [STORED[card] for card in self.cards]

    @property
    def hands(self) -> engine.Coup:
        return engine.Coup(self.table.rule).deal(*self.dealt)

    @property
    def winner(self) -> engine.Side | None:
        """Nobody has won until the bets are settled."""
        return self.hands.winner if self.state == self.State.SETTLED else None


class Bet(models.Model):
    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="bets")
    coup = models.ForeignKey(Coup, null=True, on_delete=models.CASCADE, related_name="bets")  # once dealt
    player = models.PositiveIntegerField(default=0)
    banker = models.PositiveIntegerField(default=0)
    tie = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["seat", "coup"], name="one_bet_per_coup"),
            models.UniqueConstraint(fields=["seat"], condition=models.Q(coup=None), name="one_waiting_bet"),
        ]

    def __str__(self) -> str:
        stakes = self.stakes._asdict().items()
        return " and ".join(f"{stake:,} on {side.title()}" for side, stake in stakes if stake)

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.player, self.banker, self.tie)

    @property
    def side(self) -> engine.Side:
        return engine.Side.PLAYER if self.player else engine.Side.BANKER

    @property
    def stake(self) -> int:
        return self.player or self.banker

    @property
    def outcome(self) -> Outcome | None:
        winner = self.coup.winner if self.coup else None
        return outcome_of(self.stakes, winner) if winner else None
