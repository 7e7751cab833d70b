from django.urls import path

from checkpoints import api
from checkpoints.phone import views
from rally.web.guards import for_accounts

# The shell holds nothing of a rally's. The pass is checked by the API, on every request.
for_anyone = [
    path("pass/<slug:token>/", views.check_sheet, name="check_sheet"),
    path("pass/worker.js", views.sheet_worker, name="sheet_worker"),
]

for_the_team = [
    path("sheet/<slug:slug>/<int:number>/", for_accounts(views.open_sheet), name="open_sheet"),
]

for_passes = [
    path("api/v1/draws", api.draws, name="api_draws"),
    path("api/v1/sheet", api.sheet, name="api_sheet"),
    path("api/v1/close", api.close, name="api_close"),
]

urlpatterns = [*for_anyone, *for_the_team, *for_passes]
