"""Every address. The prefix says whom a page is for, and each app's list names the guard."""

from django.urls import include, path

from cardrally import error_pages, views

urlpatterns = [
    # Patterns are tried in order, so the draws and the live pages come first.
    path("", include("checkpoints.phone.urls")),
    path("", include("finish.urls")),
    path("healthz", error_pages.healthz, name="healthz"),
    path("demo/", views.try_demo, name="try_demo"),
    path("", include("rally.urls")),
    path("", include("rally.route.urls")),
    path("", include("rally.flyer.urls")),
    path("", include("rally.registration.urls")),
    path("", include("rally.signing.urls")),
    path("", include("rally.mail.urls")),
    path("", include("rally.roster.urls")),
    path("", include("rally.items.urls")),
    path("", include("checkpoints.urls")),
    path("", include("office.printing.urls")),
    path("", include("office.records.urls")),
    path("", include("casino.urls")),
    path("", include("rally.help.urls")),
    path("", include("cardrally.backup.urls")),
    path("", include("cardrally.computer.urls")),
]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error
