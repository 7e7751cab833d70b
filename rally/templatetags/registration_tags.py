from django import template

from rally.registration.registering import door_of

register = template.Library()
register.simple_tag(door_of, name="registration_door")
