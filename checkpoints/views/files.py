"""Cards that come as a file or as text: a typed check sheet, or a phone's hand-over."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from checkpoints.drafts import Recorder
from checkpoints.handover import take_handover
from checkpoints.models import Source, State
from checkpoints.paper import read_upload
from checkpoints.reasons import Reason
from checkpoints.recording import record_draws
from checkpoints.tally import tally
from rally.actors import Actor
from rally.changes import Refused, writing
from rally.models import Rally
from rally.web.pages import form_page, posted, showing_refusal
from scoring.spreadsheet import MAX_BYTES, decode

_SHOWN = 100  # cards in a preview


class UploadForm(forms.Form):
    file = forms.FileField(label="The check sheet, as CSV or an Excel workbook", allow_empty_file=True)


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
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        with showing_refusal(form):
            drafts = read_upload(rally, form.cleaned_data["file"].read(MAX_BYTES + 1))
            with writing():
                answers = record_draws(rally, drafts, Recorder(by, Source.UPLOAD))
                if "confirm" in request.POST:
                    messages.success(request, f"The cards are in: {tally(answers)}.")
                    return redirect("checkpoints", rally.slug)
                transaction.set_rollback(True)
            names = dict(rally.players.values_list("code", "name"))
            new = [
                (d, a) for d, a in zip(drafts, answers, strict=True) if a.new and a.status != State.DUPLICATE
            ]
            new.sort(key=lambda pair: pair[1].status != State.HELD)
            context |= {
                "tally": tally(answers),
                "cards": [
                    (d, names.get(d.code, ""), a.reason and Reason(a.reason).label) for d, a in new[:_SHOWN]
                ],
                "more": max(len(new) - _SHOWN, 0),
            }
    template = "_upload_preview.html" if "HX-Request" in request.headers else "upload.html"
    return render(request, f"checkpoints/{template}", context)


def handover(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form = HandoverForm(posted(request), request.FILES or None)
    back = reverse("checkpoints", args=[rally.slug])
    if form.is_valid():
        with showing_refusal(form):
            messages.success(
                request, f"The cards are in: {tally(take_handover(rally, form.handed(), by=by))}."
            )
            return redirect(back)
    intro = (
        "A phone that can’t reach the server can hand its cards over in a message or a file. "
        "Nothing is counted twice if it gets through later."
    )
    return form_page(request, form, "Cards from a phone", "Take the cards in", intro=intro, back=back)
