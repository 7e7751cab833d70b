// The words that several screens share.

import { isDealer, sheet } from "./book.js";

const OWN_WORDS = /\b([Cc]ars?|[Cc]ards?|[Dd]raws?|[Dd]rew|[Dd]rawn)\b/g;
const own = (text) => text.replace(OWN_WORDS, (word) => sheet()?.words?.[word] ?? word);

/** Texts are written for cars and cards, and said in this event's words. What is put into them stays as it is. */
export const say = (parts, ...values) => parts.map((part, index) => own(part) + (values[index] ?? "")).join("");

export const count = (number, noun) => `${number} ${own(number === 1 ? noun : `${noun}s`)}`;
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const whoName = (who) => (/\d$/.test(who) ? say`car ${who}` : `player ${who}`);

export function ago(moment) {
  const minutes = Math.floor((Date.now() - moment) / 60000);
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${minutes} min ago`;
  return minutes < 2880 ? `${Math.floor(minutes / 60)} hours ago` : `${Math.floor(minutes / 1440)} days ago`;
}

/** What a dealer's card is for. */
export function purpose({ tie_break, checkpoint, kind }) {
  if (kind) return kind === "extra" ? "extra card" : "redraw";
  return tie_break ? `tie-break ${tie_break}` : `checkpoint ${checkpoint}`;
}

/** "7A hand 2", with whatever else tells it from the player's other slots. */
export function slotName(slot) {
  const several = isDealer() ? slot.position > 1 || (slot.tie_break && !slot.kind) : sheet().cards_per_hand > 1;
  const parts = [
    `${slot.player} hand ${slot.hand}`,
    isDealer() && purpose(slot),
    several && say`card ${slot.position ?? 1}`,
  ];
  return parts.filter(Boolean).join(", ");
}
