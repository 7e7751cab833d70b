from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from cardrally.demo import add_demo
from rally.forms.setup import OnceForm
from rally.setup import create_once
from rally.web.guards import for_founders


@for_founders
@require_POST
def try_demo(request: HttpRequest, user: User) -> HttpResponse:
    rally = create_once(user, OnceForm(request.POST).key(), lambda: add_demo(user, players=24, drawn=70))
    messages.success(request, "This rally is made up, and already on the road. Try anything you like.")
    return redirect("home", rally.slug)
