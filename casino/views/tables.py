"""An organizer's tables, and opening one."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from casino.engine.coup import BankerRule
from casino.forms import TableForm
from casino.rule_cards import rule_card
from casino.tables import open_table, tables_of
from rally.web.guards import for_founders
from rally.web.pages import page_of, posted, showing_refusal


@for_founders
def tables(request: HttpRequest, user: User) -> HttpResponse:
    form = TableForm(user, posted(request), initial={"rally": request.GET.get("rally")})
    if form.is_valid():
        settings = dict(form.cleaned_data)
        once = settings.pop("once")
        with showing_refusal(form):
            return redirect(open_table(user, settings, once=once))
    context = {
        "form": form,
        "page": page_of(request, tables_of(user).select_related("rally")),
        "rule_cards": [rule_card(rule) for rule in BankerRule],
    }
    return render(request, "casino/tables.html", context)
