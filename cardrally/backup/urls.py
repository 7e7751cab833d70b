from django.urls import path

from cardrally.backup import restore_views, views
from rally.web.guards import organizer_page

for_the_owner = [
    path("backup/", views.download_backup, name="download_backup"),
    path("snapshots/", views.snapshots, name="snapshots"),
    path("restore/", restore_views.restore_backup, name="restore_backup"),
]

by_secret_link = [path("setup/<str:token>/restore/", restore_views.first_restore, name="first_restore")]

for_organizers = [organizer_page("records/erase/", views.erase_details)]

urlpatterns = [*for_the_owner, *by_secret_link, *for_organizers]
