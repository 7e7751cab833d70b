from django.urls import path

from casino.guards import croupier_page, seat_page, table_page
from casino.views import croupier, room, seat, tables

for_organizers = [path("casino/", tables.tables, name="casino_tables")]

for_the_croupier = [
    croupier_page("", croupier.console, "casino_croupier"),
    croupier_page("deal/", croupier.deal, "casino_croupier_deal"),
    croupier_page("card/", croupier.enter_card, "casino_enter_card"),
    croupier_page("card/take-back/", croupier.take_back_card, "casino_take_back_card"),
    croupier_page("reopen-betting/", croupier.reopen_betting, "casino_reopen_betting"),
    croupier_page("coup/", croupier.confirm_void, "casino_confirm_void"),
    croupier_page("coup/void/", croupier.void, "casino_void"),
    croupier_page("shoe/end/", croupier.end_shoe, "casino_end_shoe"),
    croupier_page("shoe/new/", croupier.new_shoe, "casino_new_shoe"),
    croupier_page("close/", croupier.close, "casino_close"),
    croupier_page("reopen/", croupier.reopen, "casino_reopen"),
    croupier_page("seats/<int:seat_id>/", croupier.seat_details, "casino_seat_details"),
    croupier_page("seats/<int:seat_id>/free/", croupier.free_seat, "casino_free_seat"),
    croupier_page("seats/<int:seat_id>/give-back/", croupier.give_seat_back, "casino_give_seat_back"),
    croupier_page("seats/<int:seat_id>/lend/", croupier.lend, "casino_lend"),
]

by_the_tables_link = [
    table_page("", room.join, "casino_join"),
    table_page("screen/", room.screen, "casino_screen"),
    table_page("help/", room.how_to_play, "casino_help"),
]

by_a_seats_link = [
    seat_page("", seat.phone, "casino_seat"),
    seat_page("bet/", seat.bet, "casino_bet"),
    seat_page("bet/take-back/", seat.take_back, "casino_take_back_bet"),
    seat_page("pay/", seat.pay, "casino_pay"),
    seat_page("deal/", seat.deal, "casino_deal"),
    seat_page("leave/", seat.leave, "casino_leave"),
    seat_page("sit-down/", seat.sit_down, "casino_sit_down"),
]

urlpatterns = [*for_organizers, *for_the_croupier, *by_the_tables_link, *by_a_seats_link]
