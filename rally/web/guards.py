"""One guard for each audience. A view is handed its rally only after the guard has let the visitor in."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django_htmx.http import HttpResponseClientRefresh

from rally import sql
from rally.accounts import is_owner, may_create_rallies
from rally.actors import Actor
from rally.models import Membership, Rally, Role

View = Callable[..., HttpResponseBase]
DESK_PASSES = "desk_passes"  # in the session: the tokens of the desk passes that this browser has opened


def organizer_page(route: str, view: View) -> URLPattern:
    """`view(request, rally, by, ...)`, for the rally's organizers."""
    return path(f"run/<slug:slug>/{route}", _for_staff(view, [Role.ORGANIZER]), name=view.__name__)


def desk_page(route: str, view: View) -> URLPattern:
    """`view(request, rally, by, ...)`, for its desk helpers too. These pages show no cards."""
    return path(
        f"desk/<slug:slug>/{route}", _for_staff(view, [Role.ORGANIZER, Role.DESK]), name=view.__name__
    )


def public_page(route: str, view: View) -> URLPattern:
    """`view(request, rally, ...)`, for anyone."""
    return path(f"r/<slug:slug>/{route}", _in_rally(view), name=view.__name__)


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


def visit_context(request: HttpRequest) -> dict[str, object]:
    """Gives every template `rally`, and on staff pages `by`."""
    return getattr(request, "visit", {})


def _in_rally(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        found = sql.run(f"SELECT {sql.columns(Rally, 'r')} FROM rally_rally r WHERE slug = %s", [slug])
        if not found:
            raise Http404
        rally = sql.instance(Rally, found[0])
        # A live page asks every second, and mostly nothing has changed. That tells nobody anything.
        if request.method == "GET" and request.GET.get("seen") == str(rally.version):
            return HttpResponse(status=204)
        vars(request)["visit"] = {"rally": rally}
        with timezone.override(rally.zone):
            response = view(request, rally, **kwargs)
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return guarded


def _for_staff(view: View, roles: Collection[str]) -> View:
    @wraps(view)
    def admit(request: HttpRequest, rally: Rally, **kwargs: Any) -> HttpResponseBase:
        by = staff_actor(request, rally)
        if by is None and isinstance(request.user, User):
            raise Http404
        if by is None:
            return _ask_to_sign_in(request)
        if by.role not in roles:
            raise PermissionDenied("It is for the rally's organizers.")
        visit_context(request)["by"] = by
        return view(request, rally, by, **kwargs)

    guarded = _in_rally(admit)
    vars(guarded)["for_staff"] = True
    return guarded


def _ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    response = redirect_to_login(request.get_full_path())
    add_never_cache_headers(response)
    return response
