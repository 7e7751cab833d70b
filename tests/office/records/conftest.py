import pytest

from rally.models import Stage
from rally.stages import move_to
from tests import day


@pytest.fixture
def finished(rally):
    """Ann wins $20 with a 9, and Bob $10 with an 8. Cy and Di are level on 3. They paid $13 in cash."""
    day.car(rally, **{"Ann Lee": 2, "Bob Lee": 1})
    day.car(rally, **{"Cy Park": 1, "Di Roy": 1})
    for code, hands in {"1A": ["K 2", "4 5"], "1B": ["K 8"], "2A": ["A 2"], "2B": ["3 J"]}.items():
        day.draw(rally, code, *hands)
    move_to(rally, Stage.PUBLISHED, by=day.OLIVE)
    return rally
