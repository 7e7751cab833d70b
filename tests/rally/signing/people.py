from rally.entries import Signed
from rally.models import Person, Signature
from rally.signing.signatures import sign_for
from tests.day import OLIVE


def person(first_name):
    return Person.objects.get(name__startswith=first_name)


def sign(*first_names, guardian=""):
    for name in first_names:
        sign_for(person(name), Signed(Signature.Kind.TYPED, guardian or name, guardian), by=OLIVE)


def sign_the_family():
    sign("Ann", "Bob")
    sign("Tim", guardian="Gwen Ash")


def waiting(car):
    return [one.name for one in car.yet_to_sign]
