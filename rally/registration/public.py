"""The pages that a driver sees."""

from uuid import uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rally.changes import Refused
from rally.entries import MAX_PEOPLE, NewCar, NewPerson
from rally.fees import account_of
from rally.models import Rally
from rally.models.registration import Registration
from rally.registration import registering
from rally.registration.floods import register_unless_flooding
from rally.registration.forms import RegisterForm
from rally.statement import Statement, lines_of
from rally.web.pages import button, posted

OWN = "registrations"  # in the session: the tokens of the cars that this browser registered
_REMEMBERED = 20


@never_cache  # the back button must bring a fresh form, not the last car's key
def register(request: HttpRequest, rally: Rally) -> HttpResponse:
    form = RegisterForm(rally, posted(request))
    tokens = request.session.get(OWN, [])
    answered, unanswered = request.POST.getlist("someone_else")[:MAX_PEOPLE], []
    if form.is_valid():
        try:
            token = register_unless_flooding(request, rally, form.new_car(), form.signed(), answered).token
        except registering.AlreadyEntered as question:
            unanswered = question.names
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            request.session[OWN] = [*tokens, token][-_REMEMBERED:]
            return redirect("registered", rally.slug, token)
        form.data = {**request.POST.dict(), "once": uuid4()}
    own = Registration.objects.filter(token__in=tokens, car__rally=rally, car__withdrawn=False)
    context = {
        "form": form,
        "namesakes": [*unanswered, *answered],
        "unanswered": unanswered,
        "intake": registering.intake_of(rally),
        "fee": (form.new_car() if form.is_bound else NewCar([NewPerson("", 1)])).fee(rally),
        "own": own.select_related("car").order_by("id"),
    }
    return render(request, "rally/registration/register.html", context)


@require_POST
def registration_fee(request: HttpRequest, rally: Rally) -> HttpResponse:
    form = RegisterForm(rally, request.POST)
    form.is_valid()
    return render(request, "rally/desk/_fee.html", {"fee": form.new_car().fee(rally)})


@never_cache
def registered(request: HttpRequest, rally: Rally, token: str) -> HttpResponse:
    car = get_object_or_404(Registration, car__rally=rally, token=token).car
    context = {
        "car": car,
        "token": token,
        "people": car.people.select_related("player"),
        "account": account_of(car),
        "statement": Statement(lines_of(car)),
    }
    return render(request, "rally/registration/registered.html", context)


@button
def cancel_registration(request: HttpRequest, rally: Rally, token: str) -> None:
    registering.cancel_registration(get_object_or_404(Registration, car__rally=rally, token=token))
