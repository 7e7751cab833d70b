from office.printing import views
from rally.web.guards import organizer_page

urlpatterns = [
    organizer_page("print/", views.printing),
    organizer_page("print/<slug:sheet>/", views.print_sheet),
    organizer_page("posters/printed/", views.tick_posters),
]
