from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path("run/<slug:slug>/", TemplateView.as_view(template_name="base.html"), name="home"),
    path(
        "r/<slug:slug>/ticket/<slug:token>/", TemplateView.as_view(template_name="base.html"), name="ticket"
    ),
]
