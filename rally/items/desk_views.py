"""Selling items and handing them over, at the desk or the finish."""

from uuid import UUID, uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rally.actors import Actor
from rally.changes import Refused
from rally.items import selling
from rally.items.forms import SaleForm, SizesForm
from rally.models import Car, Rally
from rally.statement import lines_of, name_of
from rally.views.amendments import car_form
from rally.web.pages import button, edit_page, page_of, posted, return_address, showing_refusal
from rally.words import words


@never_cache  # the back button must bring a fresh form, not the last sale's key
def sell(request: HttpRequest, rally: Rally, by: Actor, number: int | None = None) -> HttpResponse:
    """To that car, or to a visitor."""
    car = get_object_or_404(rally.cars, number=number) if number is not None else None
    back = return_address(request, reverse("car", args=[rally.slug, number]) if car else request.path)
    form = SaleForm(rally, car, posted(request))
    if form.is_valid():
        with showing_refusal(form):
            _make_the_sale(form, car, by)
            change = f" Give {words.money(form.change() or 0, rally.currency)} change." * bool(form.change())
            messages.success(request, f"Sold: {', '.join(order.name for order in form.orders())}.{change}")
            return redirect(back)
        form.data = {**request.POST.dict(), "once": uuid4()}
    context = {"form": form, "car": car, "back": back, **_sums(form)}
    if car is None:
        page = page_of(
            request,
            rally.charges.standing().filter(car=None).select_related("item").order_by("-sold_at", "item"),
        )
        context |= {"page": page, "sales": [(charge, name_of(charge)) for charge in page]}
    return render(request, "rally/items/sell.html", context)


def _make_the_sale(form: SaleForm, car: Car | None, by: Actor) -> None:
    data = form.cleaned_data
    how = {"by": by, "handed_over": data["handed_over"], "key": data["once"], "shown": data["fee_shown"]}
    if car:
        selling.sell_to_car(car, form.orders(), pays=form.pays(), **how)
    else:
        selling.sell_to_visitor(form.rally, form.orders(), form.pays(), name=data["name"], **how)


@require_POST
def running_total(request: HttpRequest, rally: Rally, by: Actor, number: int | None = None) -> HttpResponse:
    form = SaleForm(rally, rally.cars.filter(number=number).first() if number else None, request.POST)
    form.is_valid()
    return render(request, "rally/desk/_fee.html", _sums(form))


def _sums(form: SaleForm) -> dict[str, object]:
    return {"fee": form.to_pay(), "change": form.change()}


@button
def hand_over(request: HttpRequest, rally: Rally, by: Actor) -> None:
    selling.set_handed_over(rally, _sales(request), "undo" not in request.POST, by=by)


@button
def cancel_sale(request: HttpRequest, rally: Rally, by: Actor) -> str:
    if not (charge := selling.cancel_sale(rally, _sales(request)[0], by=by)):
        return "That sale was cancelled already."
    refund = f" Give {words.money(charge.price, rally.currency)} back, by {charge.paid_by}."
    return f"The sale of {name_of(charge)} is cancelled." + refund * bool(charge.paid_by and charge.price)


@edit_page
def change_sizes(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    form = SizesForm(lines_of(car), posted(request))
    return car_form(
        request,
        car,
        form,
        f"Sizes for {words.car} {number}",
        lambda: selling.set_sizes(car, form.sizes(), by=by),
    )


def _sales(request: HttpRequest) -> list[UUID]:
    try:
        return [UUID(text) for text in request.POST.get("sales", "").split(" ")[:500]]
    except ValueError:
        raise Refused("That page was damaged, and changed nothing. Open it again.") from None
