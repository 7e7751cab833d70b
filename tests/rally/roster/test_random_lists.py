"""Random entry lists in many layouts, some damaged. Nobody is lost, doubled or renamed without a word."""

import csv
import io
from collections import Counter
from random import Random
from typing import NamedTuple

import pytest

from tests.rally.roster.lists import read
from tests.workbooks import EVERY_KIND, Worksheet

FIRST_NAMES = ["Ann", "Bob", "Zoë", "José", "Mary Jo", "Věra", "Hal", "Ida", "Max", "Art", "Jean-Luc"]
LAST_NAMES = ["Lee", "O'Neil", "van Dyk", "Müller", "Park, Jr.", "Sum", "Driver", "Ito", "Guest", "Hands"]
REMARKS = ["", "", "", "Vegetarian", 'Has 15" wheels', "Late; start at 10, please", "Dog\nin the back"]
SPARE_COLUMNS = {"Notes": REMARKS, "Emergency contact name": ["Zed Ash", "Una Fox"], "Club": ["MG Club", ""]}


class Entrant(NamedTuple):
    first: str
    last: str
    hands: int

    @property
    def name(self):
        return f"{self.first} {self.last}"


def random_cars(random):
    """Namesakes turn up, though never in one car."""
    return [
        [Entrant(first, random.choice(LAST_NAMES), random.randint(1, 5)) for first in firsts]
        for firsts in (random.sample(FIRST_NAMES, random.randint(1, 2)) for _ in range(random.randint(2, 7)))
    ]


# Each layout gives rows: the people who are on one, and its cells by their headings.


def a_person_on_each_row(cars, random):
    number, name = random.choice(["Car", "Car #", "No."]), random.choice(["Name", "Entrant", "Full name"])
    for n, car in enumerate(cars, start=1):
        for one in car:
            yield [one], {number: n, name: one.name, "Hands": one.hands}


def a_car_on_each_row(cars, random):
    seat = random.choice(["Passenger", "Navigator", "Co-driver"])
    for n, (driver, *others) in enumerate(cars):
        name, hands = (others[0].name, others[0].hands) if others else ("", "")
        cells = {"Driver": driver.name, "Hands": driver.hands, seat: name, f"{seat} hands": hands}
        yield [driver, *others], cells | {"Phone": f"555 010 {n:04}"}


def a_ticket_site(cars, random):
    buyer, attendee = random.choice(["", "Buyer ", "Billing "]), random.choice(["Attendee", "Ticket holder"])
    for n, car in enumerate(cars):
        for one, role in zip(car, ["Driver", "Passenger"], strict=False):
            bought = {f"{buyer}first name": car[0].first, f"{buyer}last name": car[0].last}
            attends = {f"{attendee} first name": one.first, f"{attendee} last name": one.last}
            ticket = {"Order ID": f"or_{n}", "Ticket type": role, "Status": "Paid", "Hands": one.hands}
            yield [one], bought | attends | ticket


def a_forms_answers(cars, random):
    name = random.choice(["What is your name?", "Name2", "Your name (required)"])
    for n, one in enumerate(one for car in cars for one in car):
        answers = {"Email": f"{n}@example.org", name: one.name, "How many hands?": f"{one.hands} hands"}
        yield [one], {"Timestamp": f"9/{n + 1}/26 9:00"} | answers


LAYOUTS = [a_person_on_each_row, a_car_on_each_row, a_ticket_site, a_forms_answers]


def random_table(layout, random):
    """Its rows of cells, and who is on each by its number."""
    listed = list(layout(random_cars(random), random))
    headings = [*listed[0][1], *random.sample(sorted(SPARE_COLUMNS), random.randint(0, 3))]
    random.shuffle(headings)
    rows, people = [*random.choice([[], [["Spring run"], []]]), headings], {}
    for on_it, cells in listed:
        rows += random.choice([[], [], [], [[]], [headings]])
        rows.append([cells[one] if one in cells else random.choice(SPARE_COLUMNS[one]) for one in headings])
        people[len(rows)] = on_it
    return rows + random.choice([[], [["Total", len(people)]]]), people


def as_lines(rows, separator):
    for row in rows:
        csv.writer(line := io.StringIO(), delimiter=separator).writerow(row)
        yield line.getvalue().removesuffix("\r\n")


def damaged(line, separator, random):
    cells = line.split(separator)
    at = random.randrange(len(cells))
    cells[at] = random.choice([f'"{cells[at]}', f"{cells[at]}{separator}Esq"])
    return separator.join(cells)


def unexplained(people, roster):
    """Who is lost, doubled or renamed, with their row, though no message names that row."""
    named = {one.row for one in (*roster.problems, *roster.left_out, *roster.notes)}
    written = Counter((row, one.name, one.hands) for row, on_it in people.items() for one in on_it)
    found = Counter((one.row, one.name, one.hands) for car in roster.cars for one in car.people)
    return [one for one in (written - found) + (found - written) if one[0] not in named]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sound_list_gives_each_person_once(layout):
    for seed in range(60):
        rows, people = random_table(layout, random := Random(seed))
        text = random.choice(["\n", "\r\n"]).join(as_lines(rows, random.choice(",;\t")))
        data = text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16"]))
        roster = read(EVERY_KIND[seed](Worksheet("List", rows)) if seed < len(EVERY_KIND) else data)
        found = sorted((one.row, one.name, one.hands) for car in roster.cars for one in car.people)
        assert found == sorted((row, one.name, one.hands) for row in people for one in people[row]), text
        assert sum(map(len, roster.rows().values())) == sum(map(bool, rows)), text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_in_a_damaged_list_a_message_names_the_row_of_anyone_who_is_misread(layout):
    for seed in range(100):
        rows, people = random_table(layout, random := Random(seed))
        lines = list(as_lines(rows, separator := random.choice(",;\t")))
        # Not among quotes, where a separator is no damage and a quote leaves it open which row is which.
        for row in [row for row in people if '"' not in lines[row - 1] and random.random() < 0.3]:
            lines[row - 1] = damaged(lines[row - 1], separator, random)
        text = "\n".join(lines)
        assert unexplained(people, read(text.encode())) == [], text
