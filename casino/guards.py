"""One guard for each audience. Each brings the table up to the clock before its view sees it."""

from contextlib import nullcontext
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.utils import timezone
from django.views.decorators.cache import never_cache

from casino.dealing import turn_cards
from casino.models import Seat, Table
from casino.tables import tables_of
from rally.actors import Actor
from rally.web.guards import View, for_accounts, page_context
from rally.web.pages import nothing_new


def croupier_page(route: str, view: View, name: str) -> URLPattern:
    """`view(request, table, ...)`, for those who run the table."""

    @wraps(view)
    def guarded(request: HttpRequest, user: User, pk: int, **kwargs: Any) -> HttpResponseBase:
        table = get_object_or_404(tables_of(user).select_related("rally"), pk=pk)
        with page_context(table.rally, Actor.of(user)) if table.rally else nullcontext():
            return _nothing_new(request, table) or view(request, table, **kwargs)

    return path(f"casino/<int:pk>/{route}", never_cache(for_accounts(guarded)), name=name)


def table_page(route: str, view: View, name: str) -> URLPattern:
    """`view(request, table)`, for anyone who has the table's link."""

    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponseBase:
        table = get_object_or_404(Table, token=token)
        return _nothing_new(request, table) or view(request, table)

    return path(f"casino/table/<slug:token>/{route}", never_cache(guarded), name=name)


def seat_page(route: str, view: View, name: str) -> URLPattern:
    """`view(request, seat)`, for whoever has the seat's link."""

    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponseBase:
        seat = get_object_or_404(Seat.objects.select_related("table"), token=token)
        return _nothing_new(request, seat.table) or view(request, seat)

    return path(f"casino/seat/<slug:token>/{route}", never_cache(guarded), name=name)


def _nothing_new(request: HttpRequest, table: Table) -> HttpResponse | None:
    turn_cards(table, timezone.now())
    return nothing_new(request, table.version)
