// The croupier's keypad. Taps wait their turn, so that fast ones arrive in order and none is lost.

import { keypad, typeOn } from "../base/keypad.js";

const form = document.getElementById("real-cards");
const keys = form.querySelector("fieldset");
const waiting = [];
let answered = false;

async function send(address, values) {
  if (waiting.push([address, values]) > 1) return;
  while (waiting.length) {
    const [next, nextValues] = waiting[0];
    answered = false;
    await htmx.ajax("POST", next, { source: form, values: nextValues, swap: "none" }).catch(() => {});
    // After a card that didn't go in, the ones behind it would land in the wrong places.
    const goOn = answered && !keys.disabled && !document.querySelector("#notice .alert-danger");
    waiting.splice(0, goOn ? 1 : waiting.length);
  }
}

const pad = keypad({ onCard: (card) => send(form.dataset.enter, { card }), onErase: () => send(form.dataset.takeBack, {}) });

function followTheTable() {
  // On a phone the cards and the keys fit the screen only once the page's top has scrolled away.
  if (keys.disabled && form.elements.coup) form.parentElement.scrollIntoView({ block: "nearest" });
  keys.disabled = !form.elements.coup;
}

keys.append(pad);
followTheTable();
form.addEventListener("htmx:afterRequest", (event) => (answered = event.detail.successful));
addEventListener("htmx:afterSwap", followTheTable);
addEventListener("keydown", (event) => typeOn(pad, event));
