from rally.amendments import set_withdrawn
from rally.entries import NewCar, NewPerson, add_cars
from rally.registration.doubles import doubles_of
from tests.day import OLIVE


def enter(rally, *names, phone=""):
    return add_cars(rally, [NewCar([NewPerson(name, 1) for name in names], phone=phone)], by=OLIVE)[0]


def test_a_name_is_spotted_whatever_its_case_accents_or_order(rally, django_assert_num_queries):
    cars = [enter(rally, "José O'Neil"), enter(rally, "Hal Ito", "ONEIL, jose"), enter(rally, "Ida Roy")]
    with django_assert_num_queries(1):
        found = doubles_of(rally, cars)
    assert list(found.values()) == [["José O'Neil is also in car 2"], ["ONEIL, jose is also in car 1"], []]


def test_withdrawing_the_car_or_the_player_settles_it(rally):
    first, second, third = (enter(rally, "Ann Lee") for _ in range(3))
    assert doubles_of(rally, [first]) == {first.pk: ["Ann Lee is also in cars 2 and 3"]}
    set_withdrawn(second, True, by=OLIVE)
    set_withdrawn(third.players.get(), True, by=OLIVE)
    assert list(doubles_of(rally, [first, second, third]).values()) == [[], [], []]


def test_a_long_list_is_cut_short(rally):
    cars = [enter(rally, "Ann Lee") for _ in range(7)]
    assert doubles_of(rally, cars[:1])[cars[0].pk] == ["Ann Lee is also in cars 2, 3, 4 and 3 more"]


def test_a_phone_number_gives_away_another_spelling(rally):
    bob = enter(rally, "Bob Lee", phone="07700 900123")
    enter(rally, "Robert Lee", phone="+44 7700 900123")
    assert doubles_of(rally, [bob])[bob.pk] == ["The same phone number was given for car 2"]
