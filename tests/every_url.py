"""A busy rally, an address in it for every URL, and who may open each."""

from django.urls import URLResolver, get_resolver, reverse

from checkpoints.models import Device
from checkpoints.review import dismiss_draw
from checkpoints.standings import compute_standings
from finish.readiness import readiness
from finish.settling import go_ahead, publish_results
from rally.accounts import password_reset_path
from rally.entries import Signed
from rally.items.catalogue import save_item
from rally.items.raffles import pay_raffle
from rally.items.selling import Order, sell_to_car, sell_to_visitor
from rally.mail.announcing import announce
from rally.mail.outbox import letter_to
from rally.models import Installation, Item, Letter, Role, Signature, Sponsor, Stage
from rally.models.route import Picture
from rally.paid_ahead import mark_paid
from rally.registration.registering import register_car, set_registration
from rally.route.editing import upload_gpx, upload_picture
from rally.setup import change_checkpoint, change_settings
from rally.stages import move_to
from rally.team import invite
from rally.web.ticket_links import signing_token, ticket_token
from tests import day
from tests.casino import play
from tests.day import OLIVE
from tests.factories import MemberFactory, NewCarFactory, PassFactory, UserFactory
from tests.rally.flyer import samples
from tests.rally.route import files

ROLES = ("owner", "organizer", "desk pass", "desk account", "monitor account", "other organizer")
ROLES += ("monitor", "dealer", "player", "public")
_ORGANIZERS = {"owner", "organizer"}

_AUDIENCES = [
    (set(ROLES), "help help_page"),
    (
        set(ROLES),
        """healthz rallies login logout front_page rules enter route large_map route_gpx picture register
        registration_fee results results_sheet results_rules find_ticket check_sheet sheet_worker
        calendar colour_sheet preview_picture sponsor_logo lost_ticket forgotten_password""",
    ),
    (
        set(ROLES),  # whoever has the link, which `test_access` also tries with a wrong secret
        """first_run join desk_pass reset_password registered cancel_registration ticket scan_stop casino_join
        casino_screen casino_help casino_seat casino_bet casino_take_back_bet casino_pay casino_deal
        casino_leave casino_sit_down first_restore try_phone sign_by_phone""",
    ),
    ({"monitor", "dealer"}, "api_draws api_sheet api_close"),
    ({"dealer"}, "api_back api_tokens"),
    (
        {"owner"},
        """accounts download_backup snapshots restore_backup this_computer phone_tick restarted let_phones_in
        shut_phones_out choose_address public_address drop_public_address settle_port stop_server
        mail_settings test_mail mail_test_result remove_mail_account""",
    ),
    (_ORGANIZERS | {"other organizer"}, "new_rally try_demo casino_tables"),
    (_ORGANIZERS | {"other organizer", "desk account", "monitor account"}, "change_password own_address"),
    (_ORGANIZERS | {"monitor account"}, "open_sheet"),
    (
        _ORGANIZERS | {"desk pass", "desk account"},
        """sign_in running_fee cars car car_details sign check_in send_off add_passenger let_play withdraw pay
        refund change_hands change_member split_player join_driver stop_playing remove_passenger renumber_car
        undo_check_in waive keep_as_donation change_early running_change sell running_total hand_over
        cancel_sale change_sizes mark_minor take_back_signature arrival undo_welcome""",
    ),
    (
        _ORGANIZERS,
        """set_up details prices house_rules checkpoint_details prizes edit_prize remove_prize team new_pass
        show_pass revoke_pass pass_plays_as invite cancel_invitation remove_member member_plays_as money log
        edit_route place_stops remove_gpx edit_logo remove_picture registration open_registration turn_away
        edit_flyer tick_posters
        import_roster checkpoints close_checkpoint paper_grid paper_line close_phone upload_sheet handover
        home change_stage leaderboard finish_desk mark_car player mark_absent wait_for_cards deal_missing
        sell_extra_card cancel_extra_card pay_prize take_back_prize review count_clear_draws undo_decision
        count_visit dismiss_visit move_visit count_late dismiss_late
        count_draw dismiss_draw mend_draw strike_draw ready go_ahead tie_break deal_tie_break draw_lot
        lots give_award count_stamp count_tokens count_full_sets
        lot_from_a_hat undo_lot result publish big_screen printing print_sheet records treasurer newsletter
        put_away mark_trial archive_rally delete_rally items edit_item remove_item pay_raffle take_back_raffle
        paid_ahead mark_paid give_early_price undo_paid_ahead
        download copy_rally erase_details casino_croupier casino_croupier_deal casino_enter_card
        casino_take_back_card casino_reopen_betting casino_confirm_void casino_void casino_end_shoe
        casino_new_shoe casino_close casino_reopen casino_seat_details casino_free_seat casino_lend
        casino_give_seat_back announcements take_down_announcement email_confirmations try_letters_again
        drop_letter readdress_letter""",
    ),
]
WHO_MAY = {name: roles for roles, names in _AUDIENCES for name in names.split()}


def url_patterns(resolver=None):
    for entry in (resolver or get_resolver()).url_patterns:
        yield from url_patterns(entry) if isinstance(entry, URLResolver) else [entry]


class BusyRally:
    """Ann and Bob are tied on the road. It has something of every kind: a held card, a debt, a route."""

    def __init__(self, rally, owner):
        self.rally, self.owner = rally, owner
        details = {"club": "Valley Motor Club", "finish_address": "The Old Mill Inn, Mill Lane"}
        change_settings(rally, {**details, "organizer_phone": "555-0100"}, by=OLIVE)
        self._enter_cars()
        self._sell_things()
        self._gather_the_team()
        self._drive()
        self._write_to_them()
        self.table, self.seat = play.table(owner, "Ann", rally=rally)
        play.bet(self.seat, banker=20)
        play.coup(self.table, play.BANKER_WINS)

    def _enter_cars(self):
        rally = self.rally
        day.car(rally, **{"Ann Lee": 5, "Hélène Featherstonehaugh-Cholmondeley": 0})
        day.car(rally, **{"Bob Roy": 1, "Bea Roy": 2})
        day.car(rally, signed=False, pays="", **{"Cy Park": 1})
        rally.cars.filter(number=1).update(description="Green MGB", phone="555-0142")
        set_registration(rally, by=OLIVE, open=True)
        typed = Signed(Signature.Kind.TYPED, "Di Hale")
        self.registration = register_car(rally, NewCarFactory(hands={"Di Hale": 2}, arrived=False), typed)
        upload_gpx(rally, files.DRIVE, by=OLIVE)
        upload_picture(rally, Picture.Kind.LOGO, files.plain_picture(), by=OLIVE)
        samples.fill(rally)

    def _sell_things(self):
        rally, car = self.rally, self.rally.cars.get(number=2)
        things = {"Club shirt": {"sizes": ["S", "M", "L"], "stock": 9}, "Gift": {"kind": "donation"}}
        things |= {"Morning 50/50": {"kind": "raffle"}, "50/50": {"kind": "raffle"}}
        for name, more in things.items():
            save_item(Item(rally=rally, name=name, price=500, **more), by=OLIVE)
        self.shirt, _, morning, tickets = rally.items.all()
        sell_to_car(car, [Order(self.shirt, 1, "M")], by=OLIVE)
        mark_paid(rally, {2: 500}, "card", by=OLIVE)
        sell_to_visitor(rally, [Order(morning, 2), Order(tickets, 2)], "cash", by=OLIVE, name="Vi")
        pay_raffle(morning, "Vi", "cash", shown=500, by=OLIVE)

    def _gather_the_team(self):
        rally = self.rally
        self.monitor = day.Phone(PassFactory(rally=rally, name="Mona", checkpoint=1))
        self.dealer = day.Phone(PassFactory(rally=rally, name="Dee"))
        self.desk_pass = PassFactory(rally=rally, name="Des", role=Role.DESK)
        self.invitation = invite(rally, Role.ORGANIZER, by=OLIVE)
        self.members = {
            role: MemberFactory(
                rally=rally, user=UserFactory(username=name), role=role, checkpoint=checkpoint
            )
            for name, role, checkpoint in [
                ("cora", "organizer", None),
                ("dan", "desk", None),
                ("max", "monitor", 1),
            ]
        }

    def _drive(self):
        rally = self.rally
        change_checkpoint(rally.checkpoints.last(), {"unmanned": True, "place": "Church lay-by"}, by=OLIVE)
        move_to(rally, Stage.ROAD, by=OLIVE)
        day.draw(rally, "1A", "4 5", "K 9", "7 8", "10 J", "A Q")
        day.draw(rally, "2A", "A 8")
        day.draw(rally, "2B", "3 3", "2 ?")
        for code in ("2A", "9A", "8A"):
            self.monitor.send(code, 1, "6", at="2027-04-04T14:03:11Z")
        dismiss_draw(rally.draws.get(code="8A"), by=OLIVE)

    def _write_to_them(self):
        announce(self.rally, "The bridge is closed.\nTake Mill Lane.", public=True, by=OLIVE)
        failed = {"rally": self.rally, "state": Letter.State.FAILED, "problem": "The address was refused."}
        letter_to("di.hale@hone.test", Letter.Kind.CONFIRMATION, car=self.registration.car, **failed).save()

    def start_the_tie_break(self):
        go_ahead(self.rally, seen=self.still_open(), reason="We have waited long enough", by=OLIVE)
        day.draw(self.rally, "1A", "4 4", "K 2", tie_break=1)

    def publish(self):
        day.draw(self.rally, "2A", "K 7", tie_break=1)
        seen = {"seen": self.still_open(), "standings_seen": compute_standings(self.rally).fingerprint}
        publish_results(self.rally, **seen, reason="We have waited long enough", by=OLIVE)

    def still_open(self):
        return readiness(self.rally, compute_standings(self.rally)).fingerprint

    def addresses(self, wrong_secret=False):
        """Each URL's name, and a real address for it."""
        for pattern in url_patterns():
            values = {key: self._value(pattern.name, key) for key in pattern.pattern.converters}
            if wrong_secret and "token" in values:
                values["token"] = values["token"][:-2] + "uu"
            if "token" in values or not wrong_secret:
                yield pattern.name, reverse(pattern.name, kwargs=values)

    def _value(self, name, key):
        rally = self.rally
        if key == "token":
            return self._token(name)
        if key == "pk":
            return self._row(name).pk
        plain = {"slug": rally.slug, "number": 1, "code": "1A", "hand": 1, "sheet": "all", "name": "roster"}
        if key == "file":
            return "organizer.md"
        if key == "digest":
            return (Picture if name == "picture" else Sponsor).objects.filter(rally=rally).first().digest
        if key == "colour":
            return "f77f1b"
        return {**plain, "seat_id": self.seat.pk, "uidb64": self._reset_link()[2]}[key]

    def _token(self, name):
        if name.startswith("casino_"):
            return (
                self.table if name in ("casino_join", "casino_screen", "casino_help") else self.seat
            ).token
        return {
            "first_run": Installation.get().setup_token,
            "first_restore": Installation.get().setup_token,
            "join": self.invitation.token,
            "desk_pass": self.desk_pass.token,
            "reset_password": self._reset_link()[3],
            "registered": self.registration.token,
            "cancel_registration": self.registration.token,
            "check_sheet": self.monitor.held.token,
            "ticket": ticket_token(self.rally, "1A"),
            "sign_by_phone": signing_token(self.rally, 3),
            "scan_stop": self.rally.checkpoints.last().poster_token,
        }[name]

    def _row(self, name):
        rally = self.rally
        if name.startswith("casino_"):
            return self.table
        rows = {
            "let_play": rally.cars.first().people.all(),
            "split_player": rally.cars.first().people.all(),
            "remove_passenger": rally.cars.first().people.all(),
            "mark_minor": rally.cars.first().people.all(),
            "take_back_signature": rally.cars.first().people.filter(is_driver=True),
            "announcement": rally.announcements.order_by("id"),
            "letter": rally.letters.all(),
            "item": rally.items.filter(kind="thing"),
            "pay_raffle": rally.items.all(),
            "take_back_raffle": rally.payments.filter(kind="raffle"),
            "paid_ahead": rally.payments.exclude(batch=None),
            "prize": rally.prizes.all(),
            "member": rally.members.filter(role=Role.DESK),
            "pass": rally.passes.all(),
            "invitation": rally.invitations.all(),
            "phone": Device.objects.all(),
            "decision": rally.decisions.all(),
            "draw": rally.draws.filter(state="held"),
            "visit": rally.draws.filter(state="held"),
            "lot": rally.prizes.all(),  # no lot was drawn, and the page then leads back
        }
        return next(found.last() for word, found in rows.items() if word in name)

    def _reset_link(self):
        return password_reset_path(self.members["desk"].user).split("/")
