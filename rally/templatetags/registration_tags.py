from django import template

from rally.registration.registering import intake_of

register = template.Library()
register.simple_tag(intake_of, name="registration_intake")
