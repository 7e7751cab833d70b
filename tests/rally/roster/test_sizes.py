import pytest

from rally.items.catalogue import save_item
from rally.models import Item
from tests.day import OLIVE
from tests.rally.roster.lists import load


@pytest.fixture
def shirt(rally):
    save_item(Item(rally=rally, name="Shirt", sizes=["S", "M", "XL", "2XL"], included_for="player"), by=OLIVE)


def sizes(rally):
    return list(rally.charges.standing().filter(kind="included").values_list("size", flat=True))


@pytest.mark.parametrize("heading", ["T-Shirt Size", "What size t-shirt?", "SIZE", "Shirt size (unisex)"])
def test_sizes_are_read_as_ticket_sites_spell_them(rally, shirt, heading):
    plan = load(
        rally,
        f"Name,{heading}\nAnn Lee,small\nBob Roy,Adult X-Large\nCy Park,XXL\nDi Hale,\nEd Fox,Youth M\n",
    )
    assert sizes(rally) == ["S", "XL", "2XL", "", ""]
    assert [note.row for note in plan.notes if "no size" in note.message] == [6]


def test_a_passenger_has_their_own_and_keeps_it_when_they_are_added_later(rally, shirt):
    headings = "Driver,Hands,Shirt size,Passenger,Passenger hands,Passenger shirt size"
    load(rally, f"{headings}\nAnn Lee,1,M,,,\n")
    load(rally, f"{headings}\nAnn Lee,1,XL,Kit Lee,1,S\n")
    assert sizes(rally) == ["M", "S"]


def test_with_no_such_item_the_preview_says_that_they_are_not_read(rally):
    assert "Sizes are read only when" in load(rally, "Name,Shirt size\nAnn Lee,M\n").notes[0].message


def test_the_size_of_a_party_is_no_shirts(rally, shirt):
    assert load(rally, "Name,Party size,Engine size\nAnn Lee,2,1800\n").notes == []
