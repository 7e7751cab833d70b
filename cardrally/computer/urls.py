from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache

from cardrally.computer import views
from rally.web.guards import View, for_the_owner


def _owners_page(route: str, view: View) -> URLPattern:
    return path(f"computer/{route}", never_cache(for_the_owner(view)), name=view.__name__)


urlpatterns = [
    path("hello/", never_cache(views.try_phone), name="try_phone"),
    _owners_page("", views.this_computer),
    _owners_page("tick/", views.phone_tick),
    _owners_page("restarted/", views.restarted),
    _owners_page("phones/in/", views.let_phones_in),
    _owners_page("phones/out/", views.shut_phones_out),
    _owners_page("address/", views.choose_address),
    _owners_page("public/", views.public_address),
    _owners_page("public/drop/", views.drop_public_address),
    _owners_page("port/", views.settle_port),
    _owners_page("stop/", views.stop_server),
]
