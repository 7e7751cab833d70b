// Works out where cards go when they were put down to the wrong car.

import { isDealer, playersOf, slotsOfHand } from "./book.js";
import { newId, phone } from "./phone.js";
import { fieldsOf, keyOf } from "./slot.js";

/** Of two cards in one slot, the one to move is this phone's. */
function cardIn({ draws, tapped }) {
  return tapped ?? draws.filter(({ id }) => phone.records.has(id)).pop() ?? draws[0];
}

function slotsOf(who, tapped) {
  const players = playersOf(who, tapped);
  const playing = players.filter(({ withdrawn, slots }) => !withdrawn || slots.some(cardIn));
  return (playing.length ? playing : players).flatMap(({ slots }) => slots);
}

/** Cards in order into slots in order. A monitor's surplus goes to further hands of the last player. */
function deal(cards, slots, last) {
  const places = [...slots];
  for (let hand = last?.hand + 1; places.length < cards.length && !isDealer(); hand += 1) {
    places.push(...slotsOfHand(last.player, hand));
  }
  return cards.map((card, index) => ({ card, to: places[index], surplus: index >= slots.length }));
}

/**
 * Gives `moves`, each a `card` and the slot that it goes `to`, or null if a dealer's cards don't fit.
 * If the right car's slots are taken, the two cars were mixed up, and they `swap`.
 */
export function planMove(from, to, tapped) {
  let [source, target] = [slotsOf(from, tapped), slotsOf(to, [])];
  if (isDealer()) {
    const round = Math.max(...source.filter(cardIn).map((slot) => slot.tie_break ?? 0));
    [source, target] = [source, target].map((slots) => slots.filter((slot) => (slot.tie_break ?? 0) === round));
  }
  const [cards, theirs] = [source, target].map((slots) => slots.map(cardIn).filter(Boolean));
  const free = target.filter((slot) => !cardIn(slot));
  const swap = theirs.length > 0 && free.length < cards.length;
  const moves = deal(cards, swap ? target : free, target[target.length - 1]);
  if (swap) moves.push(...deal(theirs, source, source[source.length - 1]));
  return moves.every((move) => move.to) ? { moves, swap } : null;
}

/** The draws that make the moves. A card that was only tapped has no status, and nothing to replace. */
export function drawsFor(moves) {
  // Two like cards that change places stay put. Moved, the first would be a duplicate of the second.
  const staysPut = (move) =>
    move.card.status &&
    moves.some(
      (other) =>
        other.card.status &&
        other.card.card === move.card.card &&
        keyOf(other.card) === keyOf(move.to) &&
        keyOf(other.to) === keyOf(move.card),
    );
  return moves
    .filter((move) => !staysPut(move))
    .map(({ card, to }) =>
      card.status
        ? { id: newId(), ...fieldsOf(to), card: card.card, replaces: card.id }
        : { id: card.id, ...fieldsOf(to), card: card.card },
    );
}
