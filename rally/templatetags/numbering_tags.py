from django import template

from rally.numbering import what_became_of

register = template.Library()
register.simple_tag(what_became_of)
