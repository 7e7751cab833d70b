from django import template

from rally.mail.account import mail_account
from rally.mail.announcing import announcements_of
from rally.models import Car, Letter

register = template.Library()
register.simple_tag(announcements_of)


@register.simple_tag
def can_email() -> bool:
    return bool(mail_account())


@register.simple_tag
def confirmation_of(car: Car) -> Letter | None:
    return car.letters.last()
