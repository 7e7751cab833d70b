// Cards that were tapped but not yet confirmed. They wait in localStorage, which keeps up with a finger.

import { announce, newId, phone, token } from "./phone.js";
import { carOf, fieldsOf, keyOf } from "./slot.js";

const KEY = `cardrally.tapped.${token}`;
let cards = [];

function recall() {
  try {
    cards = JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    // Without localStorage they last as long as the page.
  }
}

function keep(kept) {
  cards = kept;
  try {
    localStorage.setItem(KEY, JSON.stringify(cards));
  } catch {
    // As above. Confirming is what must be stored, and that says when it isn't.
  }
  announce();
}

export const tapped = () => cards.filter(({ id }) => !phone.records.has(id));

export const tappedCars = () => [...new Set(tapped().map(({ player }) => carOf(player)))];

/** A card gets its id now, so confirming it twice, even from two tabs, makes one draw. */
export function tap(slot, card) {
  keep([...tapped().filter((one) => keyOf(one) !== keyOf(slot)), { id: newId(), ...fieldsOf(slot), card }]);
}

export function untap(gone) {
  keep(tapped().filter(({ id }) => !gone.some((one) => one.id === id)));
}

recall();
addEventListener("storage", (event) => {
  if (event.key !== KEY) return;
  recall();
  announce();
});
