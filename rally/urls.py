from django.contrib.auth import views as auth
from django.urls import path

from rally.accounts import LOGIN_BACKEND
from rally.forms.team import LoginForm
from rally.views import (
    accounts,
    amendments,
    arrivals,
    desk,
    log,
    money,
    paid_ahead,
    public,
    rallies,
    setup,
    slips,
    team,
)
from rally.web.guards import View, desk_page, organizer_page, public_page
from rally.web.retired import following_the_car

_log_in = auth.LoginView.as_view(template_name="rally/accounts/login.html", authentication_form=LoginForm)
_reset = auth.PasswordResetConfirmView.as_view(
    template_name="rally/accounts/new_password.html",
    post_reset_login=True,
    post_reset_login_backend=LOGIN_BACKEND,
    success_url="/",
)
_change = auth.PasswordChangeView.as_view(template_name="rally/accounts/new_password.html", success_url="/")

for_anyone = [
    path("", rallies.rallies, name="rallies"),
    path("login/", _log_in, name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    public_page("rules/", public.rules),
    public_page("enter/", rallies.enter),
]

by_secret_link = [
    path("setup/<str:token>/", accounts.first_run, name="first_run"),
    path("join/<slug:token>/", accounts.join, name="join"),
    path("desk-pass/<slug:token>/", accounts.desk_pass, name="desk_pass"),
    path("reset/<uidb64>/<token>/", _reset, name="reset_password"),
]

for_accounts = [
    path("new/", rallies.new_rally, name="new_rally"),
    path("password/", _change, name="change_password"),
    path("accounts/", accounts.accounts, name="accounts"),
]

_about_one_car: list[tuple[str, View]] = [
    ("cars/<int:number>/", arrivals.car),
    ("cars/<int:number>/undo/", arrivals.undo_welcome),
    ("cars/<int:number>/details/", amendments.car_details),
    ("cars/<int:number>/check-in/", amendments.check_in),
    ("cars/<int:number>/check-in/undo/", slips.undo_check_in),
    ("cars/<int:number>/number/", slips.renumber_car),
    ("cars/<int:number>/send-off/", amendments.send_off),
    ("cars/<int:number>/passenger/", amendments.add_passenger),
    ("cars/<int:number>/people/<int:pk>/", amendments.let_play),
    ("cars/<int:number>/people/<int:pk>/split/", slips.split_player),
    ("cars/<int:number>/people/<int:pk>/remove/", slips.remove_passenger),
    ("cars/<int:number>/withdraw/", amendments.withdraw),
    ("cars/<int:number>/withdraw/<slug:code>/", amendments.withdraw),
    ("cars/<int:number>/pay/", money.pay),
    ("cars/<int:number>/refund/", money.refund),
    ("cars/<int:number>/waive/", money.waive),
    ("cars/<int:number>/donate/", money.keep_as_donation),
    ("cars/<int:number>/early/", slips.change_early),
    ("players/<slug:code>/hands/", amendments.change_hands),
    ("players/<slug:code>/member/", slips.change_member),
    ("players/<slug:code>/share/", slips.join_driver),
    ("players/<slug:code>/stop/", slips.stop_playing),
]

for_the_desk = [
    desk_page("", desk.sign_in),
    desk_page("fee/", desk.running_fee),
    desk_page("change/", money.running_change),
    desk_page("cars/", desk.cars),
    desk_page("arrival/<int:number>/", arrivals.arrival, for_others=arrivals.not_at_the_desk),
    *(desk_page(route, following_the_car(view)) for route, view in _about_one_car),
]

for_organizers = [
    organizer_page("setup/", setup.set_up),
    organizer_page("setup/details/", setup.details),
    organizer_page("setup/prices/", setup.prices),
    organizer_page("setup/rules/", setup.house_rules),
    organizer_page("setup/checkpoints/<int:number>/", setup.checkpoint_details),
    organizer_page("prizes/", setup.prizes),
    organizer_page("prizes/new/", setup.edit_prize),
    organizer_page("prizes/<int:pk>/", setup.edit_prize),
    organizer_page("prizes/<int:pk>/remove/", setup.remove_prize),
    organizer_page("team/", team.team),
    organizer_page("team/passes/new/", team.new_pass),
    organizer_page("team/passes/<int:pk>/", team.show_pass),
    organizer_page("team/passes/<int:pk>/revoke/", team.revoke_pass),
    organizer_page("team/passes/<int:pk>/plays/", team.pass_plays_as),
    organizer_page("team/invite/", team.invite),
    organizer_page("team/invitations/<int:pk>/cancel/", team.cancel_invitation),
    organizer_page("team/members/<int:pk>/remove/", team.remove_member),
    organizer_page("team/members/<int:pk>/plays/", team.member_plays_as),
    organizer_page("money/", money.money),
    organizer_page("money/ahead/", paid_ahead.paid_ahead),
    organizer_page("money/ahead/mark/", paid_ahead.mark_paid),
    organizer_page("money/ahead/early/", paid_ahead.give_early_price),
    organizer_page("money/ahead/<int:pk>/undo/", paid_ahead.undo_paid_ahead),
    organizer_page("log/", log.log),
]

urlpatterns = [*for_anyone, *by_secret_link, *for_accounts, *for_the_desk, *for_organizers]
