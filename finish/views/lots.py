"""Door prizes, the judges' awards and other lots."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from checkpoints.standings import standings_of
from finish import lots as drawing
from finish.forms import LotForm, ReasonForm
from finish.payouts import payouts
from finish.readiness import readiness
from finish.views.result import payout_rows
from rally.actors import Actor
from rally.models import Rally
from rally.web.pages import button, form_page, live_page, posted, return_address, showing_refusal
from scoring.rules import PrizeKind


def lots(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    standings = standings_of(rally)
    early = [payout for payout in payouts(rally, standings) if payout.early]
    context = {
        "drawings": drawing.drawings(rally, standings),
        "payouts": payout_rows(early, readiness(rally, standings)) if early else [],
    }
    return live_page(request, "finish/lots/lots.html", context, every=3)


@button
def draw_lot(request: HttpRequest, rally: Rally, by: Actor) -> str:
    title = request.POST.get("title", "")
    return f"{title} goes to {drawing.draw_lot(rally, title, by=by)}."


def lot_from_a_hat(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form, title, back = (
        LotForm(rally, posted(request)),
        request.GET.get("title", "")[:40],
        _back(request, rally),
    )
    if form.is_valid():
        with showing_refusal(form):
            drawing.draw_lot(rally, title, winner=form.cleaned_data["winner"], by=by)
            return redirect(back)
    return form_page(request, form, "Who came out of the hat?", "Save", intro=title, back=back)


def give_award(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    form, back = LotForm(rally, posted(request)), _back(request, rally)
    if not (prize := rally.prizes.filter(kind=PrizeKind.JUDGED, place=number).first()):
        return redirect(back)
    if form.is_valid():
        with showing_refusal(form):
            drawing.give_award(rally, prize.rule.key, form.cleaned_data["winner"], by=by)
            messages.success(request, f"{prize.rule.title} goes to {form.cleaned_data['winner']}.")
            return redirect(back)
    return form_page(request, form, "Whom did the judges choose?", "Save", intro=prize.rule.title, back=back)


def undo_lot(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> HttpResponse:
    form, back = ReasonForm(posted(request)), _back(request, rally)
    if not (drawn := rally.lot_winners.filter(pk=pk).first()):
        return redirect(back)
    if form.is_valid():
        with showing_refusal(form):
            drawing.undo_lot(rally, drawn.prize, reason=form.cleaned_data["reason"], by=by)
            return redirect(back)
    if drawn.lot.kind == PrizeKind.JUDGED:
        title, submit = "Take this award back?", "Undo the award"
    else:
        title, submit = f"Draw {drawn.prize.lower()} again?", "Undo the lot"
    return form_page(request, form, title, submit, intro=f"It went to {drawn.player}.", back=back)


def _back(request: HttpRequest, rally: Rally) -> str:
    return return_address(request, reverse("tie_break", args=[rally.slug]))
