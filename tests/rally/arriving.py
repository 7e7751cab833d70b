from rally.entries import NewCar, NewPerson, Signed
from rally.items.catalogue import save_item
from rally.items.selling import Order
from rally.models import Item, Signature
from rally.registration.registering import register_car, set_registration
from rally.setup import change_settings
from tests.day import OLIVE

TAP = "Take $45 cash, hand over Shirt (L) and check in"


def register_family(rally, *, all_signed=True):
    """Car 1: Ann at $25, Kit, who is under 18, and a $20 shirt. Gives the registration."""
    change_settings(rally, {"signers": "everyone", "first_hand": 2500}, by=OLIVE)
    set_registration(rally, by=OLIVE, open=True)
    save_item(shirt := Item(rally=rally, name="Shirt", price=2000, sizes=["M", "L"]), by=OLIVE)
    signed = Signed(Signature.Kind.TYPED, "Ann Lee")
    for_kit = Signed(Signature.Kind.TYPED, "Ann Lee", guardian="Ann Lee") if all_signed else None
    people = [
        NewPerson("Ann Lee", 1, email="biker77@example.org"),
        NewPerson("Kit Lee", minor=True, guardian="Ann Lee", signed=for_kit),
    ]
    new = NewCar(people, phone="(918) 555-0142", arrived=False, orders=[Order(shirt, 1, "L")])
    return register_car(rally, new, signed)
