// A player's row on the entry screen: a slot for each card, grouped by hand.

import { isDealer, sheet } from "./book.js";
import { h } from "./dom.js";
import { cardName, face } from "./parts.js";
import { capital, count, slotName } from "./words.js";

const MARKS = { held: "Held", refused: "Refused" };

function drawn(slot, draw) {
  const mark = MARKS[draw.status];
  const label = `${slotName(slot)}: ${cardName(draw.card)}, ${mark?.toLowerCase() ?? "recorded"}`;
  return h(
    `a.slot.${mark ? "held" : "drawn"}`,
    { href: `#/card/${draw.id}`, "aria-label": label },
    face(draw.card),
    h("small", null, mark ?? "✓"),
  );
}

function open(slot, cursor, choose) {
  const card = slot.tapped?.card;
  const label = `${slotName(slot)}: ${card ? `${cardName(card)}, not confirmed` : "empty"}`;
  const caption = isDealer() && (slot.kind ? capital(slot.kind) : slot.checkpoint && `Stop ${slot.checkpoint}`);
  const attributes = {
    type: "button",
    "data-key": slot.key,
    "aria-label": label,
    "aria-current": slot.key === cursor?.key && "true",
  };
  return h(
    "button.slot",
    { ...attributes, onclick: () => choose(slot) },
    face(card),
    caption && h("small", null, caption),
  );
}

function roundName({ due, why }, round) {
  return why && due.some((slot) => slot.tie_break === round) ? why : `Tie-break ${round}`;
}

function hands(player, cursor, choose) {
  const groups = new Map();
  for (const slot of player.slots) {
    const name = `${slot.tie_break ?? 0}.${slot.hand}`;
    // The same card from two phones is one card.
    const draws = slot.draws.filter((draw, index) => !index || draw.status !== "duplicate");
    const places = [
      draws.map((draw) => drawn(slot, draw)),
      (slot.tapped || !draws.length) && open(slot, cursor, choose),
    ];
    if (!groups.has(name)) groups.set(name, { hand: slot.hand, round: slot.tie_break, places: [] });
    groups.get(name).places.push(places);
  }
  const named = isDealer() || sheet().cards_per_hand > 1;
  return [...groups.values()].map(({ hand, round, places }, index, all) => [
    round && round !== all[index - 1]?.round && h("h3", null, roundName(player, round)),
    h(named ? "div.hand.named" : "div.hand", null, named && h("small", null, `Hand ${hand}`), places),
  ]);
}

export function playerRow(player, { cursor, choose, addHand }) {
  const last = player.slots[player.slots.length - 1];
  const note = player.withdrawn ? "withdrawn" : isDealer() || player.unlisted ? "" : count(player.hands, "hand");
  const plus = {
    type: "button",
    "aria-label": `Another hand for ${player.code}`,
    onclick: () => addHand(player.code, last.hand + 1),
  };
  return h(
    "section.player",
    null,
    h(
      "h2",
      null,
      h("b", null, player.code),
      " ",
      h("span.name", null, player.name ?? "Not on this phone’s list"),
      " ",
      h("small", null, note),
    ),
    h(
      "div.hands",
      null,
      hands(player, cursor, choose),
      !isDealer() && last.hand < sheet().rally.max_hands && h("button.plus", plus, "Another hand"),
    ),
  );
}
