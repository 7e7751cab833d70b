from django.contrib.auth import views as auth
from django.urls import path

from rally.accounts import LOGIN_BACKEND
from rally.forms.team import LoginForm
from rally.views import accounts, amendments, desk, log, money, public, rallies, setup, team
from rally.web.guards import desk_page, organizer_page, public_page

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

for_the_desk = [
    desk_page("", desk.sign_in),
    desk_page("fee/", desk.running_fee),
    desk_page("cars/", desk.cars),
    desk_page("cars/<int:number>/", desk.car),
    desk_page("cars/<int:number>/details/", amendments.car_details),
    desk_page("cars/<int:number>/sign/", amendments.sign),
    desk_page("cars/<int:number>/check-in/", amendments.check_in),
    desk_page("cars/<int:number>/send-off/", amendments.send_off),
    desk_page("cars/<int:number>/passenger/", amendments.add_passenger),
    desk_page("cars/<int:number>/people/<int:pk>/", amendments.let_play),
    desk_page("cars/<int:number>/withdraw/", amendments.withdraw),
    desk_page("cars/<int:number>/withdraw/<slug:code>/", amendments.withdraw),
    desk_page("cars/<int:number>/pay/", money.pay),
    desk_page("cars/<int:number>/refund/", money.refund),
    desk_page("players/<slug:code>/hands/", amendments.change_hands),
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
    organizer_page("log/", log.log),
]

urlpatterns = [*for_anyone, *by_secret_link, *for_accounts, *for_the_desk, *for_organizers]
