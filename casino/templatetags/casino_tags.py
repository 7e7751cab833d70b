"""What the table's templates use: amounts of chips, and buttons that don't reload the page."""

from django import template
from django.urls import reverse

from casino.engine.chips import show_chips

register = template.Library()
register.filter("chips", show_chips)


@register.filter
def amount(hundredths: int) -> str:
    """A win or a loss, for a sentence that says which it is."""
    return show_chips(abs(hundredths))


@register.inclusion_tag("casino/_tap.html", takes_context=True)
def tap(
    context: template.Context,
    label: str,
    name: str,
    *args: object,
    look: str = "outline-primary",
    **fields: object,
) -> dict[str, object]:
    """Posts `fields` to one of the table's views. `look` is a Bootstrap colour."""
    action = reverse(name, args=args)
    return {
        "label": label,
        "action": action,
        "look": look,
        "fields": {**fields, "seen": context["table"].version},
        "id": f"tap{action.replace('/', '-')}",
    }
