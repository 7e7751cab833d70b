"""What the rules page needs, so that it is written from the rally's own settings."""

from rally.fees import player_fee
from rally.models import Rally
from scoring import poker
from scoring.rules import PrizeKind


def rulebook(rally: Rally) -> dict[str, object]:
    """The context for `rally/public/_rules.html`."""
    prizes = [prize.rule for prize in rally.prizes.all()]
    rules = rally.game_rules
    return {
        "rules": rules,
        "stops": list(zip(rally.checkpoints.all(), rules.cards_per_stop, strict=True)),
        "fees": [player_fee(rally, hands) for hands in range(1, rally.max_hands + 1)],
        "prizes": prizes,
        "has_shares": any(prize.share for prize in prizes),
        "has_worst": any(prize.kind == PrizeKind.WORST for prize in prizes),
        "has_door": any(prize.kind == PrizeKind.DOOR for prize in prizes),
        "poker_hands": poker.NAMES[::-1],
    }
