"""One guard for each audience. A view is handed its rally only after the guard has let the visitor in."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from rally.accounts import is_owner, may_create_rallies
from rally.actors import Actor
from rally.models import Membership, Rally, Role
from rally.models.plain_sql import rally_at
from rally.web.pages import nothing_new
from rally.words import speaking, spoken

View = Callable[..., HttpResponseBase]
DESK_PASSES = "desk_passes"  # in the session: the tokens of the desk passes that this browser has opened
_page: ContextVar[dict[str, object]] = ContextVar("page")


@dataclass(frozen=True)
class StaffPage:
    """A view behind the guard for a rally's staff."""

    view: View
    roles: Collection[str]
    settles_prizes: bool = False  # as its very purpose, so nobody is asked to confirm that it does
    for_others: Callable[[HttpRequest], HttpResponse] | None = None  # in place of the usual refusal

    def __call__(self, request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        return in_rally(self._admit, request, **kwargs)

    def _admit(self, request: HttpRequest, rally: Rally, **kwargs: Any) -> HttpResponseBase:
        by = staff_actor(request, rally)
        if self.for_others and not (by and by.role in self.roles):
            return self.for_others(request)
        if by is None:
            return _turn_outsider_away(request, rally)
        if by.role not in self.roles:
            raise PermissionDenied("It is for the rally's organizers.")
        with page_context(rally, by):
            return self.view(request, rally, by, **kwargs)


def organizer_page(route: str, view: View, *, settles_prizes: bool = False) -> URLPattern:
    """`view(request, rally, by, ...)`, for the rally's organizers."""
    page = StaffPage(view, (Role.ORGANIZER,), settles_prizes)
    return path(f"run/<slug:slug>/{route}", page, name=view.__name__)


def desk_page(
    route: str, view: View, *, for_others: Callable[[HttpRequest], HttpResponse] | None = None
) -> URLPattern:
    """`view(request, rally, by, ...)`, for its desk helpers too. These pages show no cards."""
    page = StaffPage(view, (Role.ORGANIZER, Role.DESK), for_others=for_others)
    return path(f"desk/<slug:slug>/{route}", page, name=view.__name__)


def public_page(route: str, view: View) -> URLPattern:
    """`view(request, rally, ...)`, for anyone."""
    return path(f"r/<slug:slug>/{route}", partial(in_rally, view), name=view.__name__)


def for_accounts(view: View, allowed: Callable[[User], bool] = lambda user: True) -> View:
    """`view(request, user, ...)`, for anyone who has signed in."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not isinstance(request.user, User):
            return _ask_to_sign_in(request)
        if not allowed(request.user):
            raise PermissionDenied
        return view(request, request.user, **kwargs)

    return guarded


def for_founders(view: View) -> View:
    """For those who may create a rally: the owner, and anyone who organizes one."""
    return for_accounts(view, may_create_rallies)


def for_the_owner(view: View) -> View:
    return for_accounts(view, is_owner)


def owners_page(route: str, view: View) -> URLPattern:
    """`view(request, owner)`, for the installation's owner."""
    return path(route, never_cache(for_the_owner(view)), name=view.__name__)


def membership(request: HttpRequest, rally: Rally) -> Membership | None:
    if not isinstance(request.user, User):
        return None
    if member := rally.members.filter(user=request.user).first():
        member.user = request.user
    return member


def staff_actor(request: HttpRequest, rally: Rally) -> Actor | None:
    member = membership(request, rally)
    if not (member and member.role == Role.ORGANIZER) and (opened := request.session.get(DESK_PASSES)):
        desk_pass = rally.passes.filter(token__in=opened, role=Role.DESK, revoked=False).first()
        if desk_pass:
            return Actor.of(desk_pass)
    return Actor.of(member) if member else None


def turn_away(
    request: HttpRequest, status: int, title: str, advice: str, *, log_in_to: str = ""
) -> HttpResponse:
    """Says what is so and what to do. A page that is already open reloads, to show it."""
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    context = {"title": title, "advice": advice, "log_in_to": log_in_to, "unsaved": request.method == "POST"}
    response = render(request, "trouble.html", context, status=status)
    add_never_cache_headers(response)
    return response


def not_on_the_team(request: HttpRequest) -> HttpResponse:
    """The same for someone who was removed and for a stranger, who learns only that the rally is there."""
    advice = (
        f"You are logged in as {request.user.get_username()}. If this account was on the team, an organizer "
        "has removed it. Ask them for a new invitation, or log in with another account."
    )
    title = "You aren’t on this rally’s team"
    return turn_away(request, 404, title, advice, log_in_to=request.get_full_path())


def pass_is_revoked(request: HttpRequest, rally: Rally) -> HttpResponse:
    advice = "Ask the organizer to restore it, or for a new one. Everything that you saved before is kept."
    desk = reverse("sign_in", args=[rally.slug])
    return turn_away(request, 403, "This pass has been revoked", advice, log_in_to=desk)


@contextmanager
def page_context(rally: Rally, by: Actor | None = None) -> Iterator[None]:
    """Templates that are rendered inside it get `rally`, `by` and the rally's words."""
    outside = _page.set({"rally": rally, "by": by})
    try:
        with speaking(rally.words):
            yield
    finally:
        _page.reset(outside)


def template_context(request: HttpRequest) -> dict[str, object]:
    return {"words": spoken(), **_page.get({})}


def in_rally(view: View, request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
    if not (rally := rally_at(slug)):
        advice = "Check the link, or scan the code again. If it worked before, the rally has been deleted."
        return turn_away(request, 404, "There is no rally at this address", advice)
    # Before the guard, since most polls end here and the answer tells a stranger nothing.
    if unchanged := nothing_new(request, rally.version):
        return unchanged
    with page_context(rally), timezone.override(rally.zone):
        response = view(request, rally, **kwargs)
    if not response.has_header("Cache-Control"):
        patch_cache_control(response, private=True, no_cache=True)
    return response


def _turn_outsider_away(request: HttpRequest, rally: Rally) -> HttpResponse:
    if rally.passes.filter(token__in=request.session.get(DESK_PASSES, [])).exists():
        return pass_is_revoked(request, rally)
    return not_on_the_team(request) if isinstance(request.user, User) else _ask_to_sign_in(request)


def _ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    response = redirect_to_login(request.get_full_path())
    add_never_cache_headers(response)
    return response
