// A slot is the place for one card. It has the fields that the API gives a draw, and so does a draw.

const KINDS = [undefined, "extra", "redraw"];

export const carOf = (code) => Number.parseInt(code, 10);

export function fieldsOf({ player, hand, tie_break, checkpoint, kind, position }) {
  const given = { player, hand, tie_break, checkpoint, kind, position: position > 1 && position };
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value));
}

const rank = (slot) => [
  slot.tie_break ?? 0,
  slot.hand,
  KINDS.indexOf(slot.kind),
  slot.checkpoint ?? 0,
  slot.position ?? 1,
];

export const keyOf = (slot) => [slot.player, ...rank(slot)].join(".");

/** The order in which a car draws. */
export function inDrawingOrder(a, b) {
  const [first, second] = [rank(a), rank(b)];
  const differences = first.map((part, index) => part - second[index]);
  return a.player.localeCompare(b.player) || (differences.find(Boolean) ?? 0);
}

/** What someone typed, as a car ("7") or a player ("7B"), or null. */
export function whoIs(text) {
  const match = /^#?\s*0*([1-9]\d{0,4})[\s-]*([a-z]?)$/i.exec(text.trim());
  return match && match[1] + match[2].toUpperCase();
}

export const belongsTo = (who, code) => code === who || String(carOf(code)) === who;

/** 7B after 7A, and null after 7Z. */
export const nextPlayer = (code) =>
  code.endsWith("Z") ? null : carOf(code) + String.fromCharCode(code.charCodeAt(code.length - 1) + 1);
