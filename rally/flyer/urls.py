from rally.flyer import organizer_views, public_views
from rally.web.guards import organizer_page, public_page

for_anyone = [
    public_page("calendar.ics", public_views.calendar),
    public_page("colours/<slug:colour>.css", public_views.colour_sheet),
    public_page("preview.jpg", public_views.preview_picture),
    public_page("sponsors/<slug:digest>/", public_views.sponsor_logo),
]

for_organizers = [organizer_page("flyer/", organizer_views.edit_flyer)]

urlpatterns = [*for_anyone, *for_organizers]
