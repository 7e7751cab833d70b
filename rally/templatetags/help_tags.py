from django import template
from django.urls import reverse

from rally.help import manual
from rally.help.topics import TOPICS

register = template.Library()
register.simple_tag(manual.page, name="manual_page")


@register.simple_tag(takes_context=True)
def help_url(context: template.Context) -> str:
    """This page's part of the manual. An error page gets the contents."""
    found = getattr(context.get("request"), "resolver_match", None)
    return reverse("help") + TOPICS.get(found.url_name if found else "", "")
