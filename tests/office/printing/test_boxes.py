import pytest

from office.printing.boxes import hand_boxes


@pytest.mark.parametrize(
    ("bought", "most", "each", "shown"),
    [(2, 5, 1, 5), (0, 5, 1, 5), (2, 20, 1, 10), (12, 20, 1, 20), (1, 5, 3, 3), (4, 5, 3, 5), (2, 5, 7, 2)],
)
def test_every_hand_bought_has_boxes_and_spare_ones_fill_the_line(bought, most, each, shown):
    hands = hand_boxes(bought, most, each, {})
    assert [boxes.due for boxes in hands] == [True] * bought + [False] * (shown - bought)
    assert {len(boxes.cards) for boxes in hands} == {each}


def test_a_known_card_is_in_its_own_box():
    assert [boxes.cards for boxes in hand_boxes(2, 2, 2, {(2, 1): "KH"})] == [["", ""], ["KH", ""]]
