"""The keyboard grid, for typing a paper check sheet in."""

from uuid import NAMESPACE_OID, uuid4, uuid5

from django.db.models import Count, F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from checkpoints.drafts import Draft, Recorder
from checkpoints.models import Source, State
from checkpoints.paper import read_line
from checkpoints.progress import checkpoint_states
from checkpoints.reasons import Reason
from checkpoints.recording import record_draws
from checkpoints.stops import positions_at, slots_at, words_at
from rally.actors import Actor
from rally.models import Rally
from rally.web.pages import live_page, page_of
from rally.words import speaking
from scoring.errors import BadInput


def paper_grid(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    checkpoint = get_object_or_404(rally.checkpoints, number=number)
    page = page_of(request, rally.players.filter(car__arrived=True).select_related("car"))
    here = rally.draws.filter(code__in=[player.code for player in page], round=0, stop=number)
    drawn = {draw.key: draw for draw in here.filter(state=State.COUNTED)}
    positions = positions_at(rally, number)
    rows = [(player, [drawn.get(key) for key in slots_at(rally, number, player)]) for player in page]
    in_these = Q(slots__round=0, slots__stop=number, slots__position__in=positions)
    filled = Count("slots", filter=in_these & Q(slots__hand__lte=F("hands")))
    short = rally.entered().annotate(filled=filled).filter(filled__lt=F("hands") * len(positions))
    lacking = list(short.order_by("car__number", "code").values_list("code", flat=True))
    context = {
        "checkpoint": checkpoint,
        "state": checkpoint_states(rally)[number - 1],
        "page": page,
        "rows": rows,
        "lacking": lacking,
        "once": uuid4(),
    }
    with speaking(words_at(rally, number)):
        return live_page(request, "checkpoints/paper.html", context)


@require_POST
def paper_line(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    get_object_or_404(rally.checkpoints, number=number)
    line = request.POST.get("line", "")[:1000]
    try:
        drafts = read_line(rally, number, line)
        if key := request.POST.get("once"):
            drafts = [_keyed(draft, key) for draft in drafts]
        answers = record_draws(rally, drafts, Recorder(by, Source.PAPER))
    except BadInput as error:
        return render(request, "checkpoints/_paper_line.html", {"line": line, "problem": error}, status=422)
    context = {
        "player": rally.players.filter(code=drafts[0].code).first() if drafts else None,
        "cards": [draft.card for draft in drafts],
        "held": {str(Reason(answer.reason or "").label) for answer in answers if answer.status == State.HELD},
        "again": all(answer.status == State.DUPLICATE for answer in answers),
    }
    return render(request, "checkpoints/_paper_line.html", context)


def _keyed(draft: Draft, key: str) -> Draft:
    """With an id that is the same each time the line is sent, so that it is stored once."""
    card = (key, draft.code, draft.hand, draft.stop, draft.position, draft.card)
    return draft._replace(uuid=uuid5(NAMESPACE_OID, repr(card)))
