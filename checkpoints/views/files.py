"""Cards that come as a file or as text: a typed check sheet, or a phone's hand-over."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from checkpoints.drafts import Recorder
from checkpoints.handover import take_handover
from checkpoints.models import Source
from checkpoints.paper import read_upload
from checkpoints.recording import record_draws
from checkpoints.tally import Outcome, outcomes, tally
from rally.actors import Actor
from rally.changes import Refused, writing
from rally.models import Rally
from rally.web.pages import form_page, posted, showing_refusal
from rally.web.table_choices import ACCEPTED, TableChoices
from rally.words import words
from scoring.sheet_rows import find_sheet
from scoring.sheet_walk import Sheet
from scoring.spreadsheet import MAX_BYTES, decode

_SHOWN = 100  # cards in a preview


class UploadForm(forms.Form):
    file = forms.FileField(label="The check sheet, as a CSV file or a workbook", allow_empty_file=True)


class HandoverForm(forms.Form):
    text = forms.CharField(label="Paste the text", widget=forms.Textarea({"rows": 6}), required=False)
    file = forms.FileField(label="Or choose the file", required=False)

    def handed(self) -> str:
        if file := self.cleaned_data["file"]:
            return decode(file.read(MAX_BYTES + 1))
        if not self.cleaned_data["text"]:
            raise Refused("Paste the text from the phone, or choose its file.")
        return str(self.cleaned_data["text"])


def upload_sheet(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    """The file stays in the browser and is sent twice. The preview is the real thing, rolled back."""
    form = UploadForm(posted(request), request.FILES or None)
    context: dict[str, object] = {"form": form, "accepted": ACCEPTED}
    if form.is_valid():
        with showing_refusal(form):
            data = form.cleaned_data["file"].read(MAX_BYTES + 1)
            context["choices"] = choices = TableChoices(data, request.POST, find_sheet)
            sheet = Sheet(choices.table, choices.leave_out)
            try:
                drafts = read_upload(rally, sheet)
            finally:
                context["account"] = choices.shown(sheet.account)
            with writing():
                answers = record_draws(rally, drafts, Recorder(by, Source.UPLOAD))
                found = outcomes(rally, {d.uuid: a.new for d, a in zip(drafts, answers, strict=True)})
                if "confirm" in request.POST and not choices.refusal:
                    messages.success(request, f"The {words.cards} are in: {tally(found)}.")
                    return redirect("checkpoints", rally.slug)
                context |= _preview(rally, found)
                transaction.set_rollback(True)
    template = "_upload_preview.html" if "HX-Request" in request.headers else "upload.html"
    return render(request, f"checkpoints/{template}", context)


def _preview(rally: Rally, found: dict[UUID, Outcome]) -> dict[str, object]:
    """What needs a look comes first."""
    news = [uuid for uuid, outcome in found.items() if outcome != Outcome.ALREADY_HERE]
    shown = sorted(news, key=lambda uuid: found[uuid] == Outcome.NEW)[:_SHOWN]
    draws = {draw.uuid: draw for draw in rally.draws.filter(uuid__in=shown)}
    names = dict(rally.players.values_list("code", "name"))
    return {
        "tally": tally(found),
        "cards": [(draws[uuid], names.get(draws[uuid].code, ""), found[uuid]) for uuid in shown],
        "more": len(news) - len(shown),
        "left_out": Outcome.STRUCK_SINCE in found.values(),
        "not_seen": rally.cars.filter(arrived_by_card=True).numbers(),
    }


def handover(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form = HandoverForm(posted(request), request.FILES or None)
    back = reverse("checkpoints", args=[rally.slug])
    if form.is_valid():
        with showing_refusal(form):
            messages.success(
                request, f"The {words.cards} are in: {take_handover(rally, form.handed(), by=by).summary}."
            )
            return redirect(back)
    intro = (
        f"A phone that can’t reach the server can hand its {words.cards} over in a message or a file. "
        "Nothing is counted twice if it gets through later."
    )
    return form_page(
        request, form, f"{words.Cards} from a phone", f"Take the {words.cards} in", intro=intro, back=back
    )
