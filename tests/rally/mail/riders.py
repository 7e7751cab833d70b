from uuid import uuid4

from django.test import Client

from rally.registration.registering import set_registration
from tests.day import OLIVE, url


def register(rally, name="Ann Lee", email="ann@home.test", **more):
    """Gives the page that follows."""
    set_registration(rally, by=OLIVE, open=True)
    client = Client()
    client.get(url("register", rally))
    form = {"name_0": name, "plays_0": "2", "typed_name": name, "email": email, "once": uuid4(), **more}
    return client.post(url("register", rally), form, follow=True)
