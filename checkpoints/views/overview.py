"""The checkpoints as the organizer sees them: how far each has got, and its phones."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from checkpoints.devices import give_up_on
from checkpoints.models import Device
from checkpoints.progress import checkpoint_states, stranded_phones
from rally.actors import Actor
from rally.models import Rally
from rally.setup import change_checkpoint
from rally.web.addresses import phone_address
from rally.web.pages import button, live_page


def checkpoints(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    states = checkpoint_states(rally)
    context = {"states": states, "stranded": stranded_phones(states, phone_address(request))}
    return live_page(request, "checkpoints/overview.html", context)


@button
def close_checkpoint(request: HttpRequest, rally: Rally, by: Actor, number: int) -> None:
    checkpoint = get_object_or_404(rally.checkpoints, number=number)
    if checkpoint.closed != (closed := "reopen" not in request.POST):
        change_checkpoint(checkpoint, {"closed": closed}, by=by)


@button
def close_phone(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> None:
    phone = get_object_or_404(Device, sent_with__rally=rally, pk=pk)
    give_up_on(phone, "reopen" not in request.POST, by=by)
