from rally.registration import organizer, public
from rally.web.guards import organizer_page, public_page

for_anyone = [
    public_page("register/", public.register),
    public_page("register/fee/", public.registration_fee),
]

by_secret_link = [
    public_page("registered/<slug:token>/", public.registered),
    public_page("registered/<slug:token>/cancel/", public.cancel_registration),
]

for_organizers = [
    organizer_page("registration/", organizer.registration),
    organizer_page("registration/open/", organizer.open_registration),
    organizer_page("registration/withdraw/", organizer.turn_away),
]

urlpatterns = [*for_anyone, *by_secret_link, *for_organizers]
