"""A rally's items, and how many of each are left."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Q, Sum

from rally.models import Item, Rally


class Stock:
    def __init__(self, rally: Rally) -> None:
        self.items = {item.pk: item for item in rally.items.filter(removed=False)}
        gone = rally.charges.standing().filter(item__in=self.items).order_by().values_list("item")
        self.gone: Counter[int] = Counter(dict(gone.annotate(Sum("quantity"))))

    def left(self, item: Item) -> int | None:
        return None if item.stock is None else max(item.stock - self.gone[item.pk], 0)

    def take(self, item_id: int | None, quantity: int) -> bool:
        """Counts them as gone, if there are that many."""
        item = self.items.get(item_id or 0)
        if item is None or (item.stock is not None and self.gone[item.pk] + quantity > item.stock):
            return False
        self.gone[item.pk] += quantity
        return True


class SizeOrder(NamedTuple):
    size: str
    wanted: int
    handed_over: int


class ItemOrder(NamedTuple):
    item: Item
    sizes: list[SizeOrder]  # one with no size, if the item has none or nobody chose

    @property
    def wanted(self) -> int:
        return sum(size.wanted for size in self.sizes)


def orders_of(rally: Rally) -> list[ItemOrder]:
    """How many of each thing are sold or included, also to cars that have yet to come."""
    charges = rally.charges.standing().exclude(item=None).order_by("size").values_list("item", "size")
    sums = charges.annotate(
        wanted=Sum("quantity"), had=Sum("quantity", filter=Q(handed_over=True), default=0)
    )
    orders = []
    for item in rally.items.filter(kind=Item.Kind.THING, removed=False):
        sizes = {size: SizeOrder(size, 0, 0) for size in item.sizes}
        sizes |= {size: SizeOrder(size, wanted, had) for pk, size, wanted, had in sums if pk == item.pk}
        orders.append(ItemOrder(item, list(sizes.values()) or [SizeOrder("", 0, 0)]))
    return orders
