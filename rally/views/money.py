"""Taking fees, giving refunds, and the cash box."""

from django.forms import CharField, HiddenInput
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from rally import payments
from rally.actors import Actor
from rally.amendments import check_in
from rally.changes import changing
from rally.fees import Account, account_of
from rally.forms.money import FloatForm, PaymentForm, RefundForm, WaiversForm
from rally.models import Method, Rally
from rally.money import charged_by_kind, money_summary
from rally.statement import lines_of
from rally.views.amendments import car_form
from rally.waivers import set_waived
from rally.web.pages import button, edit_page, page_of, posted
from rally.words import words


def pay(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    account = account_of(car)
    form = PaymentForm(rally, account, posted(request), initial={"amount": account.due or None})
    if "check_in" in request.POST:
        form.fields["check_in"] = CharField(required=False, widget=HiddenInput)

    def write() -> str:
        data, seen = form.cleaned_data, form.take_seen()
        with changing(rally):
            payments.take_payment(
                car,
                data["amount"],
                data["method"],
                by=by,
                key=data["once"],
                seen=seen if data["more"] else None,
            )
            if "check_in" in request.POST:
                check_in(car, by=by)
        return f"?change={form.change()}" if form.change() else ""

    intro = "" if car.arrived or "check_in" in request.POST else f"This doesn’t check the {words.car} in."
    return car_form(request, car, form, f"Payment from {words.car} {number}", write, intro)


@require_POST
def running_change(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form = PaymentForm(rally, Account(), {**request.POST.dict(), "method": Method.CASH})
    form.is_valid()
    return render(request, "rally/desk/_change.html", {"change": form.change()})


def refund(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    account = account_of(car)
    initial = {
        "amount": account.overpaid or account.paid or account.waived,
        "method": payments.way_it_paid(car),
    }
    form = RefundForm(rally, account, posted(request), initial=initial)
    if not account.waived:
        form.fields["method"].widget.choices = [(one.value, one.label) for one in Method.of_money()]

    def write() -> None:
        data = form.cleaned_data
        payments.refund(
            car,
            data["amount"],
            data["method"],
            by=by,
            reason=data["reason"],
            key=data["once"],
            seen=form.take_seen(),
        )

    intro = "To mend a payment that was entered wrongly, refund it the same way and enter it again."
    return car_form(request, car, form, f"Refund to {words.car} {number}", write, intro, "Give the refund")


@edit_page
def waive(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    form = WaiversForm(rally, lines_of(car), posted(request))
    intro = "If they have already paid for it, the club then owes that back."
    return car_form(
        request,
        car,
        form,
        f"Waive for {words.car} {number}",
        lambda: set_waived(car, form.edits(), by=by),
        intro,
    )


@button
def keep_as_donation(request: HttpRequest, rally: Rally, by: Actor, number: int) -> str:
    shown = request.POST.get("amount", "")
    amount = int(shown) if shown.isdecimal() and len(shown) < 16 else 0
    payments.keep_as_donation(get_object_or_404(rally.cars, number=number), amount, by=by)
    return "It is kept as a donation."


@edit_page
def money(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    totals = money_summary(rally)
    form = FloatForm(rally, posted(request), initial={"amount": totals.opening_float})
    if form.is_valid():
        payments.set_float(rally, form.cleaned_data["amount"], by=by)
        return redirect("money", rally.slug)
    methods = Method.of_money()
    context = {
        "totals": totals,
        "form": form,
        "by_method": [(m.label, totals.taken[m], totals.refunded[m], totals.prizes[m]) for m in methods],
        "sold": charged_by_kind(rally),
        "by_person": sorted(totals.taken_by.items()),
        "page": page_of(request, rally.payments.of_money().select_related("car", "player").order_by("-id")),
    }
    return render(request, "rally/money.html", context)
