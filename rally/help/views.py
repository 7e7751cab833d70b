from django.http import FileResponse, Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rally.help import manual


@require_safe
def help_page(request: HttpRequest, file: str = "index.md") -> HttpResponseBase:
    if file not in manual.files():
        raise Http404
    if file.endswith(".md"):
        return render(request, "rally/help/page.html", {"help_page": manual.page(file)})
    return FileResponse(manual.files()[file].open("rb"))
