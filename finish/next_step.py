"""The one thing that the organizer should do next."""

from typing import NamedTuple

from checkpoints.standings import Standings
from finish.payouts import payouts
from rally.models import Rally, Stage
from rally.words import words


class Step(NamedTuple):
    news: str
    label: str
    page: str  # a URL's name
    stage: Stage | None = None  # where pressing it moves the rally to


def next_step(rally: Rally, standings: Standings) -> Step:
    result = standings.result
    if rally.stage in (Stage.SIGN_IN, Stage.ROAD) and standings.rows and not result.missing:
        return Step(f"Every {words.card} is in.", "Ready to finish?", "ready", Stage.FINISH)
    if rally.stage == Stage.SIGN_IN:
        if not standings.rows:
            return Step("Sign-in is open.", f"Sign in the first {words.car}", "sign_in")
        if rally.slots.exists():
            news = f"{rally.road_faces.nouns[1].capitalize()} are already coming in from the {words.road}."
            return Step(news, "Start the rally", "home", Stage.ROAD)
        return Step(
            f"When the {words.cars} set off, start the rally. Latecomers can still sign in.",
            "Start the rally",
            "home",
            Stage.ROAD,
        )
    if rally.stage == Stage.ROAD:
        return Step(
            f"The {words.cars} are on the {words.road}.", "Open the finish desk", "finish_desk", Stage.FINISH
        )
    if rally.published:
        if any(payout.waiting or payout.too_much for payout in payouts(rally, standings)):
            return Step("The result is out.", "Pay the prizes", "result")
        return Step("The prizes are paid. All done.", "Reports and exports", "records")
    if result.missing or not rally.tie_break_open:
        news = f"When the last {words.car} is back, check that every {words.card} is in."
        return Step(news, "Ready to finish?", "ready")
    if result.to_draw:
        return Step("A prize hangs on a tie.", "Play the tie-break", "tie_break")
    if result.lots:
        return Step("There are prizes to draw by lot.", "Draw the lots", "tie_break")
    if result.to_judge:
        return Step("The judges have awards to give.", "Give the awards", "tie_break")
    return Step("The prizes are settled.", "Check and publish the result", "result")
