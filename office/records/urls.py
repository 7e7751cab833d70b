from office.records import views
from rally.web.guards import organizer_page

urlpatterns = [
    organizer_page("records/", views.records),
    organizer_page("records/treasurer/", views.treasurer),
    organizer_page("records/newsletter/", views.newsletter),
    organizer_page("records/download/<slug:name>/", views.download),
    organizer_page("records/copy/", views.copy_rally),
    organizer_page("records/put-away/", views.put_away),
    organizer_page("records/trial/", views.mark_trial),
    organizer_page("records/archive/", views.archive_rally),
    organizer_page("records/delete/", views.delete_rally, settles_prizes=True),
]
