"""Taking fees, giving refunds, and the cash box."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from rally import payments
from rally.actors import Actor
from rally.amendments import check_in
from rally.changes import changing
from rally.fees import account_of
from rally.forms.amendments import FloatForm, PaymentForm, RefundForm
from rally.models import Method, Rally
from rally.money import money_summary
from rally.views.amendments import car_form
from rally.web.pages import edit_page, page_of, posted


def pay(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    form = PaymentForm(rally, posted(request), initial={"amount": account_of(car).due})

    def write() -> None:
        data = form.cleaned_data
        with changing(rally):
            payments.take_payment(car, data["amount"], data["method"], by=by, key=data["once"])
            if "check_in" in request.POST:
                check_in(car, by=by)

    return car_form(request, car, form, f"Payment from car {number}", write)


def refund(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    account = account_of(car)
    form = RefundForm(rally, posted(request), initial={"amount": account.overpaid or account.paid})

    if not account.waived:
        form.fields["method"].widget.choices = [one for one in Method.choices if one[0] != Method.WAIVED]

    def write() -> None:
        data = form.cleaned_data
        payments.refund(car, data["amount"], data["method"], by=by, reason=data["reason"], key=data["once"])

    intro = "To mend a payment that was entered wrongly, refund it the same way and enter it again."
    return car_form(request, car, form, f"Refund to car {number}", write, intro, "Give the refund")


@edit_page
def money(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    totals = money_summary(rally)
    form = FloatForm(rally, posted(request), initial={"amount": totals.opening_float})
    if form.is_valid():
        payments.set_float(rally, form.cleaned_data["amount"], by=by)
        return redirect("money", rally.slug)
    methods = [method for method in Method if method != Method.WAIVED]
    context = {
        "totals": totals,
        "form": form,
        "by_method": [(m.label, totals.taken[m], totals.refunded[m], totals.prizes[m]) for m in methods],
        "by_person": sorted(totals.taken_by.items()),
        "page": page_of(request, rally.payments.select_related("car", "player").order_by("-id")),
    }
    return render(request, "rally/money.html", context)
