from django.urls import path
from django.views.decorators.cache import never_cache

from cardrally.computer import views
from rally.web.guards import owners_page

urlpatterns = [
    path("hello/", never_cache(views.try_phone), name="try_phone"),
    owners_page("computer/", views.this_computer),
    owners_page("computer/tick/", views.phone_tick),
    owners_page("computer/restarted/", views.restarted),
    owners_page("computer/phones/in/", views.let_phones_in),
    owners_page("computer/phones/out/", views.shut_phones_out),
    owners_page("computer/address/", views.choose_address),
    owners_page("computer/public/", views.public_address),
    owners_page("computer/public/drop/", views.drop_public_address),
    owners_page("computer/port/", views.settle_port),
    owners_page("computer/stop/", views.stop_server),
]
