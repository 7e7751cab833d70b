"""Whoever makes a change: an account, the holder of a pass, or a player."""

from dataclasses import dataclass

from django.contrib.auth.models import User

from rally.models import Membership, Pass, Role


@dataclass(frozen=True)
class Actor:
    name: str
    role: str = ""
    plays_as: int | None = None  # the player whose hands are their own

    @classmethod
    def of(cls, who: User | Membership | Pass) -> "Actor":
        if isinstance(who, Pass):
            return cls(who.name, who.role, who.plays_as_id)
        if isinstance(who, Membership):
            return cls(display_name(who.user), who.role, who.plays_as_id)
        return cls(display_name(who), Role.ORGANIZER)

    @property
    def is_organizer(self) -> bool:
        return self.role == Role.ORGANIZER


def display_name(user: User) -> str:
    return user.first_name or user.username
