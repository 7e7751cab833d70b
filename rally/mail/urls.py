from django.urls import path

from rally.mail import organizer_views, owner_views, personal_views
from rally.web import guards
from rally.web.guards import organizer_page, owners_page, public_page

for_anyone = [
    public_page("lost-ticket/", personal_views.lost_ticket),
    path("forgotten/", personal_views.forgotten_password, name="forgotten_password"),
]

for_accounts = [path("my-address/", guards.for_accounts(personal_views.own_address), name="own_address")]

for_organizers = [
    organizer_page("announcements/", organizer_views.announcements),
    organizer_page("announcements/<int:pk>/down/", organizer_views.take_down_announcement),
    organizer_page("letters/confirm/", organizer_views.email_confirmations),
    organizer_page("letters/again/", organizer_views.try_letters_again),
    organizer_page("letters/<int:pk>/drop/", organizer_views.drop_letter),
    organizer_page("letters/<int:pk>/address/", organizer_views.readdress_letter),
]

for_the_owner = [
    owners_page("email/", owner_views.mail_settings),
    owners_page("email/test/", owner_views.test_mail),
    owners_page("email/test/result/", owner_views.mail_test_result),
    owners_page("email/remove/", owner_views.remove_mail_account),
]

urlpatterns = [*for_anyone, *for_accounts, *for_organizers, *for_the_owner]
