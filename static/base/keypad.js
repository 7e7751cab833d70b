// The keypad of A to K: one tap a card, or two with suits, in either order.

import { RANKS, SUITS, rankName } from "./card.js";

/** Gives the keypad's element. `onCard` gets "K", or "KH" with suits. */
export function keypad({ suits = false, onCard, onErase }) {
  const pad = document.createElement("div");
  pad.className = "keypad";
  pad.setAttribute("role", "group");
  pad.setAttribute("aria-label", "Cards");
  let chosen = {};

  function choose(part) {
    chosen = part ? { ...chosen, ...part } : {};
    const card = chosen.rank && (chosen.suit || !suits) ? chosen.rank + (chosen.suit ?? "") : null;
    if (card) chosen = {};
    for (const key of suits ? pad.querySelectorAll("[data-key]") : []) {
      key.setAttribute("aria-pressed", Object.values(chosen).includes(key.dataset.key));
    }
    if (card) onCard(card);
  }

  function addKey(properties, press) {
    const key = Object.assign(document.createElement("button"), { type: "button", ...properties });
    key.addEventListener("click", press);
    return pad.appendChild(key);
  }

  for (const rank of RANKS) {
    addKey({ textContent: rank, title: rankName(rank) }, () => choose({ rank })).dataset.key = rank;
  }
  const erase = () => (Object.keys(chosen).length ? choose(null) : onErase());
  addKey({ textContent: "Take back", className: "erase" }, erase);
  for (const [suit, name] of suits ? Object.entries(SUITS) : []) {
    const key = addKey({ className: `suit suit-${suit}` }, () => choose({ suit }));
    key.dataset.key = suit;
    key.setAttribute("aria-label", name);
  }
  return pad;
}

/** Lets a real keyboard press the keys. 0 and T are the ten, and 1 is nothing, so "10" is a ten too. */
export function typeOn(pad, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const typed = { 0: "10", T: "10" }[event.key.toUpperCase()] ?? event.key.toUpperCase();
  const keys = [...pad.querySelectorAll("[data-key]")];
  const key = typed === "BACKSPACE" ? pad.querySelector(".erase") : keys.find((one) => one.dataset.key === typed);
  if (!key) return;
  event.preventDefault();
  key.click();
}
