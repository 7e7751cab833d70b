// The croupier's keypad.

import { rankName } from "../base/card.js";
import { keypad, typeOn } from "../base/keypad.js";
import { tap } from "./taps.js";

const form = document.getElementById("real-cards");
const keys = form.querySelector("fieldset");
const pad = keypad({
  onCard: (card) => tap(form, form.dataset.enter, { card }, `the ${rankName(card)}`),
  onErase: () => tap(form, form.dataset.takeBack, {}, "“Take back”"),
});

function followTheTable() {
  // On a phone the cards and the keys fit the screen only once the page's top has scrolled away.
  if (keys.disabled && form.elements.coup) form.parentElement.scrollIntoView({ block: "nearest" });
  keys.disabled = !form.elements.coup;
}

keys.append(pad);
followTheTable();
addEventListener("htmx:afterSwap", followTheTable);
addEventListener("keydown", (event) => typeOn(pad, event));
