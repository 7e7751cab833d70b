"""Setting items up, and paying a 50/50."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from rally.actors import Actor
from rally.items import catalogue, raffles
from rally.items.forms import ItemForm, WinnerForm
from rally.items.stock import Stock, orders_of
from rally.models import Item, Payment, Rally
from rally.web.pages import button, edit_page, form_page, posted, showing_refusal
from rally.words import words

_NEW: dict[str, tuple[str, str]] = {
    Item.Kind.THING: ("Something to sell or give", ""),
    Item.Kind.RAFFLE: ("A 50/50", "50/50"),
    Item.Kind.DONATION: ("Ask for donations", "Donation"),
}


def items(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    stock = Stock(rally)
    context = {
        "rows": [(item, stock.gone[item.pk], stock.left(item)) for item in stock.items.values()],
        "orders": orders_of(rally),
        "raffles": raffles.raffles_of(rally),
    }
    return render(request, "rally/items/index.html", context)


@edit_page
def edit_item(request: HttpRequest, rally: Rally, by: Actor, pk: int | None = None) -> HttpResponse:
    if pk:
        item = get_object_or_404(rally.items, pk=pk)
        title = f"Change {item}"
    elif (kind := request.GET.get("kind", Item.Kind.THING)) in _NEW:
        title, name = _NEW[kind]
        item = Item(rally=rally, kind=kind, name=name)
    else:
        raise Http404
    form, back = ItemForm(item, posted(request)), reverse("items", args=[rally.slug])
    if form.is_valid():
        with showing_refusal(form):
            catalogue.save_item(form.filled_in(), by=by, reprice=form.cleaned_data.get("applies") == "all")
            return redirect(back)
    return form_page(request, form, title, "Save", back=back)


@button
def remove_item(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> str:
    catalogue.remove_item(item := get_object_or_404(rally.items, pk=pk), by=by)
    return f"{item} is removed."


@edit_page
def pay_raffle(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> HttpResponse:
    if not (raffle := next((one for one in raffles.raffles_of(rally) if one.item.pk == pk), None)):
        raise Http404
    form, back = (
        WinnerForm(posted(request), initial={"shown": raffle.prize}),
        reverse("items", args=[rally.slug]),
    )
    takings, prize = (words.money(amount, rally.currency) for amount in (raffle.takings, raffle.prize))
    if form.is_valid():
        data = form.cleaned_data
        form.data = {**request.POST.dict(), "shown": raffle.prize}
        with showing_refusal(form):
            raffles.pay_raffle(raffle.item, data["winner"], data["method"], shown=data["shown"], by=by)
            messages.success(request, f"{data['winner']} has been paid {prize}.")
            return redirect(back)
    intro = f"Tickets took {takings}, so the winner gets {prize}. Paying ends their sale."
    return form_page(request, form, f"{raffle.item}: the winner", f"Pay {prize}", intro=intro, back=back)


@button
def take_back_raffle(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> str:
    raffles.take_back_raffle(get_object_or_404(rally.payments, pk=pk, kind=Payment.Kind.RAFFLE), by=by)
    return "That prize is no longer marked as paid."
