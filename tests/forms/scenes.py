"""Steps that bring the busy rally to where a page shows some button, and the addresses of such pages."""

from datetime import time, timedelta

from django.contrib.auth.models import User
from ifaddr import IP, Adapter

from cardrally.backup.snapshots import snapshot_folder
from cardrally.computer.choices import choose, stored_choices
from finish.payouts import pay_prize
from finish.settling import go_ahead
from office.printing.spare_numbers import keep_spare_numbers
from rally import amendments
from rally.entries import NewCar, NewPerson, add_cars
from rally.mail.account import MailAccount, store_account
from rally.models import Installation, Person
from rally.models.route import Picture
from rally.prizes import save_prize
from rally.route.editing import upload_picture
from rally.setup import change_checkpoint, change_settings
from rally.web.ticket_links import short_code
from tests import day
from tests.checkpoints.test_handover import handover
from tests.day import OLIVE, url
from tests.factories import DrawFactory, PrizeFactory, RallyFactory
from tests.rally.route import files
from tests.servers import free_port

SNAPSHOT = "before-upgrade-2026-05-01T101500Z.sqlite3"


def unclaimed(busy):
    Installation.objects.update(owner=None)


def a_snapshot(busy):
    (snapshot_folder() / SNAPSHOT).touch()


def two_networks(busy):
    adapters = [Adapter(ip, ip, [IP(ip, 24, ip)]) for ip in ("192.168.1.5", "10.1.1.7")]
    busy.settings.LAN = True
    busy.monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)


def a_lost_port(busy):
    choose(lost_port=free_port())
    busy.settings.CHOICES = stored_choices()


def a_map_picture(busy):
    upload_picture(busy.rally, Picture.Kind.MAP, files.plain_picture(), by=OLIVE)


def a_members_price(busy):
    change_settings(busy.rally, {"member_first_hand": 200}, by=OLIVE)


def a_manned_checkpoint_with_no_phone(busy):
    change_checkpoint(busy.rally.checkpoints.last(), {"unmanned": False}, by=OLIVE)


def past_the_cut_off(busy):
    change_settings(busy.rally, {"date": busy.rally.date - timedelta(days=2), "cut_off": time(16)}, by=OLIVE)


def a_latecomer(busy):
    """Car 5, which hasn't left. Fay plays, Gus shares the driver's hands, and Hal only rides."""
    car = day.car(busy.rally, Eve=1, Fay=1, Hal=0)
    amendments.add_passenger(car, NewPerson("Gus", 0, joint=True), by=OLIVE)


def a_held_visit(busy):
    for hand in (1, 2):
        busy.monitor.send("1A", hand, "3")


def a_card_before_its_hand(busy):
    busy.monitor.send("3A", 2, "3")
    busy.rally.players.filter(code="3A").update(hands=2)


def a_door_prize(busy):
    PrizeFactory(rally=busy.rally, kind="door", goods="A hamper")


def gone_ahead(busy):
    go_ahead(busy.rally, seen=busy.still_open(), reason="We have waited long enough", by=OLIVE)


def in_the_tie_break(busy):
    busy.start_the_tie_break()


def played_off(busy):
    busy.start_the_tie_break()
    day.draw(busy.rally, "2A", "K 7", tie_break=1)


def late_cards(busy):
    busy.start_the_tie_break()
    for code in ("3A", "4A"):
        busy.monitor.send(code, 1, "3")


def published(busy):
    busy.start_the_tie_break()
    busy.publish()


def first_prize_lowered_after_it_was_paid(busy):
    pay_prize(busy.rally.players.get(code="1A"), "cash", by=OLIVE)
    change_first_prize(busy, amount=1500)


def first_prize_is_a_cup(busy):
    change_first_prize(busy, amount=0, goods="A cup")


def change_first_prize(busy, **values):
    prize = busy.rally.prizes.first()
    vars(prize).update(values)
    save_prize(prize, by=OLIVE)


def handed_over(busy):
    return handover(busy.monitor, DrawFactory(player="3A"))


def about(name, route):
    """The address of that page for someone in car 5."""
    return lambda busy: url(route, busy.rally, 5, busy.rally.cars.get(number=5).people.get(name=name).pk)


def everyone_signs(busy):
    change_settings(busy.rally, {"signers": "everyone"}, by=OLIVE)


def a_card_of(code, route, query=""):
    return lambda busy: url(route, busy.rally, busy.rally.draws.filter(code=code).first().pk) + query


def removing_an_organizer(busy):
    return url("remove_member", busy.rally, busy.members["organizer"].pk)


def undoing_the_lot(busy):
    return url("undo_lot", busy.rally, busy.rally.lot_winners.get().pk)


def a_short_code(busy):
    return {"code": short_code(busy.rally, "1A")}


def car_3_has_left(busy):
    day.draw(busy.rally, "3A", "K ?")


def a_poker_run(busy):
    """At /run/poker/. Ann's hand is complete, and she may swap a card for $2."""
    run = RallyFactory(organizer=busy.owner, name="Poker", game="poker", extra="swap", extra_card_fee=200)
    day.car(run, Ann=1)
    day.draw(run, "1A", "2H 5H 9H KH 3C")
    return run


def a_quiet_rally(*hands):
    """At /run/quiet/. Nothing in it is open, once each of these hands is drawn."""

    def make(busy):
        rally = RallyFactory(organizer=busy.owner, name="Quiet")
        for hand in hands:
            day.draw(rally, f"{day.car(rally, Ann=1).number}A", hand)
        for checkpoint in rally.checkpoints.all():
            change_checkpoint(checkpoint, {"closed": True}, by=OLIVE)

    return make


def a_new_poker_run(busy):
    """At /run/new/, with rules that can still change."""
    return RallyFactory(organizer=busy.owner, name="New", game="poker")


def some_spare_numbers(busy):
    keep_spare_numbers(busy.rally, 10, by=OLIVE)


def the_shirt(busy):
    return url("edit_item", busy.rally, busy.shirt.pk)


def a_shirt(busy):
    return {f"buy_{busy.shirt.pk}_S": "1", "fee_shown": "500"}


def a_larger_shirt(busy):
    return {f"size_{busy.shirt.charges.first().sale}": "L"}


def the_early_price_has_ended(busy):
    change_settings(
        busy.rally, {"early_until": busy.rally.date - timedelta(days=9), "late_hand_fee": 100}, by=OLIVE
    )


def an_award(busy):
    PrizeFactory(rally=busy.rally, kind="judged", name="Best of Show", goods="A trophy")


def a_token_ride(busy):
    """At /run/ride/. Ann is back, and has yet to hand her tokens in."""
    ride = RallyFactory(organizer=busy.owner, name="Ride", game="dice", cards_per_stop=[1, 1])
    change_settings(ride, {"collects": "tokens", "missed": "out"}, by=OLIVE)
    day.car(ride, Ann=1)
    return ride


def a_stamp_ride(busy):
    change_settings(a_token_ride(busy), {"collects": "stamps"}, by=OLIVE)


def a_mail_account(busy):
    store_account(MailAccount("rally@club.test", "127.0.0.1"))
    Person.objects.filter(name="Ann Lee").update(email="ann@home.test")
    User.objects.filter(username="cora").update(email="ann@home.test")


def an_imported_address(busy):
    add_cars(busy.rally, [NewCar([NewPerson("Ivy", 1, email="ivy@home.test")], arrived=False)], by=OLIVE)
