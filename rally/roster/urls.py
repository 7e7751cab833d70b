from rally.guards import organizer_page
from rally.roster import views

urlpatterns = [organizer_page("roster/import/", views.import_roster)]
