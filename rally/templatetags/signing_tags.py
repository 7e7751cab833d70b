from django import template

from rally.signing.links import signing_path
from rally.signing.signatures import what_is_signed

register = template.Library()
register.simple_tag(signing_path)
register.simple_tag(what_is_signed)
