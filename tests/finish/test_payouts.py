from rally.money import money_summary
from rally.prizes import save_prize
from tests.day import OLIVE, url
from tests.factories import PrizeFactory
from tests.finish.pages import confirm, publish


def pay(organizer, rally, code, method="cash"):
    fields = {"method": method, "next": url("result", rally)}
    return organizer.post(url("pay_prize", rally, code), fields, follow=True)


def test_no_prize_is_paid_before_publication(field, organizer):
    assert "Publish the result before paying" in pay(organizer, field, "1A").text


def test_a_prize_is_paid_once_and_only_to_its_winner(field, organizer):
    publish(organizer, field)
    for code, method in (("1A", "cash"), ("1A", "cash"), ("2A", "transfer"), ("3A", "cash")):
        pay(organizer, field, code, method)
    assert money_summary(field).prizes == {"cash": 2000, "transfer": 1000}


def test_undoing_a_payout_adds_a_row_and_offers_it_again(field, organizer):
    publish(organizer, field)
    pay(organizer, field, "1A")
    organizer.post(url("take_back_prize", field, "1A"))
    assert [payment.amount for payment in field.payments.filter(kind="prize")] == [-2000, 2000]
    assert "Pay $20 in cash" in organizer.get(url("result", field)).text


def test_after_a_correction_the_page_shows_who_has_too_much_and_who_too_little(field, organizer):
    publish(organizer, field)
    pay(organizer, field, "1A")
    pay(organizer, field, "2A")
    fields = {"card": "3", "player": "1A", "hand": 1, "reason": "misread"}
    confirm(organizer, organizer.post(url("mend_draw", field, field.draws.get(card="5").pk), fields))
    page = organizer.get(url("result", field)).text
    assert "Paid $20. Ask for $10 back" in page
    assert "Pay $10 in cash" in page
    organizer.post(url("take_back_prize", field, "1A"))
    pay(organizer, field, "2A")
    assert [payment.amount for payment in field.payments.filter(kind="prize")] == [-2000, -1000, 1000, -1000]


def test_goods_are_handed_over_without_touching_the_cash_box(field, organizer):
    organizer.post(url("edit_prize", field), {"kind": "place", "place": 3, "goods": "a bottle of wine"})
    assert "Hand it over" in publish(organizer, field).text
    page = pay(organizer, field, "3A").text
    assert "Handed over" in page
    assert "Hand it over" not in page
    assert money_summary(field).cash_box == 900


def test_a_winner_settles_up_before_the_prize(field, organizer):
    organizer.post(url("refund", field, 1), {"amount": "3", "method": "cash"})
    assert "Pay $20" not in publish(organizer, field).text
    assert "must sign and pay before it gets a prize" in pay(organizer, field, "1A").text
    organizer.post(url("pay", field, 1), {"amount": "3", "method": "cash"})
    assert "Paid $20" in pay(organizer, field, "1A").text


def test_a_paid_prize_is_asked_about_even_after_the_result_was_hidden_again(field, organizer):
    publish(organizer, field)
    pay(organizer, field, "1A")
    organizer.post(url("change_stage", field), {"stage": "finish"})
    assert "Nothing has been saved yet" in organizer.post(url("withdraw", field, 1), {"reason": "asked"}).text


def test_goods_are_told_apart_by_more_than_a_part_of_their_names(field, organizer):
    prize = PrizeFactory(rally=field, place=3, goods="wine")
    publish(organizer, field)
    pay(organizer, field, "3A")
    prize.goods = "wine gums"
    save_prize(prize, by=OLIVE)
    assert "Handed over. Ask for it back" in organizer.get(url("result", field)).text


def test_what_a_prize_is_called_decides_nothing(field, organizer):
    PrizeFactory(rally=field, place=3, amount=500, goods="Taken back")
    publish(organizer, field)
    for _ in range(2):
        pay(organizer, field, "3A")
    assert money_summary(field).prizes == {"cash": 500}
