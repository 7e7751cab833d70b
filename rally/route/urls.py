from rally.route import organizer_views, public_views
from rally.web.guards import organizer_page, public_page

for_anyone = [
    public_page("", public_views.front_page),
    public_page("route/", public_views.route),
    public_page("route/map/", public_views.large_map),
    public_page("route.gpx", public_views.route_gpx),
    public_page("pictures/<slug:digest>/", public_views.picture),
]

for_organizers = [
    organizer_page("route/", organizer_views.edit_route),
    organizer_page("route/stops/", organizer_views.place_stops),
    organizer_page("route/gpx/remove/", organizer_views.remove_gpx),
    organizer_page("logo/", organizer_views.edit_logo),
    organizer_page("pictures/remove/", organizer_views.remove_picture),
]

urlpatterns = [*for_anyone, *for_organizers]
