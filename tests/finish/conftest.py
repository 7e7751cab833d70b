import pytest

from tests import day


@pytest.fixture
def field(rally):
    """Ann has 9, Bob 8 and Cy 3, in cars 1, 2 and 3."""
    for name, hand in {"Ann": "4 5", "Bob": "K 8", "Cy": "A 2"}.items():
        day.draw(rally, f"{day.car(rally, **{name: 1}).number}A", hand)
    return rally
