"""The owner's page for the computer that Card Rally runs on."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from cardrally.backup.snapshots import kind_of, stored_snapshots, taken_at
from cardrally.computer.choices import choose, set_by_host, stored_choices
from cardrally.computer.forms import CuttingOffForm, PublicAddressForm
from cardrally.computer.phone_seen import note_phone, phone_seen_at
from cardrally.computer.ports import is_free
from cardrally.computer.running import runs
from cardrally.proxy import is_at_the_computer
from rally.web.addresses import is_loopback, lan_addresses, network_trouble, networks, phone_address
from rally.web.guards import View
from rally.web.pages import posted


def this_computer(request: HttpRequest, owner: User) -> HttpResponse:
    if not _choices_are_in_force():
        return render(request, "computer/restarting.html")
    address = phone_address(request)
    rolling = [taken_at(path) for path in stored_snapshots() if kind_of(path) == "rolling"]
    context = {
        "lan": settings.LAN,
        "public_url": settings.PUBLIC_URL,
        "port": settings.PORT,
        "lost_port": 0 if set_by_host("port") else settings.CHOICES.lost_port,
        "by_host": {name: set_by_host(name) for name in ("lan", "public_url", "port")},
        "networks": networks(),
        "in_use": urlsplit(address).hostname,
        "reachable": not is_loopback(address),
        "chosen": settings.LAN_ADDRESS,
        "trouble": network_trouble(),
        "seen_at": phone_seen_at(),
        "folder": settings.DATA_DIR,
        "database": Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None,
        "last_snapshot": max(rolling, default=None),
    }
    return render(request, "computer/index.html", context)


def phone_tick(request: HttpRequest, owner: User) -> HttpResponse:
    if "HX-Request" not in request.headers:
        return redirect("this_computer")
    return render(request, "computer/_tick.html", {"seen_at": phone_seen_at()})


def restarted(request: HttpRequest, owner: User) -> HttpResponse:
    if _choices_are_in_force():
        return HttpResponseClientRedirect(reverse("this_computer"), content_type="text/plain")
    return HttpResponse(status=204)


def try_phone(request: HttpRequest) -> HttpResponse:
    """A computer that calls its own address calls from that address, and proves nothing about phones."""
    name = split_domain_port(request.get_host())[0]
    itself = name in ("localhost", request.META.get("REMOTE_ADDR"))
    if not itself:
        note_phone()
    return render(request, "computer/try_phone.html", {"itself": itself})


def _unless_set_by_host(name: str) -> Callable[[View], View]:
    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, owner: User) -> HttpResponseBase:
            if set_by_host(name):
                return _refuse(
                    request, "That was decided when Card Rally was started, so it can’t be changed here."
                )
            return view(request, owner)

        return guarded

    return guard


@require_POST
@_unless_set_by_host("lan")
def let_phones_in(request: HttpRequest, owner: User) -> HttpResponse:
    return _change(request, lan=True) if "go" in request.POST else redirect("this_computer")


@_unless_set_by_host("lan")
def shut_phones_out(request: HttpRequest, owner: User) -> HttpResponse:
    form = CuttingOffForm(posted(request), from_afar=_from_afar(request))
    if form.is_valid():
        return _change(request, lan=False)
    return render(request, "computer/shut_out.html", {"form": form})


@require_POST
def choose_address(request: HttpRequest, owner: User) -> HttpResponse:
    if (address := request.POST.get("address")) not in lan_addresses():
        return _refuse(request, "This computer no longer has that address. Choose another.")
    return _change(request, address=address)


@_unless_set_by_host("public_url")
def public_address(request: HttpRequest, owner: User) -> HttpResponse:
    form = PublicAddressForm(posted(request), from_afar=_from_afar(request))
    if form.is_valid():
        return _change(request, public_url=form.cleaned_data["address"])
    context = {"form": form, "public_url": settings.PUBLIC_URL, "port": settings.PORT}
    return render(request, "computer/public_address.html", context)


@_unless_set_by_host("public_url")
def drop_public_address(request: HttpRequest, owner: User) -> HttpResponse:
    form = CuttingOffForm(posted(request), from_afar=_from_afar(request))
    if form.is_valid():
        return _change(request, public_url="")
    return render(request, "computer/drop_public_address.html", {"form": form})


@require_POST
@_unless_set_by_host("port")
def settle_port(request: HttpRequest, owner: User) -> HttpResponse:
    """Goes back to the port that another program took, or stays on this one."""
    lost, wanted = stored_choices().lost_port, request.POST.get("port")
    if wanted == str(settings.PORT):
        return _change(request, lost_port=0)
    if not lost or wanted != str(lost):
        return redirect("this_computer")
    if not is_free(lost):
        return _refuse(request, f"Another program still has port {lost}. Close it, or restart the computer.")
    choose(port=lost, lost_port=0)
    name = split_domain_port(request.get_host())[0]
    moved_to = f"http://{name}:{lost}{reverse('this_computer')}"
    return render(request, "computer/restarting.html", {"moved_to": moved_to})


def stop_server(request: HttpRequest, owner: User) -> HttpResponse:
    form = CuttingOffForm(posted(request), from_afar=_from_afar(request))
    if not form.is_valid():
        return render(request, "computer/stop.html", {"form": form})
    running = runs()
    if not running:
        return _refuse(request, "Another program runs this Card Rally, so it has to be stopped there.")
    for run in running:
        run.ask_to_stop()
    return render(request, "computer/stopped.html")


def _change(request: HttpRequest, **changes: Any) -> HttpResponse:
    """Answers with a page, since a redirect might find the server gone."""
    choose(**changes)
    if _choices_are_in_force():
        return redirect("this_computer")
    return render(request, "computer/restarting.html")


def _choices_are_in_force() -> bool:
    return stored_choices() == settings.CHOICES


def _from_afar(request: HttpRequest) -> bool:
    return not is_at_the_computer(request.META)


def _refuse(request: HttpRequest, why: str) -> HttpResponse:
    messages.error(request, why)
    return redirect("this_computer")
