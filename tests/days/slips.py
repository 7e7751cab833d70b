"""Each slip, and after its `yield` the few steps by which a user mends it.

One that the day has no room for returns before it does anything.
"""

from dataclasses import replace

from checkpoints.held_cards import late_lots
from checkpoints.models import State
from checkpoints.review import (
    count_clear_draws,
    count_draw,
    count_late_draws,
    dismiss_draw,
    mend_draw,
    move_draws,
    strike_draw,
    undo_decision,
)
from checkpoints.visits import plan_move, plan_swap, visits_of
from finish.returns import mark_back, mark_not_coming_back, mark_still_out
from rally.amendments import change_hands, change_member, check_in, set_withdrawn, undo_check_in
from rally.entries import NewPerson
from rally.fees import account_of
from rally.models import Method, Stage
from rally.passengers import join_driver, remove_passenger, split_player
from rally.payments import refund, take_payment
from rally.stages import move_to, send_off
from scoring.codes import car_number
from tests.days.plan import STOPS, Comes
from tests.days.story import Touches
from tests.factories import OLIVE

WHY = {"by": OLIVE, "reason": "A slip"}
UNKNOWN = 77


# As a car is entered


def wrong_hands(story, party, enter):
    seat, code = story.pick(enumerate(party.hands))
    right = party.hands[code]
    wrong = story.pick({1, 2, 3} - {right})
    enter([replace(one, hands=wrong) if n == seat else one for n, one in enumerate(party.people)])
    yield Touches({party.number}, blocks=True)
    change_hands(story.slipped.player(code), right, **WHY)
    count_clear_draws(story.slipped.rally, by=OLIVE)
    _settle_up(story, party)


def wrong_member_tick(story, party, enter):
    driver, *others = party.people
    enter([replace(driver, member=not driver.member), *others])
    yield Touches({party.number})
    change_member(story.slipped.player(f"{party.number}A"), driver.member, **WHY)
    _settle_up(story, party)


def joint_by_mistake(story, party, enter):
    if len(party.hands) < 2:
        return
    driver, passenger = party.people
    enter([driver, replace(passenger, hands=0, joint=True)])
    yield Touches({party.number}, blocks=True)
    split_player(story.slipped.car(party.number).people.get(name=passenger.name), passenger.hands, **WHY)
    count_clear_draws(story.slipped.rally, by=OLIVE)
    _settle_up(story, party)


def apart_by_mistake(story, party, enter):
    if not party.people[-1].joint:
        return
    driver, passenger = party.people
    enter([driver, replace(passenger, hands=1, joint=False)])
    yield Touches({party.number})
    _move_strays_out(story, party.number)
    join_driver(story.slipped.player(f"{party.number}B"), **WHY)
    _settle_up(story, party)


def extra_passenger(story, party, enter):
    enter([*party.people, story.pick([NewPerson("Extra", 1), NewPerson("Extra", joint=True)])])
    yield Touches({party.number})
    _move_strays_out(story, party.number)
    person = story.slipped.car(party.number).people.get(name="Extra")
    remove_passenger(person, played_as=person.player.code, **WHY)
    _settle_up(story, party)


def _settle_up(story, party):
    if party.number in story.paid:
        story.slipped.settle_up(party.number)


def _move_strays_out(story, number):
    """A player who has cards can't be removed, nor their check-in undone."""
    for stop in STOPS:
        story.mend(story.slips_at(number, stop))
    story.sync()


# At the desk and the finish, about a car that is entered


def wrong_check_in(story, party):
    if party.comes != Comes.NEVER:
        return
    check_in(story.slipped.car(party.number), by=OLIVE)
    yield Touches({party.number})
    _move_strays_out(story, party.number)
    undo_check_in(story.slipped.car(party.number), **WHY)


def wrong_withdrawal(story, party):
    car = story.slipped.car(party.number)
    who = story.pick([car, *car.players.all()])
    set_withdrawn(who, True, **WHY)
    yield Touches({party.number}, blocks=True)
    set_withdrawn(who, False, **WHY)
    _settle_up(story, party)
    if party.number in story.paid and story.stage != Stage.SIGN_IN:  # it may have missed the start
        send_off(story.slipped.car(party.number), by=OLIVE)


def wrong_payment(story, party):
    car, method = story.slipped.car(party.number), story.pick([Method.CASH, Method.CARD, Method.WAIVED])
    if party.number in story.paid:
        return
    take_payment(car, due := account_of(car).due, method, by=OLIVE)
    yield Touches({party.number})
    refund(car, due, method, **WHY)
    _settle_up(story, party)


def wrong_refund(story, party):
    if party.number not in story.paid:
        return
    car = story.slipped.car(party.number)
    refund(car, story.pick([1, account_of(car).paid]), Method.CASH, **WHY)
    yield Touches({party.number})
    _settle_up(story, party)


def wrong_back_tick(story, party):
    if party.number in story.back or party.comes == Comes.PAST_THE_DESK:
        return
    if party.comes == Comes.NEVER:
        mark_back(story.slipped.car(party.number), by=OLIVE)
        yield Touches({party.number})
        _move_strays_out(story, party.number)
        undo_check_in(story.slipped.car(party.number), **WHY)
    elif party.number in story.paid and story.stage != Stage.SIGN_IN:
        story.pick([mark_back, mark_not_coming_back])(story.slipped.car(party.number), by=OLIVE)
        yield Touches({party.number})
        if party.number not in story.back:
            mark_still_out(story.slipped.car(party.number), by=OLIVE)


def stage_too_early(story):
    if story.stage == Stage.SIGN_IN:
        move_to(story.slipped.rally, Stage.ROAD, by=OLIVE)
    elif story.maybe():
        move_to(story.slipped.rally, Stage.FINISH, by=OLIVE)
    else:
        story.slipped.go_ahead()
    yield Touches(set())
    move_to(story.slipped.rally, story.stage, by=OLIVE)


# As a car draws. `call` has its true cards, and records what it is given.


def wrong_card(story, call):
    key = story.pick(call.cards)
    right, wrong = call.cards[key], story.plan.other_than(call.cards[key])
    uuid = call.record(call.cards | {key: wrong})[list(call.cards).index(key)]
    yield Touches({call.number}, call.stop)
    if call.phone and story.maybe():
        story.tell("mended on the phone")
        call.phone.correct({key: (key, right)})
        return
    _arrived(story, call)
    draws = story.slipped.rally.draws
    story.mend(story.slips_at(call.number, call.stop))
    story.sync()
    story.review()
    _strike_wrong_paper(story, call)
    on_paper = draws.filter(code=key.code, hand=key.hand, stop=key.stop, position=key.position, card=right)

    def decide():
        draw = draws.get(uuid=uuid)
        if draw.state == State.HELD and on_paper.filter(state=State.COUNTED):
            dismiss_draw(draw, by=OLIVE)
        elif draw.state == State.COUNTED and on_paper.filter(state=State.HELD) and story.maybe():
            count_draw(on_paper.filter(state=State.HELD).first(), by=OLIVE)
        else:
            mend_draw(draw, player=story.slipped.player(key.code), hand=key.hand, card=right, **WHY)

    _organizer(story, decide)


def wrong_car(story, call):
    """To a car with cards or without, a no-show, or a number that nobody has."""
    numbers = [UNKNOWN, *(party.number for party in story.plan.parties)]
    number = story.pick(one for one in numbers if one != call.number and call.could_go_under(one))
    if not (number and call.phone):
        return
    wrong = story.plan.put_under(story.slipped.hands(number), call.cards)
    story.tell(f"wrong car, {_kind_of_car(story, number, call.stop)}")
    story.strays |= set(wrong.items())
    ids = call.record(wrong)
    yield Touches({call.number, number}, call.stop, phone=call.device)
    if story.maybe():
        story.tell("mended on the phone")
        call.phone.correct(dict(zip(wrong, call.cards.items(), strict=True)))
    else:
        _arrived(story, call)
        _organizer(story, lambda: _move(story, ids, call.cards))
        _strike_wrong_paper(story, call)
        for key in wrong:
            del call.phone.latest[key]


def wrong_code_typed(story, call):
    if call.phone:
        return
    code = story.pick(dict.fromkeys(key.code for key in call.cards))
    cards = {key: card for key, card in call.cards.items() if key.code == code}
    roomy = story.slipped.rally.players.filter(hands__gte=max(key.hand for key in cards)).exclude(code=code)
    if not (other := story.pick(one.code for one in roomy if call.could_go_under(car_number(one.code)))):
        return
    wrong = {key._replace(code=other): card for key, card in cards.items()}
    story.strays |= set(wrong.items())
    ids = story.slipped.type_in(wrong)
    call.record({key: card for key, card in call.cards.items() if key not in cards})
    yield Touches({call.number, car_number(other)}, call.stop)
    story.unblock(call.number)
    _organizer(story, lambda: _move(story, ids, cards))


def two_cars_swapped(story, first, second):
    pairs = [(first, second), (second, first)]
    wrong = [story.plan.put_under(story.slipped.hands(other.number), one.cards) for one, other in pairs]
    story.strays |= {*wrong[0].items(), *wrong[1].items()}
    ids = [first.record(wrong[0]), second.record(wrong[1])]
    yield Touches({first.number, second.number}, first.stop)
    if story.maybe(0.4):
        story.tell("mended on the phone")
        rightly = [*first.cards.items(), *second.cards.items()]
        first.phone.correct(dict(zip([*wrong[0], *wrong[1]], rightly, strict=True)))
        return
    _arrived(story, first)
    _arrived(story, second)
    codes = [*story.slipped.hands(first.number), *story.slipped.hands(second.number)]
    if story.slipped.rally.draws.filter(code__in=codes, stop=first.stop).exclude(uuid__in=ids[0] + ids[1]):
        _organizer(story, lambda: _move(story, ids[0], first.cards))
        _organizer(story, lambda: _move(story, ids[1], second.cards))
    else:
        story.tell("swapped by the organizer")
        _organizer(story, lambda: _swap(story, ids[0], first.number))
    _strike_wrong_paper(story, first)
    _strike_wrong_paper(story, second)


def phone_forgotten(story, call):
    """The finish goes ahead without the last cards of a phone that has no signal."""
    story.true.phones[call.stop, call.device].sync()
    call.phone.online = False
    call.phone.confirm(call.cards)
    yield Touches({call.number}, call.stop)
    call.phone.sync()
    for draws in late_lots(story.slipped.rally).values():
        story.tell("review, late cards counted")
        count_late_draws(draws, by=OLIVE)
    story.review()
    story.slipped.close_the_phones()
    story.slipped.deal_what_is_due()
    # Tie-break cards and redraws that weren't due after all decide nothing. Only the sheet shows them.
    assert story.slipped.standings().outcome == story.true.standings().outcome
    due = {draw.key for draw in story.true.rally.draws.filter(drawn_at=0)}
    for draw in story.slipped.rally.draws.filter(drawn_at=0, stop__lte=0, state=State.COUNTED):
        if draw.key not in due:
            story.tell("review, needless card struck", {draw.key: draw.card})
            strike_draw(draw, **WHY)


def _kind_of_car(story, number, stop):
    if not story.slipped.rally.cars.filter(number=number).exists():
        return "an unknown number"
    if story.plan.parties[number - 1].comes == Comes.NEVER:
        return "a no-show"
    has_drawn = any((car_number(key.code), key.stop) == (number, stop) for key in story.drawn)
    return "with cards" if has_drawn else "empty"


def _arrived(story, call):
    """The organizer can mend only what has come in, and into hands that are entered."""
    story.unblock(call.number)
    if call.phone:
        call.phone.sync()


def _organizer(story, decide):
    story.tell("mended by the organizer")
    decide()
    if story.maybe(0.25):
        story.tell("slip, a right decision undone")
        undo_decision(story.slipped.rally.decisions.first(), by=OLIVE)
        decide()


def _move(story, ids, cards):
    visit = _visit(story, ids)
    players = list(story.slipped.rally.players.filter(code__in=[key.code for key in cards]))
    move_draws(plan_move(visit.cards, players), **WHY)


def _swap(story, ids, number):
    move_draws(plan_swap(_visit(story, ids), list(story.slipped.car(number).players.all())), **WHY)


def _visit(story, ids):
    rally = story.slipped.rally
    (visit,) = visits_of(rally, [rally.draws.get(uuid=story.pick(ids))])
    return visit


def _strike_wrong_paper(story, call):
    """Where the sheet shares the slip and was typed first, it is the sheet's record that counts."""
    for draw in story.slipped.rally.draws.filter(uuid__in=call.typed, state=State.COUNTED):
        if story.drawn.get(draw.key) != draw.card:
            strike_draw(draw, **WHY)


# To cards that were right


def struck_on_the_phone(story, call):
    key = story.pick(call.cards)
    if not (call.phone and key in call.phone.latest and call.recorded_rightly):
        return
    call.phone.correct({key: (key, None)})
    yield Touches({call.number}, call.stop, alone=True)
    call.phone.confirm({key: call.cards[key]})


def struck_by_the_organizer(story, call):
    if not (draw := _a_counting_card(story, call)):
        return
    strike_draw(draw, **WHY)
    yield from _undone(story, Touches({call.number}, call.stop, alone=True))


def changed_by_the_organizer(story, call):
    if not (draw := _a_counting_card(story, call)):
        return
    wrong = story.plan.other_than(draw.card)
    mend_draw(draw, player=story.slipped.player(draw.code), hand=draw.hand, card=wrong, **WHY)
    yield from _undone(story, Touches({call.number}, call.stop, alone=True))


def moved_by_the_organizer(story, call):
    rally, stop = story.slipped.rally, call.stop
    quiet = [n for n in rally.cars.numbers() if not (story.slips_at(n) or story.slips_at(n, stop))]
    number = story.pick(one for one in quiet if one != call.number)
    if not (number and (draw := _a_counting_card(story, call))):
        return
    (visit,) = visits_of(rally, [draw])
    moves = plan_move(visit.cards, list(story.slipped.car(number).players.all()))
    story.strays |= {(to, moved.card) for moved, to in moves}
    move_draws(moves, **WHY)
    yield from _undone(story, Touches({call.number, number}, stop, alone=True))


def _a_counting_card(story, call):
    story.sync()
    story.unblock(call.number)
    key = story.pick(call.cards)
    return story.slipped.rally.draws.filter(**key._asdict(), state=State.COUNTED).first()


def _undone(story, touches):
    decision = story.slipped.rally.decisions.first()
    yield touches
    undo_decision(decision, by=OLIVE)


ENTERING = [wrong_hands, wrong_member_tick, joint_by_mistake, apart_by_mistake, extra_passenger]
ENTERED = [wrong_check_in, wrong_withdrawal, wrong_back_tick, wrong_payment, wrong_refund]
DRAWING = [wrong_card, wrong_car, wrong_car, wrong_car, wrong_code_typed]
DRAWN = [struck_on_the_phone, struck_by_the_organizer, changed_by_the_organizer, moved_by_the_organizer]
