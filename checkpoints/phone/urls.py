from django.urls import path
from django.views.generic import TemplateView

from checkpoints import api

urlpatterns = [
    path("pass/<slug:token>/", TemplateView.as_view(template_name="base.html"), name="check_sheet"),
    path("api/v1/draws", api.draws, name="api_draws"),
    path("api/v1/sheet", api.sheet, name="api_sheet"),
    path("api/v1/close", api.close, name="api_close"),
]
