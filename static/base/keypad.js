// The keypad: one tap a card or a die, or two taps with suits, in either order.

import { PIPS, RANKS, SUITS, cardFace, rankName } from "./card.js";

/** Gives the keypad's element. `onCard` gets "K", or "KH" with suits, or a die's "3". */
export function keypad({ faces = "ranks", onCard, onErase }) {
  const [suits, dice] = [faces === "suits", faces === "dice"];
  const pad = document.createElement("div");
  pad.className = `keypad keypad-${faces}`;
  pad.setAttribute("role", "group");
  pad.setAttribute("aria-label", dice ? "Dice" : "Cards");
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

  for (const rank of dice ? PIPS : RANKS) {
    const key = addKey(dice ? {} : { textContent: rank, title: rankName(rank) }, () => choose({ rank }));
    key.dataset.key = rank;
    if (dice) key.append(cardFace(rank, faces));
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

/** Lets a real keyboard press the keys. 0 and T are the ten, and among cards 1 is nothing, so "10" is a ten too. */
export function typeOn(pad, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const typed = { 0: "10", T: "10" }[event.key.toUpperCase()] ?? event.key.toUpperCase();
  const keys = [...pad.querySelectorAll("[data-key]")];
  const key = typed === "BACKSPACE" ? pad.querySelector(".erase") : keys.find((one) => one.dataset.key === typed);
  if (!key) return;
  event.preventDefault();
  key.click();
}
