from django.urls import path

from cardrally.backup import views

urlpatterns = [path("backup/", views.download_backup, name="download_backup")]
