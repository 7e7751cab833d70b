"""The pages that set a rally up."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from rally import prizes as prize_list
from rally import setup
from rally.actors import Actor
from rally.forms.prices import PricesForm
from rally.forms.prize_list import PrizeListForm
from rally.forms.prizes import PrizeForm
from rally.forms.rules import RulesForm
from rally.forms.setup import CheckpointForm, DetailsForm
from rally.kinds import has_casino
from rally.models import Prize, Rally
from rally.prizes import plan_prizes
from rally.web.pages import button, edit_page, form_page, is_poll, live_page, posted, showing_refusal
from rally.web.price_list import prices_in_short


def set_up(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    context = {"has_casino": has_casino(rally), "prices": prices_in_short(rally)}
    return render(request, "rally/setup/index.html", context)


@edit_page
def details(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form = DetailsForm(rally, posted(request))
    if form.is_valid():
        with showing_refusal(form):
            setup.change_settings(rally, form.cleaned_data, by=by)
            messages.success(request, "The details are saved.")
            return redirect("set_up", rally.slug)
    return render(request, "rally/setup/details.html", {"form": form})


@edit_page
def prices(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form = PricesForm(rally, posted(request))
    if form.is_valid():
        with showing_refusal(form):
            setup.change_settings(
                rally, form.settings(), by=by, reprice=form.cleaned_data.get("applies") != "new"
            )
            messages.success(request, "The prices are saved.")
            return redirect("set_up", rally.slug)
    return render(request, "rally/setup/prices.html", {"form": form})


@edit_page
def house_rules(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form = RulesForm(rally, posted(request))
    if form.is_valid():
        with showing_refusal(form):
            setup.change_settings(rally, form.settings(), by=by)
            messages.success(request, "The rules are saved, and the rules page says the same.")
            return redirect("set_up", rally.slug)
    return render(request, "rally/setup/rules.html", {"form": form})


@edit_page
def checkpoint_details(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    checkpoint = get_object_or_404(rally.checkpoints, number=number)
    form = CheckpointForm(rally, posted(request), initial=model_to_dict(checkpoint))
    back = reverse("checkpoints", args=[rally.slug])
    if form.is_valid():
        with showing_refusal(form):
            setup.change_checkpoint(checkpoint, form.cleaned_data, by=by)
            return redirect(back)
    return form_page(request, form, f"Checkpoint {number}", "Save", back=back)


@edit_page
def prizes(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form = None if is_poll(request) else PrizeListForm(rally, posted(request))
    if form and form.is_valid():
        with showing_refusal(form):
            prize_list.set_prizes(rally, form.prizes, remove=form.removed, by=by)
            messages.success(request, "The prizes are saved.")
            return redirect("prizes", rally.slug)
    return live_page(request, "rally/setup/prizes.html", {"plan": plan_prizes(rally), "form": form})


@edit_page
def edit_prize(request: HttpRequest, rally: Rally, by: Actor, pk: int | None = None) -> HttpResponse:
    prize = (
        get_object_or_404(rally.prizes, pk=pk)
        if pk
        else Prize(rally=rally, place=prize_list.free_place(rally))
    )
    form = PrizeForm(prize, posted(request))
    back = reverse("prizes", args=[rally.slug])
    if form.is_valid():
        with showing_refusal(form):
            prize_list.save_prize(prize, by=by)
            return redirect(back)
    return form_page(request, form, "Change a prize" if pk else "Another prize", "Save", back=back)


@button
def remove_prize(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> str:
    if prize := rally.prizes.filter(pk=pk).first():
        prize_list.remove_prize(prize, by=by)
    return "The prize is removed."
