from rally.roster import views
from rally.web.guards import organizer_page

urlpatterns = [organizer_page("roster/import/", views.import_roster)]
