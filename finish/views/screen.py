"""The big screen at the finish."""

from django.http import HttpRequest, HttpResponse

from checkpoints.progress import all_in, checkpoint_states
from checkpoints.standings import standings_of
from finish.rounds import rounds
from rally.actors import Actor
from rally.models import Rally
from rally.prizes import plan_prizes
from rally.web.pages import live_page

_LEADERS = 5


def big_screen(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    rows = standings_of(rally).rows if rally.public_leaderboard or rally.published else []
    back = rally.cars.back().count()
    wins = [(row, award) for row in rows for award in row.awards] if rally.published else []
    placed = [row for row in rows if row.standing.place and rally.public_leaderboard]
    leaders, states = placed[:_LEADERS], checkpoint_states(rally)
    context = {
        "states": states,
        "all_in": all_in(states),
        "cars": back + rally.cars.still_out().count(),
        "cars_back": back,
        "plan": plan_prizes(rally),
        "given": [
            (award.title, one.entry.name)
            for one, awards in standings_of(rally).result.awards.items()
            for award in awards
            if award.outright
        ],
        "leaders": leaders,
        "level_too": sum(row.standing.place == leaders[-1].standing.place for row in placed[_LEADERS:]),
        "rounds": rounds(standings_of(rally)) if rally.tie_break_open else [],
        # Places come first, so that the reveal, which runs backwards, ends on the winner.
        "wins": sorted(wins, key=lambda win: not win[1].for_a_place),
    }
    return live_page(request, "finish/screen/screen.html", context)
