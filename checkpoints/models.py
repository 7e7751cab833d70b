from typing import NamedTuple
from uuid import UUID, uuid5

from django.db import models
from django.utils import timezone

from checkpoints.reasons import Reason
from rally.models import DrawnLot, Pass, Player, Rally
from rally.prizes import mark_lot_drawn
from rally.words import words
from scoring.codes import car_number, parse_code
from scoring.faces import STAMPS, Faces
from scoring.result import stop_name

STAMP_POSITION = 0  # a stamp has a slot of its own, before those of the cards that it earns
_VISITS = UUID("5d0c7f4e-2b1a-4c63-8e59-7a3f0b6d9c24")


class Source(models.TextChoices):
    PHONE = "phone", "On a phone"
    HANDED_OVER = "handed_over", "Handed over from a phone"
    PAPER = "paper", "Typed from paper"
    UPLOAD = "upload", "Uploaded"
    DEALT = "dealt", "Dealt by the computer"
    POSTER = "poster", "From a poster"
    TOKENS = "tokens", "Counted at the finish desk"
    ORGANIZER = "organizer", "Mended by an organizer"


UNWRITTEN = {Source.DEALT, Source.POSTER, Source.TOKENS}  # no paper or phone has a copy of these


class State(models.TextChoices):
    COUNTED = "counted", "Counts"
    DUPLICATE = "duplicate", "Recorded twice"
    HELD = "held", "Held"
    REPLACED = "replaced", "Replaced"
    DISMISSED = "dismissed", "Dismissed"
    APPLIED = "applied", "Applied"  # a strike that has done its work


IN_A_HAND = (State.COUNTED, State.DUPLICATE)
STANDING = (*IN_A_HAND, State.HELD)  # nobody has taken it out


class SlotKey(NamedTuple):
    code: str
    round: int
    hand: int
    stop: int
    position: int

    @property
    def is_for_a_stamp(self) -> bool:
        return self.position == STAMP_POSITION

    @property
    def stamp(self) -> "SlotKey":
        """The slot of the stamp that earns this card."""
        return self._replace(position=STAMP_POSITION)

    @property
    def name(self) -> str:
        """`hand 2, checkpoint 1`."""
        parts = [f"tie-break {self.round}"] * bool(self.round) + [f"hand {self.hand}"]
        parts += [stop_name(self.stop)] * bool(self.stop) + [f"{words.card} {self.position}"] * (
            self.position > 1
        )
        return ", ".join(parts)


def place_name(drawn_at: int) -> str:
    return f"checkpoint {drawn_at}" if drawn_at else "the finish"


class Draw(models.Model):
    """A card as it was recorded. Only its `state` and `reason` ever change."""

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="draws", db_index=False)
    uuid = models.UUIDField()
    replaces = models.UUIDField(null=True)
    visit = models.UUIDField(null=True)  # shared by the cards that were confirmed together
    given_code = models.CharField(max_length=40, blank=True)
    code = models.CharField(max_length=40, blank=True)  # 7A for 007; as given if that is no code
    round = models.PositiveSmallIntegerField(default=0)  # 0 is the road
    hand = models.PositiveSmallIntegerField()
    stop = models.SmallIntegerField()  # whose card it is: a checkpoint's number, or as in scoring.rules
    position = models.PositiveSmallIntegerField(default=1)
    card = models.CharField(max_length=5, blank=True)  # or a die or a stamp; empty in a strike

    drawn_at = models.PositiveSmallIntegerField(default=0)  # a checkpoint's number; 0 is the finish
    source = models.CharField(max_length=12, choices=Source)
    recorded_by = models.CharField(max_length=150)
    sent_with = models.ForeignKey(Pass, null=True, on_delete=models.SET_NULL, related_name="draws")
    device = models.CharField(max_length=64, blank=True)
    own_hand = models.BooleanField(default=False)
    phone_time = models.DateTimeField(null=True)
    received_at = models.DateTimeField(default=timezone.now)

    answer = models.CharField(max_length=10)  # the first one, which a resend gets again
    answer_reason = models.CharField(max_length=20, blank=True)
    state = models.CharField(max_length=10, choices=State)
    reason = models.CharField(max_length=20, choices=Reason, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["rally", "uuid"], name="one_draw_per_id")]
        indexes = [
            models.Index(fields=["rally", "code"], name="draws_by_player"),
            models.Index(fields=["rally", "state"], name="draws_by_state"),
            models.Index(fields=["rally", "replaces"], name="draws_by_original"),
        ]

    @property
    def key(self) -> SlotKey:
        return SlotKey(self.code, self.round, self.hand, self.stop, self.position)

    @property
    def faces(self) -> Faces:
        """What else it could have been."""
        return STAMPS if self.key.is_for_a_stamp else self.rally.game_rules.game.faces

    @property
    def noun(self) -> str:
        return STAMPS.nouns[0] if self.key.is_for_a_stamp else words.card

    @property
    def slot_name(self) -> str:
        return self.key.name

    @property
    def car(self) -> int | None:
        """The number in its code, which no car need have."""
        return car_number(self.code) if parse_code(self.code) else None

    @property
    def recorder(self) -> tuple[int | None, str]:
        """The pass and the phone. All that an organizer types or uploads has neither."""
        return self.sent_with_id, self.device

    @property
    def visit_id(self) -> UUID:
        """For a draw that names no visit, its recorder, place and car stand in."""
        return self.visit or uuid5(_VISITS, repr((self.recorder, self.drawn_at, self.round, self.car)))

    def is_copy_of(self, other: "Draw") -> bool:
        """Whether two recorders seem to have written down one card, as a phone and its paper sheet do."""
        same = (self.key, self.card, self.drawn_at) == (other.key, other.card, other.drawn_at)
        return same and self.recorder != other.recorder and not {self.source, other.source} & UNWRITTEN

    @property
    def place_name(self) -> str:
        return place_name(self.drawn_at)


class Slot(models.Model):
    """Says which draw counts. No part of its key is nullable, since SQLite lets nulls repeat."""

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="slots")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="slots", db_index=False)
    round = models.PositiveSmallIntegerField()
    hand = models.PositiveSmallIntegerField()
    stop = models.SmallIntegerField()
    position = models.PositiveSmallIntegerField()
    draw = models.OneToOneField(Draw, on_delete=models.CASCADE, related_name="slot")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "round", "hand", "stop", "position"], name="one_per_slot"
            )
        ]


class Device(models.Model):
    """A phone that has opened a pass, and so may be carrying cards."""

    sent_with = models.ForeignKey(Pass, on_delete=models.CASCADE, related_name="devices", db_index=False)
    name = models.CharField(max_length=64, blank=True)
    address = models.CharField(max_length=300, blank=True)  # where its page keeps its storage
    last_heard = models.DateTimeField(default=timezone.now)
    closed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["sent_with", "name"], name="one_row_per_device")]


class Decision(models.Model):
    """Something that an organizer decided about draws, kept so that it can be undone."""

    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="decisions")
    summary = models.CharField(max_length=300)
    by = models.CharField(max_length=150)
    at = models.DateTimeField(default=timezone.now)
    changes = models.JSONField()  # for each draw's id: its state and reason before, then after
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]


class LotWinner(models.Model):
    rally = models.ForeignKey(Rally, on_delete=models.CASCADE, related_name="lot_winners")
    lot = models.OneToOneField(DrawnLot, on_delete=models.CASCADE, related_name="+")
    tied = models.JSONField(default=list)  # where cards decide that, the codes that were level
    tied_for = models.PositiveSmallIntegerField(null=True)  # and the place that they shared
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")

    @property
    def prize(self) -> str:
        """Its title, by which programs name a lot."""
        return self.lot.title

    @prize.setter
    def prize(self, title: str) -> None:
        self.lot = mark_lot_drawn(self.rally, title)


class AnnouncedPrize(models.Model):
    """The most that a published result has given a player, so that they can be told if it is corrected."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")
    amount = models.BigIntegerField()
    goods = models.JSONField(default=list)
