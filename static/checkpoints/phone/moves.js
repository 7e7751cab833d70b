// Works out where cards go when they were put down to the wrong car.

import { STAMP } from "../../base/card.js";
import { carNumbered, givesStamps, isDealer, playersOf, slotsOfHand } from "./book.js";
import { newId } from "./phone.js";
import { carOf, fieldsOf, inDrawingOrder, nextPlayer } from "./slot.js";
import { tapped } from "./tapped.js";
import { asVisit, visitsOf } from "./visits.js";

const roundOf = (slot) => slot.tie_break ?? 0;

/** A car's or a player's slots for these cards, each with what `stays` in it when `leaving` has gone. */
function roomFor(cards, who, leaving) {
  const players = playersOf(who, tapped());
  const playing = players.filter(({ withdrawn }) => !withdrawn);
  return (playing.length ? playing : players).flatMap(({ slots, hands = 1 }) =>
    slots
      .map((slot) => {
        const there = [...slot.draws, slot.tapped].filter(Boolean);
        return { ...slot, stays: there.find((card) => !leaving.some(({ id }) => id === card.id)) };
      })
      .filter((slot) => (isDealer() ? roundOf(slot) === roundOf(cards[0]) : slot.stays || slot.hand <= hands)),
  );
}

/** In order into the empty slots. If those are too few, from the first, and a monitor's on into further hands. */
function land(cards, who, leaving) {
  const room = roomFor(cards, who, leaving);
  const empty = room.filter(({ stays }) => !stays);
  const places = empty.length >= cards.length ? empty : room.filter(({ stays }) => !stays || stays.status);
  const last = room[room.length - 1];
  for (let hand = last?.hand + 1; places.length < cards.length && !isDealer(); hand += 1)
    places.push(...slotsOfHand(last.player, hand));
  return cards.map((card, index) => ({ card, to: places[index] }));
}

/** The right car gets a stamp for each of its hands: one too many goes nowhere, and one too few is new. */
function restamp(stamps, from, who) {
  const joins = visitsOf(from).find(({ cards }) => cards.some(({ id }) => id === stamps[0].id)).id;
  const empty = roomFor(stamps, who, stamps).filter(({ stays }) => !stays);
  return Array.from({ length: Math.max(stamps.length, empty.length) }, (_, index) => ({
    card: stamps[index] ?? { id: newId(), card: STAMP, joins },
    to: empty[index],
  }));
}

/** Only the monitor knows who is in a car that isn't on the list. `begins(card)` is true where a player's do. */
function landByPlayer(cards, who, leaving, begins) {
  if (isDealer() || carNumbered(who)) return land(cards, who, leaving);
  const players = [[/\d$/.test(who) ? `${carOf(who)}A` : who, []]];
  for (const card of cards) {
    const [code, theirs] = players[players.length - 1];
    if (theirs.length && begins(card) && nextPlayer(code)) players.push([nextPlayer(code), [card]]);
    else theirs.push(card);
  }
  return players.flatMap(([code, theirs]) => land(theirs, code, leaving));
}

/**
 * Gives the ways to take `cards` to the right car, each a list of a `card` and the slot that it goes `to`:
 * the `move`, and the `swap` if this phone has put cards down to that car too. One that doesn't fit is null.
 * `turned` has the ids of the cards at which the monitor has made or undone a break between players.
 */
export function planMove(cards, from, to, turned) {
  if (givesStamps() && carNumbered(to)) return { move: restamp(cards, from, to), swap: null };
  const theirs = visitsOf(to)
    .flatMap((visit) => visit.cards)
    .filter((card) => roundOf(card) === roundOf(cards[0]))
    .sort(inDrawingOrder);
  const begins = (among) => (card) => (among[among.indexOf(card) - 1].player !== card.player) !== turned.has(card.id);
  const there = (leaving) => landByPlayer(cards, to, leaving, begins(cards));
  const both = [...cards, ...theirs];
  const ifItFits = (moves) => (moves.every((move) => move.to) ? moves : null);
  return {
    move: ifItFits(there(cards)),
    swap: theirs.length ? ifItFits([...there(both), ...landByPlayer(theirs, from, both, begins(theirs))]) : null,
  };
}

/** The draws that make the moves. A card that was only tapped has no status, and nothing to replace. */
export function drawsFor(moves) {
  const moved = (wanted) => moves.filter(({ card }) => Boolean(card.status) === wanted);
  return [
    ...moved(true).map(({ card, to }) => ({
      id: newId(),
      ...fieldsOf(to ?? card),
      card: to ? card.card : null,
      replaces: card.id,
    })),
    ...asVisit(moved(false).map(({ card, to }) => ({ id: card.id, ...fieldsOf(to), card: card.card, visit: card.joins }))),
  ];
}
