"""Every button that posts, as `route: label`, and how to come to press it."""

from typing import NamedTuple

from tests.factories import PASSWORD
from tests.forms import scenes as s
from tests.rally.route import files


class Press(NamedTuple):
    on: object = None  # the page, if not the route's own: a route's name, an address, or a function for one
    typed: object = {}  # or a function of the busy rally for it
    after: tuple = ()  # scenes, and other buttons. With `on=ANSWER`, the page is the last one's answer
    by: str = "owner"  # or "stranger", or "player" for a browser that has opened ticket 3A
    stores: bool = True
    asks: bool = False  # it would change the result, so it is the confirmation that is sent twice
    suggests: bool = False  # its boxes start with a suggestion, not with something stored


ANSWER = object()
CONFIRM = "*: Make the change"
WHY = {"reason": "Asked to"}
NEW_PASSWORD = {"new_password1": "a longer drive", "new_password2": "a longer drive"}
ACCOUNT = {"first_name": "Zed", "username": "zed", "password1": PASSWORD, "password2": PASSWORD}
REASONS = "We have waited long enough|The monitors say every card is in|It will be settled afterwards"
DRIVER = {"name_0": "Eve Ash", "typed_name": "Eve Ash"}
NAMESAKE = {"name_0": "Ann Lee", "typed_name": "Ann Lee"}
ROSTER = {"file": b"Name,Hands\nEve Ash,2\n"}
CORRECTED = {"file": b"Name,Hands,Paid\nEve Ash,3,5\n"}
PRICED = {"file": b"Name,Price\nEve Ash,3\n"}
SHEET = {"file": b"Code,Player,Hand,Checkpoint 1,Checkpoint 2\n3A,Cy Park,1,K,4\n"}
DIRECTIONS = {"directions": "Left\r\nRight"}
PICTURE = {"picture": files.plain_picture(size=(30, 20))}

_ACCOUNTS = {
    "first_run: Make my account": Press(typed=ACCOUNT, after=[s.unclaimed], by="stranger"),
    "join: Join the team": Press(typed=ACCOUNT, by="stranger"),
    "login: Log in": Press(typed={"username": "olive", "password": PASSWORD}, by="stranger", stores=False),
    "logout: Log out": Press("rallies", stores=False),
    "accounts: Make a link": Press(stores=False),
    "reset_password: Save the password": Press(typed=NEW_PASSWORD, by="stranger"),
    "change_password: Save the password": Press(typed={"old_password": PASSWORD, **NEW_PASSWORD}),
    "new_rally: Make the rally": Press(typed={"name": "Spring Run", "date": "2027-04-04"}),
    "try_demo: Try a demo rally": Press("rallies"),
    "snapshots: Delete the ticked snapshots": Press(
        typed={"names": s.SNAPSHOT, "sure": "on"}, after=[s.a_snapshot], stores=False
    ),
    "casino_tables: Open the table": Press(suggests=True),
    "casino_join: Take a seat": Press(typed={"name": "Zed"}, by="stranger"),
}

# These change no row. `tests/cardrally` has what they do change, and a restore that is sent twice.
_FROM_AFAR = Press(typed={"sure": "on"}, stores=False)
_NO_BACKUP = {"file": b"Name,Hands"}
_COMPUTER = {
    "let_phones_in: Let phones in": Press("this_computer", stores=False),
    "shut_phones_out: Shut phones out": _FROM_AFAR,
    "choose_address: Use this one*": Press("this_computer", after=[s.two_networks], stores=False),
    "public_address: Use this address": Press(typed={"address": "rally.test", "sure": "on"}, stores=False),
    "drop_public_address: Stop using it": _FROM_AFAR,
    "settle_port: Go back to *|Stay on *": Press("this_computer", after=[s.a_lost_port], stores=False),
    "stop_server: Stop Card Rally": _FROM_AFAR,
    "restore_backup: See what is in it": Press(typed=_NO_BACKUP, stores=False),
    "first_restore: See what is in it": Press(None, _NO_BACKUP, [s.unclaimed], "stranger", stores=False),
}

_MAIL, _AN_ADDRESS = [s.a_mail_account], {"email": "ann@home.test"}
_EMAIL = {
    "mail_settings: Save the account": Press(typed={"port": "2525"}, after=_MAIL),
    "remove_mail_account: Remove the account": Press("mail_settings", after=_MAIL),
    "test_mail: Send a test": Press("mail_settings", after=_MAIL, suggests=True),
    "own_address: Save": Press(typed={"email": "olive@home.test", "password": PASSWORD}),
    "forgotten_password: Email me a link": Press(None, _AN_ADDRESS, _MAIL, "stranger"),
    "lost_ticket: Email my tickets": Press(None, _AN_ADDRESS, _MAIL, "stranger"),
    "announcements: Announce it": Press(typed={"text": "Rain date"}, after=_MAIL),
    "take_down_announcement: Take it down": Press("announcements"),
    "email_confirmations: Email the confirmations": Press(
        "announcements", after=[*_MAIL, s.an_imported_address]
    ),
    "try_letters_again: Try them all again": Press("announcements", after=_MAIL),
    "drop_letter: Don’t send it": Press("announcements"),
    "readdress_letter: Save and send": Press(typed=_AN_ADDRESS, suggests=True),
}

_SET_UP = {
    "details: Save": Press(typed={"club": "Hill Club"}),
    "prices: Save": Press(typed={"first_hand": "4", "applies": "all"}),
    "house_rules: Save": Press(typed={"max_hands": "6"}),
    "checkpoint_details: Save": Press(typed={"place": "The mill"}),
    "edit_prize: Save": Press(typed={"amount": "12"}),
    "edit_prize: Save (a new one)": Press("/run/{}/prizes/new/", {"amount": "5"}, suggests=True),
    "edit_prize: Save (a door prize)": Press(
        "/run/{}/prizes/new/", {"kind": "door", "goods": "Wine"}, suggests=True
    ),
    "prizes: Save": Press(typed={"new1-for": "door", "new1-goods": "Wine"}),
    "new_pass: Make the pass": Press(typed={"name": "Zed"}),
    "revoke_pass: Revoke": Press("team"),
    "revoke_pass: Restore": Press("team", after=["revoke_pass: Revoke"]),
    "pass_plays_as: Save": Press(typed={"player": "1a"}),
    "member_plays_as: Save": Press(typed={"player": "1a"}),
    "invite: Make the link": Press(typed={"job": "desk"}),
    "cancel_invitation: Cancel": Press("team"),
    "remove_member: Remove": Press("team", after=["remove_member: Remove *"]),
    "remove_member: Remove *": Press(s.removing_an_organizer),
    "edit_route: Save the route": Press(
        typed={**DIRECTIONS, **PICTURE, "gpx": files.gpx(files.route((44, -72), (45, -72)))}
    ),
    "edit_route: See it as players do|Mark the checkpoints|Remove the route file": Press(typed=DIRECTIONS),
    "edit_route: Put the route file back": Press(after=["edit_route: Remove the route file"]),
    "edit_route: Remove the picture": Press(after=[s.a_map_picture]),
    "edit_route: Put the last picture back": Press(after=["edit_route: Remove the picture"]),
    "place_stops: Save the places": Press(typed={"ticked": "44.15000, -72.00000"}),
    "edit_flyer: Save the flyer": Press(
        typed={
            "description": "Come",
            "photo": PICTURE["picture"],
            "new1-name": "Ace",
            "new1-logo": PICTURE["picture"],
        }
    ),
    "tick_posters: They are printed": Press("/run/{}/print/stop-posters/"),
    "tick_posters: Not printed after all": Press(
        "/run/{}/print/stop-posters/", after=["tick_posters: They are printed"]
    ),
    "edit_logo: Upload the logo": Press(typed=PICTURE),
    "remove_picture: Remove the picture": Press("edit_logo"),
    "remove_picture: Put the last picture back": Press(
        "edit_logo", after=["remove_picture: Remove the picture"]
    ),
    "registration: Save": Press(typed={"cap": "30"}),
    "open_registration: Close registration": Press("registration"),
    "open_registration: Open registration": Press(
        "registration", after=["open_registration: Close registration"]
    ),
    "turn_away: Withdraw the ticked cars": Press("registration", {"car": "4"}),
    "register: Register the car": Press(typed=DRIVER, by="stranger"),
    "register: Register the car (a namesake)": Press(typed=NAMESAKE, by="stranger", stores=False),
    "register: Register this car": Press(
        ANSWER,
        {"someone_else": "Ann Lee"},
        ["register: Register the car (a namesake)"],
        "stranger",
        suggests=True,
    ),
    "cancel_registration: Cancel this registration": Press("registered", by="stranger"),
    "import_roster: Show the preview": Press(typed=ROSTER, stores=False),
    "import_roster: Import them": Press(ANSWER, ROSTER, ["import_roster: Show the preview"]),
    "import_roster: Leave them out": Press(ANSWER, ROSTER, ["import_roster: Show the preview"], stores=False),
    "import_roster: Show the preview (corrected)": Press(
        typed=CORRECTED, after=["import_roster: Import them"], stores=False
    ),
    "import_roster: Apply what is ticked": Press(
        ANSWER, CORRECTED, ["import_roster: Show the preview (corrected)"]
    ),
    "import_roster: Show the preview (in doubt)": Press(typed=PRICED, stores=False),
    "import_roster: Choose this": Press(
        ANSWER, PRICED, ["import_roster: Show the preview (in doubt)"], stores=False
    ),
    "printing: Keep that many spare": Press(),
}

_LATE = [s.a_latecomer]
_DESK = {
    "sign_in: Sign the car in": Press(typed=DRIVER),
    "car_details: Save": Press(typed={"description": "Red MGB"}),
    "sign: Save the signature": Press("/desk/{}/cars/3/sign/", {"typed_name": "Cy Park"}),
    "sign: Signed on paper": Press("/desk/{}/cars/3/"),
    "sign_by_phone: Agree and sign": Press(typed={"typed_name": "Cy Park"}, by="stranger"),
    "mark_minor: Mark as under 18": Press("/desk/{}/cars/3/", after=[s.everyone_signs]),
    "mark_minor: Mark as an adult": Press("/desk/{}/cars/3/", after=["mark_minor: Mark as under 18"]),
    "take_back_signature: Take it back": Press(typed=WHY),
    "car: Take * cash*|Card|Transfer|Waived|Pays later": Press("/desk/{}/cars/4/"),
    "car: Check in": Press("/desk/{}/cars/5/", after=["undo_check_in: It isn’t here"]),
    "car: Hand over *": Press("/desk/{}/cars/2/"),
    "undo_welcome: Undo": Press("/desk/{}/cars/4/", after=["car: Card"]),
    "pay: Save": Press("/desk/{}/cars/3/pay/", {"amount": "1"}, suggests=True),
    "refund: Give the refund": Press(typed={"amount": "1"}, suggests=True),
    "money: Save the float": Press(typed={"amount": "50"}),
    "undo_check_in: It isn’t here": Press("/desk/{}/cars/5/check-in/undo/", after=_LATE),
    "send_off: It has left": Press("/desk/{}/cars/5/", after=_LATE),
    "renumber_car: Change the number": Press("/desk/{}/cars/3/number/", {"number": "30"}),
    "add_passenger: Save": Press(typed={"name": "Zed", **WHY}),
    "let_play: Save": Press(s.about("Hal", "let_play"), after=_LATE),
    "split_player: Split them": Press(s.about("Gus", "split_player"), {"plays": "1"}, _LATE),
    "remove_passenger: Remove them": Press(s.about("Fay", "remove_passenger"), after=_LATE),
    "join_driver: Let them share": Press("/desk/{}/players/5B/share/", after=_LATE),
    "stop_playing: They don’t play": Press("/desk/{}/players/5B/stop/", after=_LATE),
    "change_hands: Save": Press(typed={"hands": "4", **WHY}),
    "change_member: Tick them": Press(typed=WHY, after=[s.a_members_price]),
    "change_member: Untick them": Press("change_member?untick", WHY, ["change_member: Tick them"]),
    "withdraw: Withdraw them": Press(typed=WHY),
    "withdraw: Withdraw them (a whole car)": Press("/desk/{}/cars/3/withdraw/"),
    "withdraw: Reinstate them": Press("withdraw?reinstate", WHY, ["withdraw: Withdraw them"]),
}

_CAR_2, _PAID_AHEAD = "/desk/{}/cars/2/", {"car": "4 400"}
_MONEY = {
    "edit_item: Save": Press(s.the_shirt, {"name": "Jacket"}),
    "edit_item: Save (a new one)": Press(
        "/run/{}/items/new/", {"name": "Lunch", "price": "5"}, suggests=True
    ),
    "remove_item: Remove": Press("items", after=["cancel_sale: Cancel the sale"]),
    "pay_raffle: Pay *": Press(typed={"winner": "Vi"}),
    "take_back_raffle: Undo": Press("items"),
    "sell: Sell": Press("/desk/{}/sell/", s.a_shirt),
    "sell: Sell (to a car)": Press("/desk/{}/cars/1/sell/", s.a_shirt),
    "hand_over: Hand over": Press(_CAR_2),
    "hand_over: All handed over": Press("finish_desk?car=2"),
    "hand_over: Not yet": Press("/desk/{}/sell/"),
    "cancel_sale: Cancel the sale": Press(_CAR_2),
    "cancel_sale: Cancel the sale (a visitor’s)": Press("/desk/{}/sell/"),
    "change_sizes: Save": Press("/desk/{}/cars/2/sizes/", s.a_larger_shirt),
    "waive: Save": Press(typed={"waived": "hands-A"}),
    "keep_as_donation: Keep it as a donation": Press(_CAR_2, after=["cancel_sale: Cancel the sale"]),
    "change_early: Save": Press(after=[s.the_early_price_has_ended]),
    "mark_paid: Paid by transfer|Paid by card|Paid by cash": Press("paid_ahead", _PAID_AHEAD),
    "give_early_price: Give them the early price": Press(
        "paid_ahead", _PAID_AHEAD, [s.the_early_price_has_ended]
    ),
    "undo_paid_ahead: Undo": Press("paid_ahead"),
}
_ROAD = {
    "change_stage: Open the finish desk|Go back a stage": Press("home"),
    "change_stage: Start the rally": Press("home", after=["change_stage: Go back a stage"]),
    "change_stage: Ready to finish?": Press("/run/quiet/", after=[s.a_quiet_rally("4 5")]),
    "change_stage: Hide the result again": Press("home", after=[s.published]),
    "close_checkpoint: Close it": Press("checkpoints"),
    "close_checkpoint: Reopen": Press("checkpoints", after=["close_checkpoint: Close it"]),
    "close_checkpoint: All its cards are in": Press(
        "checkpoints", after=[s.a_manned_checkpoint_with_no_phone]
    ),
    "close_checkpoint: That is the whole sheet": Press("paper_grid"),
    "close_phone: It has no more cards": Press("checkpoints"),
    "close_phone: Reopen": Press("checkpoints", after=["close_phone: It has no more cards"]),
    "paper_line: Enter": Press("paper_grid", {"line": "3a k"}),
    "upload_sheet: ": Press(typed=SHEET, stores=False),
    "upload_sheet: Take the cards in": Press(ANSWER, SHEET, ["upload_sheet: "]),
    "upload_sheet: Leave them out": Press(ANSWER, SHEET, ["upload_sheet: "], stores=False),
    "handover: Take the cards in": Press(typed=lambda busy: {"text": s.handed_over(busy)}),
    "find_ticket: See my hands": Press(typed=s.a_short_code, by="stranger", stores=False),
    "find_ticket: Use this ticket": Press("scan_stop", s.a_short_code, by="stranger", stores=False),
    "scan_stop: Deal my cards": Press(after=[s.car_3_has_left], by="player"),
    "count_draw: Count it": Press("review"),
    "dismiss_draw: Dismiss it": Press("review"),
    "undo_decision: Undo": Press("review"),
    "count_clear_draws: Count all of those": Press("review", after=[s.a_card_before_its_hand]),
    "count_visit: Count them": Press("review", after=[s.a_held_visit]),
    "dismiss_visit: Dismiss them": Press("review", after=[s.a_held_visit]),
    "count_late: Count them all": Press("review", after=[s.late_cards], asks=True),
    "dismiss_late: Dismiss them all": Press("review", after=[s.late_cards]),
    "move_visit: Move them": Press(s.a_card_of("9A", "move_visit", "?to=3")),
    "move_visit: Swap them": Press(s.a_card_of("2A", "move_visit", "?to=1&swap=1"), WHY),
    "mend_draw: Save": Press(s.a_card_of("1A", "mend_draw"), {"card": "2", **WHY}, suggests=True),
    "strike_draw: Strike it": Press(s.a_card_of("1A", "strike_draw"), WHY),
}

_AT_THE_DESK = "finish_desk?car=2"
_LOTS = [s.a_door_prize, s.played_off]
_FINISH = {
    "mark_car: It’s back|Not coming back": Press("finish_desk"),
    "mark_car: Undo": Press("finish_desk?car=1", after=["mark_car: It’s back"]),
    "mark_car: It was in time": Press("finish_desk?car=1", after=[s.past_the_cut_off, "mark_car: It’s back"]),
    "mark_car: It was late": Press("finish_desk?car=1", after=["mark_car: It was in time"]),
    "mark_absent: Mark as gone home": Press(_AT_THE_DESK),
    "mark_absent: Mark as here": Press(_AT_THE_DESK, after=["mark_absent: Mark as gone home"]),
    "deal_missing: Let the computer deal": Press(_AT_THE_DESK),
    "wait_for_cards: Let them draw after all": Press(_AT_THE_DESK, after=[s.gone_ahead]),
    "sell_extra_card: Sell the card": Press(
        "/run/poker/players/1A/extra/1/", {"swapped": "5"}, [s.a_poker_run]
    ),
    "cancel_extra_card: Cancel the extra card": Press(
        "/run/poker/finish/?car=1", after=["sell_extra_card: Sell the card"]
    ),
    f"go_ahead: Go ahead|{REASONS}": Press("ready", WHY),
    "go_ahead: Start the tie-break": Press("/run/quiet/ready/", after=[s.a_quiet_rally("4 5", "K 9")]),
    "deal_tie_break: Let the computer deal for everyone|Computer deals": Press(
        "tie_break", after=[s.gone_ahead]
    ),
    "draw_lot: Let the computer draw": Press("tie_break", after=_LOTS),
    "lot_from_a_hat: Save": Press("lot_from_a_hat?title=Door prize 1", {"winner": "2B"}, _LOTS),
    "undo_lot: Undo the lot": Press(s.undoing_the_lot, WHY, ["draw_lot: Let the computer draw"], asks=True),
    "give_award: Save": Press(typed={"winner": "2"}, after=[s.an_award]),
    "count_full_sets: Every hand has a full set": Press("/run/ride/finish/?car=1", after=[s.a_token_ride]),
    "count_tokens: 1|2": Press("/run/ride/finish/?car=1", after=[s.a_token_ride]),
    "count_stamp: 1|2": Press("/run/ride/finish/?car=1", after=[s.a_stamp_ride]),
    "deal_missing: Let the computer roll": Press("/run/ride/finish/?car=1", after=["count_tokens: 2"]),
    "count_tokens: 0": Press("/run/ride/finish/?car=1", after=["count_tokens: 2"]),
    f"publish: Publish|{REASONS}": Press("result", WHY, [s.played_off]),
    "publish: Publish the result": Press("/run/quiet/result/", after=[s.a_quiet_rally("4 5")]),
    "pay_prize: Pay * in cash|By transfer": Press("result", after=[s.published]),
    "pay_prize: Hand it over": Press("result", after=[s.first_prize_is_a_cup, s.published]),
    "take_back_prize: Undo": Press("result", after=["pay_prize: By transfer"]),
    "take_back_prize: I have it back": Press(
        "result", after=[s.published, s.first_prize_lowered_after_it_was_paid]
    ),
    "edit_prize: Save (once published)": Press(typed={"amount": "12"}, after=[s.published], asks=True),
}

_RECORDS = {
    "copy_rally: Make the copy": Press(suggests=True),
    "mark_trial: Mark it as a trial": Press("put_away"),
    "mark_trial: It is a real rally": Press("put_away", after=["mark_trial: Mark it as a trial"]),
    "archive_rally: Archive it": Press("put_away"),
    "archive_rally: Bring it back": Press("put_away", after=["archive_rally: Archive it"]),
    "delete_rally: Delete it for good": Press(
        typed={"name": "Sunday rally"}, after=["mark_trial: Mark it as a trial"]
    ),
    "erase_details: Erase them for good": Press(typed={"sure": "on"}, after=[s.published]),
}

# A bar parts labels that are pressed alike, a star stands for any text, and brackets tell cases apart.
PRESSES = {
    f"{route}: {label}": press
    for key, press in (
        _ACCOUNTS | _COMPUTER | _EMAIL | _SET_UP | _DESK | _MONEY | _ROAD | _FINISH | _RECORDS
    ).items()
    for route, labels in [key.split(": ")]
    for label in labels.split("|")
}

# The routes that no button leads to. A post to one of these stores nothing.
ONLY_READ = """healthz rallies front_page rules enter route large_map route_gpx picture registration_fee
    results results_sheet results_rules check_sheet sheet_worker desk_pass registered ticket casino_screen
    casino_help casino_seat casino_croupier casino_confirm_void casino_seat_details api_sheet
    download_backup running_fee cars arrival set_up team show_pass log checkpoints paper_grid home
    leaderboard finish_desk player review ready tie_break result big_screen print_sheet records treasurer
    newsletter put_away download items paid_ahead running_change running_total this_computer phone_tick
    lots restarted try_phone help help_page calendar colour_sheet preview_picture sponsor_logo
    mail_test_result"""

# Posted by programs, or opened by a link. Each has a test of its own in `test_sent_twice`.
WITHOUT_A_PAGE = "api_draws api_close api_back api_tokens check_in open_sheet remove_gpx remove_prize"
