from django.urls import path

from cardrally.backup import views
from rally.web.guards import organizer_page

for_the_owner = [
    path("backup/", views.download_backup, name="download_backup"),
    path("snapshots/", views.snapshots, name="snapshots"),
]

for_organizers = [organizer_page("records/erase/", views.erase_details)]

urlpatterns = [*for_the_owner, *for_organizers]
