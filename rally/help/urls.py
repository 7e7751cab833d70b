from django.urls import path

from rally.help.views import help_page

# For anyone: the manual holds nothing of a rally's.
urlpatterns = [path("help/", help_page, name="help"), path("help/<path:file>", help_page, name="help_page")]
