"""Prices, and the club's payment link."""

from urllib.parse import quote

from django import template

from rally.fees import Account
from rally.models import Car, RegistrationSettings
from rally.money import raised_to_show
from rally.web.price_list import items_on_offer, todays_prices
from scoring.money import to_major

register = template.Library()
register.simple_tag(todays_prices)
register.simple_tag(items_on_offer)
register.simple_tag(raised_to_show)


@register.simple_tag
def payment_link(car: Car, account: Account) -> str:
    """The club's, with this car's amount and reference in it. Empty if there is none, or nothing to pay."""
    link = RegistrationSettings.of(car.rally).payment_link if account.due else ""
    values = {"amount": str(to_major(account.due, car.rally.currency)), "reference": quote(str(car))}
    for name, value in values.items():
        for place in (f"{{{name}}}", f"%7B{name}%7D"):  # as typed, or as a browser copies it
            link = link.replace(place, value)
    return link
