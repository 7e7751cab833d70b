from django.urls import path

from finish import api
from finish.views import (
    desk,
    home,
    leaderboard,
    lots,
    poster,
    result,
    review,
    screen,
    ticket,
    tie_break,
    visits,
)
from rally.web.guards import organizer_page, public_page

for_anyone = [
    public_page("results/", leaderboard.results),
    public_page("results/check-sheet.csv", leaderboard.results_sheet),
    public_page("results/rules.json", leaderboard.results_rules),
    public_page("ticket/", ticket.find_ticket),
]

by_secret_link = [
    path("r/<slug:slug>/ticket/<slug:token>/", ticket.ticket, name="ticket"),
    public_page("stop/<slug:token>/", poster.scan_stop),
]

for_dealers = [
    path("api/v1/back", api.back, name="api_back"),
    path("api/v1/tokens", api.tokens, name="api_tokens"),
]

for_organizers = [
    organizer_page("", home.home),
    organizer_page("stage/", home.change_stage),
    organizer_page("leaderboard/", leaderboard.leaderboard),
    organizer_page("finish/", desk.finish_desk),
    organizer_page("finish/cars/<int:number>/", desk.mark_car),
    organizer_page("finish/cars/<int:number>/tokens/", desk.count_full_sets),
    organizer_page("players/<slug:code>/stamps/<int:hand>/", desk.count_stamp),
    organizer_page("players/<slug:code>/tokens/<int:hand>/", desk.count_tokens),
    organizer_page("players/<slug:code>/", review.player),
    organizer_page("players/<slug:code>/absent/", desk.mark_absent),
    organizer_page("players/<slug:code>/wait/", desk.wait_for_cards),
    organizer_page("players/<slug:code>/deal/", desk.deal_missing),
    organizer_page("players/<slug:code>/extra/<int:hand>/", desk.sell_extra_card),
    organizer_page("players/<slug:code>/extra/<int:hand>/cancel/", desk.cancel_extra_card),
    organizer_page("players/<slug:code>/prize/", result.pay_prize, settles_prizes=True),
    organizer_page("players/<slug:code>/prize/take-back/", result.take_back_prize, settles_prizes=True),
    organizer_page("review/", review.review),
    organizer_page("review/count/", review.count_clear_draws),
    organizer_page("review/decisions/<int:pk>/undo/", review.undo_decision),
    organizer_page("cards/<int:pk>/count/", review.count_draw),
    organizer_page("cards/<int:pk>/dismiss/", review.dismiss_draw),
    organizer_page("cards/<int:pk>/mend/", review.mend_draw),
    organizer_page("cards/<int:pk>/strike/", review.strike_draw),
    organizer_page("cards/<int:pk>/visit/count/", visits.count_visit),
    organizer_page("cards/<int:pk>/visit/dismiss/", visits.dismiss_visit),
    organizer_page("cards/<int:pk>/visit/move/", visits.move_visit),
    organizer_page("review/late/<int:number>/count/", visits.count_late),
    organizer_page("review/late/<int:number>/dismiss/", visits.dismiss_late),
    organizer_page("ready/", tie_break.ready),
    organizer_page("ready/go/", tie_break.go_ahead),
    organizer_page("tie-break/", tie_break.tie_break),
    organizer_page("tie-break/<int:number>/deal/", tie_break.deal_tie_break, settles_prizes=True),
    organizer_page("lots/", lots.lots),
    organizer_page("awards/<int:number>/", lots.give_award, settles_prizes=True),
    organizer_page("lots/draw/", lots.draw_lot, settles_prizes=True),
    organizer_page("lots/hat/", lots.lot_from_a_hat, settles_prizes=True),
    organizer_page("lots/<int:pk>/undo/", lots.undo_lot),
    organizer_page("result/", result.result),
    organizer_page("result/publish/", result.publish, settles_prizes=True),
    organizer_page("screen/", screen.big_screen),
]

urlpatterns = [*for_anyone, *by_secret_link, *for_dealers, *for_organizers]
