"""Sets a roster against the cars already in the rally, and says how the two differ."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rally.amendments import change_contact, renumber_car
from rally.models import Car, Person, Rally
from rally.numbering import taken_numbers, why_taken
from rally.roster import corrections
from rally.roster.entered import Entered
from rally.roster.listed_money import plan_payments
from rally.roster.listing import Listed, ListedCar, Roster, how_they_play
from rally.roster.matching import Pairs, pair_key
from rally.roster.names import phone_key
from rally.roster.plan import Difference, Kind, Plan, Ticks, Write
from rally.roster.sizes import plan_sizes
from rally.words import words
from scoring.money import to_minor
from scoring.tables.table import remark

_AS_LISTED = Ticks()


def plan_import(rally: Rally, roster: Roster, ticks: Ticks = _AS_LISTED) -> Plan:
    planner = _Planner(rally, roster, ticks)
    plan, pairs = planner.plan, planner.pairs
    for listed in roster.cars:
        if car := pairs.cars.get(listed):
            planner.compare(listed, car)
        else:
            planner.add(listed)
    for car in pairs.entered.cars.values():
        if not (car.withdrawn or roster.problems):  # a row that has a problem may be anyone's
            planner.look_for_leavers(car)
    if not roster.problems:
        plan_payments(plan, roster, pairs, planner.places, ticks)
    plan_sizes(plan, rally)
    plan.sort()
    return plan


class _Planner:
    def __init__(self, rally: Rally, roster: Roster, ticks: Ticks) -> None:
        self.rally, self.ticks, self.entered = rally, ticks, Entered(rally)
        self.pairs = pairs = Pairs(self.entered, roster, ticks.apart)
        remarks = [*roster.problems], [*roster.left_out], [*roster.notes]
        self.plan = Plan(
            roster.worksheet, roster.headings, roster.read, *remarks, already_in=len(pairs.people)
        )
        self.plan.told_apart = {
            key: f"{new.name} is not {old.name}" for key, (new, old) in pairs.told_apart.items()
        }
        self.taken, self.listed_cars = taken_numbers(rally), {car: one for one, car in pairs.cars.items()}
        # Where each listed person is, once what is ticked has been done.
        self.places: dict[Listed, Car | ListedCar] = {one: known.car for one, known in pairs.people.items()}
        self.in_doubt: set[Car] = set()
        self.joined: set[Car] = set()
        self.moving: set[Person] = set()

    def add(self, listed: ListedCar) -> None:
        driver, known = listed.people[0], self.pairs.people.get(listed.people[0])
        if listed.number in self.taken:
            self.plan.problems.append(remark(listed.row, self._why_not_that_number(listed)))
            return
        new = replace(
            listed, people=[one for one in listed.people if one is driver or one not in self.pairs.people]
        )
        text = ", ".join(f"{one.name} ({one.plays})" for one in new.people)
        paid = to_minor(new.paid, self.rally.currency)
        difference = Difference(Kind.NEW, listed.row, text, new_car=new, paid=paid)
        if known and known.is_driver:  # whose passenger is listed as driving that car
            cause = (
                f"{driver.name} {words.drives} {words.car} {known.car.number}, "
                f"so no other {words.car} is entered for {text}."
            )
            self.plan.notes.append(remark(listed.row, cause))
            return
        if known and self._is_too_late(listed.row, f"{driver.name} leaves {words.car} {known.car.number}."):
            return
        if known:
            difference.kind, difference.car = Kind.CHANGED, known.car
            difference.text = f"{driver.name} leaves this {words.car}, and {words.drives} another: {text}"
            difference.why_not = self.entered.why_not_by_default(known.car)
            difference.write, difference.makes_room = partial(corrections.take_out, known), True
        if self.plan.add(difference, self.ticks):
            self.places |= dict.fromkeys(new.people, new)
            for person in listed.people[1:]:
                if known := self.pairs.people.get(person):
                    self._move(person, known, new, f"{driver.name}’s {words.car}", "")

    def compare(self, listed: ListedCar, car: Car) -> None:
        for person in listed.people:
            if person in self.pairs.guesses:
                self._ask(person, listed, car)
        if car not in self.in_doubt:
            self.plan.paired[listed] = car
        if car.withdrawn:
            text = f"Reinstate the {words.car}, since {listed.people[0].name} is listed."
            if not self._offer(
                Kind.CHANGED, listed.row, text, car, partial(corrections.set_car_withdrawn, car, False)
            ):
                return
        for text, write in self._about_the_car(listed, car):
            self._offer(Kind.CHANGED, listed.row, text, car, write)
        for person in listed.people:
            if (known := self.pairs.people.get(person)) is None:
                text = f"{person.name} joins this {words.car}, {person.plays}"
                if self._offer(Kind.NEW, person.row, text, car, None, joins=(person, car)):
                    self.places[person] = car
                    self.joined.add(car)
            elif known.car != car:
                self._move(person, known, car, str(car).lower(), self._why_not(car))
            else:
                for text, write in self._about_the_person(person, known, listed):
                    self._offer(Kind.CHANGED, person.row, text, car, write)
        driver = self.entered.aboard[car][0]
        if self.pairs.people.get(listed.people[0]) != driver:
            cause = (
                f"{listed.people[0].name} is listed as the {words.driver} of {words.car} {car.number}, "
                f"but {driver.name} is"
            )
            advice = (
                f"entered as that. To change who {words.drives}, "
                f"withdraw the {words.car} and sign in another."
            )
            self.plan.notes.append(remark(listed.row, f"{cause} {advice}"))

    def look_for_leavers(self, car: Car) -> None:
        aboard, unlisted = self.entered.aboard[car], self.pairs.unlisted_in(car)
        if self.moving.intersection(aboard[:1]):
            return
        cancelled = [one for one in aboard if one in self.pairs.cancelled]
        here = f"The {words.car} has checked in." if car.arrived else ""
        maybe = "The file may be only part of the list."
        if car not in self.listed_cars and aboard and (aboard[0] in cancelled or aboard[0] in unlisted):
            names = " and ".join(one.name for one in aboard if one in cancelled or one in unlisted)
            write = partial(corrections.set_car_withdrawn, car, True)
            if aboard[0] in cancelled:
                row = self.pairs.cancelled[aboard[0]].row
                self._offer(Kind.CANCELLED, row, f"Withdraw the {words.car} of {names}.", car, write, here)
            elif car.listed_as:
                self._offer(Kind.UNLISTED, None, f"Withdraw the {words.car} of {names}.", car, write, maybe)
            return
        for person in aboard:
            if person.is_driver and not self.entered.plays(person)[0]:
                continue
            text = (
                f"Withdraw {person.name}."
                if person.is_driver
                else f"Take {person.name} out of the {words.car}."
            )
            write = partial(corrections.take_out, person)
            if person in cancelled:
                self._offer(
                    Kind.CANCELLED, self.pairs.cancelled[person].row, text, car, write, here, makes_room=True
                )
            elif person in unlisted and car.listed_as and car in self.listed_cars:
                replaced = car in self.joined and self.pairs.is_the_same_list
                self._offer(
                    Kind.UNLISTED, None, text, car, write, here if replaced else maybe, makes_room=True
                )

    def _why_not(self, car: Car) -> str:
        return self.entered.why_not_by_default(car) or f"Its {words.driver} is in doubt." * (
            car in self.in_doubt
        )

    def _is_too_late(self, row: int | None, text: str) -> bool:
        """With a prize at stake, each change needs its own look at the result."""
        too_late = self.rally.road_closed or self.rally.prize_at_stake
        if too_late and row:
            cause = (
                f"The finish is under way, so an import changes no {words.car}. "
                f"Do it on the {words.car}’s page."
            )
            self.plan.notes.append(remark(row, f"{text.rstrip('.')}. {cause}"))
        return too_late

    def _offer(
        self,
        kind: Kind,
        row: int | None,
        text: str,
        car: Car,
        write: Write | None,
        why_not: str = "",
        *,
        makes_room: bool = False,
        joins: tuple[Listed, Car | ListedCar] | None = None,
        pair: str = "",
    ) -> bool:
        """Gives whether it is ticked."""
        why_not = self._why_not(car) or why_not
        difference = Difference(kind, row, text, car, why_not, write, makes_room, joins=joins, pair=pair)
        return not self._is_too_late(row, text) and self.plan.add(difference, self.ticks)

    def _ask(self, person: Listed, listed: ListedCar, car: Car) -> None:
        known, in_common, likely = self.pairs.guesses[person]
        text = (
            f"{known.name} → {person.name}"
            if known.name != person.name
            else f"{person.name}, with other details"
        )
        text += f", with the same {' and '.join(in_common)}." if in_common else "."
        why_not = "" if likely else "Say whether they are one person or two."
        write = partial(corrections.respell, known, person.name)
        same = self._offer(Kind.PERHAPS, person.row, text, car, write, why_not, pair=pair_key(person, known))
        if not same and person is listed.people[0]:
            self.in_doubt.add(car)

    def _move(self, person: Listed, known: Person, to: Car | ListedCar, named: str, why_not: str) -> None:
        old = known.car
        write: Write | None = None if old.withdrawn else partial(corrections.take_out, known)
        text = f"{person.name} moves from this {words.car} to {named}, {person.plays}"
        if known.is_driver and not old.withdrawn:
            if old in self.listed_cars:
                cause = f"{person.name} {words.drives} {words.car} {old.number}, and stays there."
                self.plan.notes.append(remark(person.row, cause))
                return
            write, text = (
                partial(corrections.set_car_withdrawn, old, True),
                f"{text}. This {words.car} is withdrawn.",
            )
            self.moving.add(known)
        if self._offer(
            Kind.CHANGED, person.row, text, old, write, why_not, makes_room=True, joins=(person, to)
        ):
            self.places[person] = to

    def _why_not_that_number(self, listed: ListedCar) -> str:
        advice = f"Give {listed.people[0].name} another number, or none."
        if car := self.entered.by_number.get(listed.number or 0):
            return f"{words.car} {car.number} is already {self.entered.aboard[car][0].name}’s. {advice}"
        return f"{why_taken(self.rally, listed.number or 0)} {advice}"

    def _about_the_car(self, listed: ListedCar, car: Car) -> Iterator[tuple[str, Write]]:
        if listed.number and listed.number != car.number:
            if car.has_left or listed.number in self.taken:
                why = "it has left" if car.has_left else f"{listed.number} has been given out"
                cause = f"{listed.people[0].name} stays in {words.car} {car.number}, since {why}."
                self.plan.notes.append(remark(listed.row, cause))
            else:
                text = f"{listed.people[0].name}’s {words.car} number: {car.number} → {listed.number}"
                yield f"{text}. It gets new tickets.", partial(renumber_car, car, listed.number)
        if listed.vehicle and listed.vehicle != car.description:
            text = (
                f"{listed.people[0].name}’s {words.car}: "
                f"{car.description or 'no description'} → {listed.vehicle}"
            )
            yield text, partial(corrections.describe, car, listed.vehicle)

    def _about_the_person(
        self, person: Listed, known: Person, listed: ListedCar
    ) -> Iterator[tuple[str, Write]]:
        """Only what the file speaks of. An empty cell clears nothing."""
        name = person.name
        only_shouted = name.casefold() == known.name.casefold() and (name.isupper() or name.islower())
        if name != known.name and person not in self.pairs.guesses and not only_shouted:
            yield f"{known.name} → {name}", partial(corrections.respell, known, name)
        if person.says_hands and (person.hands, person.joint) != (now := self.entered.plays(known)):
            yield (
                f"{name}: {how_they_play(*now)} → {person.plays}",
                partial(corrections.play_as_listed, known, person),
            )
        if person.member is not None and known.player and not known.player.withdrawn and person.hands:
            member = person.member or (
                known.is_driver and any(one.member and one.joint for one in listed.people)
            )
            if member != known.player.member:
                yield (
                    f"{name} is {'now' if member else 'no longer'} a member.",
                    partial(corrections.set_member, known, member),
                )
        phones = [known.phone, known.car.phone if known.is_driver else ""]
        phone = (
            ""
            if (phone_key(person.phone) or person.phone) in [phone_key(one) or one for one in phones]
            else person.phone
        )
        email = "" if person.email.casefold() == known.email.casefold() else person.email
        if phone or email:
            changes = [
                f"{old or 'none'} → {new}" for old, new in ((known.phone, phone), (known.email, email)) if new
            ]
            write = partial(change_contact, known, phone=phone or known.phone, email=email or known.email)
            yield f"{name}’s contact: {', '.join(changes)}", write
