"""Why a draw was held or refused. The codes are part of the API, and docs/api.md lists them."""

from django.db import models

from rally.words import worded


class Reason(models.TextChoices):
    SLOT_TAKEN = "slot_taken", worded("That hand already has another {words.card} for this checkpoint")
    UNKNOWN_PLAYER = "unknown_player", "No such player had signed in"
    HAND_NOT_BOUGHT = "hand_not_bought", "That hand wasn't bought"
    REVOKED_PASS = "revoked_pass", "It came with a revoked pass"
    LATE = "late", "It came in after the tie-break began, a lot was drawn or the result was out"
    NOT_DUE = "not_due", worded("The rules give no such {words.card}")
    NO_STAMP = "no_stamp", "That hand has no stamp for this checkpoint"
    AFTER_CUT_OFF = "after_cut_off", worded("It was {words.drawn} at the finish after the cut-off")
    ORIGINAL_MISSING = "original_missing", worded("It corrects a {words.card} that hasn't arrived yet")
    OTHER_CHECKPOINT = "other_checkpoint", worded("It corrects a {words.card} from another checkpoint")
    ALREADY_REPLACED = "already_replaced", worded("It corrects a {words.card} that was already corrected")
    TWIN_REMOVED = "twin_removed", "It was recorded twice, and the other record was struck, changed or moved"


# A draw that is held for one of these is judged again when its slot changes.
AWAITING_THE_SLOT = (Reason.SLOT_TAKEN, Reason.TWIN_REMOVED, Reason.LATE, Reason.NO_STAMP)


class Refusal(models.TextChoices):
    NOT_A_DRAW = "not_a_draw", "It isn't a draw"
    BAD_ID = "bad_id", "Its id isn't a UUID"
    BAD_PLAYER = "bad_player", "It names no player"
    BAD_HAND = "bad_hand", "Its hand isn't a number from 1 up"
    BAD_CARD = "bad_card", worded("Its {words.card} isn't a {words.card}")
    BAD_SLOT = "bad_slot", "This pass can't record for that checkpoint or tie-break"
    BAD_REPLACES = "bad_replaces", "What it replaces isn't another draw's id"
    ID_REUSED = "id_reused", "Its id was already used for a different draw"
