"""The list of sheets, and each sheet as it will print."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from office.printing.forms import JobForm, SpareNumbersForm
from office.printing.job import CARS_AT_ONCE, Job
from office.printing.sheets import SHEETS, Sheet
from office.printing.spare_numbers import keep_spare_numbers, show_numbers, spare_numbers
from rally.actors import Actor
from rally.models import Rally
from rally.models.route import Picture
from rally.posters import set_printed
from rally.route.pictures import picture_of
from rally.route.tiles import allow_tiles
from rally.sites import sites_of
from rally.web.pages import button, edit_page, posted, showing_refusal

EVERYTHING = "all"


@edit_page
def printing(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    spare = spare_numbers(rally)
    form = SpareNumbersForm(posted(request), initial={"wanted": len(spare)})
    if not spare:
        form.suggest("wanted", 20)
    if form.is_valid():
        with showing_refusal(form):
            kept = keep_spare_numbers(rally, form.cleaned_data["wanted"], by=by)
            if given_back := [number for number in spare if number not in kept]:
                messages.warning(request, f"Throw away any blank tickets for {show_numbers(given_back)}.")
            elif kept:
                messages.success(request, f"Kept for paper: {show_numbers(kept)}. Now print their tickets.")
            return redirect("printing", rally.slug)
    sites = sites_of(rally)
    context = {
        "form": form,
        "spare": show_numbers(spare),
        "sites": sites,
        "any_monitor": any(site.has_monitor for site in sites),
        "posters": sum(site.has_poster for site in sites),
    }
    return render(request, "office/printing/index.html", context)


def print_sheet(request: HttpRequest, rally: Rally, by: Actor, sheet: str) -> HttpResponse:
    sheets = [one for one in SHEETS if sheet in (one.key, EVERYTHING)]
    if not sheets:
        raise Http404
    alone = sheets[0] if sheet != EVERYTHING else None
    options = alone.options if alone else ("which", "first", "last", "blank_players", "spare_rows")
    form = JobForm(rally, options, request.GET)
    context: dict[str, object] = {
        "form": form,
        "sheet": alone,
        "title": alone.title if alone else "Every sheet",
    }
    if form.is_valid():
        job = form.job()
        if not alone and job.first > 1:  # the rest came with the first batch
            sheets = [one for one in sheets if "first" in one.options]
        context |= {
            "pages": [page for one in sheets if (page := _pages(request, one, job))],
            "has_qr_codes": any(one.has_qr_codes for one in sheets),
            "next_batch": job.next_batch if "first" in options else None,
            "cars_at_once": CARS_AT_ONCE,
        }
    response = render(request, "office/printing/print.html", context)
    return allow_tiles(request, response) if any(one.key == "route" for one in sheets) else response


@button
def tick_posters(request: HttpRequest, rally: Rally, by: Actor) -> None:
    set_printed(rally, request.POST.get("tokens", "").split(), "undo" not in request.POST, by=by)


def _pages(request: HttpRequest, sheet: Sheet, job: Job) -> str:
    if not (contents := sheet.contents(job)):
        return ""
    logo = picture_of(job.rally, Picture.Kind.LOGO)
    game = job.rally.game_rules.game
    shared = {"job": job, "logo": logo, "faces": game.faces, "from_a_deck": game.own_faces is None}
    return render_to_string(sheet.template, shared | contents, request)
