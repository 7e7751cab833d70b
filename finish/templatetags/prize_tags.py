from django import template

from scoring.prizes import winning_hand

register = template.Library()
register.filter("winning_hand", winning_hand)
