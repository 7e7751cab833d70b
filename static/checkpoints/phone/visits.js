// A visit is the cards that were confirmed together on this phone. A correction stays in its original's.

import { book, drawsOf } from "./book.js";
import { phone } from "./phone.js";
import { belongsTo, carOf, inDrawingOrder } from "./slot.js";
import { tapped } from "./tapped.js";

/** Tapped cards, as the draws of one visit. */
export const asVisit = (cards) => cards.map((card) => ({ ...card, visit: card.visit ?? cards[0].id }));

/** This phone's record of the card as it was first entered, if it was entered here. */
function firstRecord(draw) {
  const line = new Set([draw]); // a Set visits what is added to it, once
  for (const { replaces } of line) if (book().draws.has(replaces)) line.add(book().draws.get(replaces));
  return phone.records.get([...line].pop().id);
}

/** This phone's visits that stand under a car or a player, the latest last. Each has an `id` and `cards`. */
export function visitsOf(who) {
  const own = drawsOf(who)
    .filter(({ status }) => status !== "refused")
    .map((draw) => [firstRecord(draw), draw])
    .filter(([record]) => record)
    .sort(([a], [b]) => a.order - b.order);
  const visits = new Map();
  const add = (id, card) => visits.set(id, [...(visits.get(id) ?? []), card]);
  // An outbox from before there were visits has only the car to go by.
  for (const [{ draw: first }, draw] of own) add(first.visit ?? `${carOf(first.player)}.${first.tie_break}`, draw);
  for (const card of tapped()) if (belongsTo(who, card.player)) add("tapped", card);
  return [...visits].map(([id, cards]) => ({ id, cards: cards.sort(inDrawingOrder) }));
}
