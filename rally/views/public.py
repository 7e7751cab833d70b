"""What anyone may read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rally.models import Rally
from rally.web.rulebook import rulebook


def rules(request: HttpRequest, rally: Rally) -> HttpResponse:
    return render(request, "rally/public/rules.html", rulebook(rally))
