// Shows one screen at a time, chosen by what follows the # so that the phone's back button works.
// A screen gives a list of parts. A part is an element, or a function that gives one afresh at every change.

import { h, patch } from "./dom.js";

const main = document.getElementById("screen");
const DOUBLE_TAP = 800; // an unsteady hand’s is slow
let live = [];
let lastTap = null;

/** Leaves a screen whose work is done, so that the back button doesn't return to it. */
export const moveOn = (to) => location.replace(`#/${to}`);

/** The second half of a double tap would land on the next screen, perhaps on a card. */
function shieldLastTap() {
  if (!lastTap || performance.now() - lastTap.timeStamp > DOUBLE_TAP) return;
  const shield = document.body.appendChild(h("div.shield"));
  Object.assign(shield.style, { left: `${lastTap.clientX}px`, top: `${lastTap.clientY}px` });
  setTimeout(() => shield.remove(), DOUBLE_TAP);
}

function followCursor() {
  const cursor = main.querySelector(".slot[aria-current]");
  if (cursor && cursor.dataset.key !== main.dataset.cursor) {
    cursor.closest(".player").scrollIntoView({ block: "nearest" });
    cursor.scrollIntoView({ block: "nearest" });
  }
  main.dataset.cursor = cursor?.dataset.key ?? "";
}

export function show(parts) {
  const built = parts.filter(Boolean).map((part) => ({ part, element: part instanceof Node ? part : part() }));
  live = built.filter(({ part }) => !(part instanceof Node));
  main.replaceChildren(...built.map(({ element }) => element));
  main.className = main.querySelector(".foot") ? "with-keypad" : "";
  main.dataset.cursor = "";
  document.title = `${main.querySelector("h1").textContent} · Check sheet`;
  // With a real keyboard the next number can be typed at once. On a phone that would cover the list.
  const field = matchMedia("(pointer: fine)").matches && main.querySelector("input");
  (field || main.querySelector("h1")).focus({ preventScroll: true });
  scrollTo(0, 0);
  followCursor();
  shieldLastTap();
}

export function redraw() {
  for (const one of live) one.element = patch(one.element, one.part());
  followCursor();
}

addEventListener("click", (event) => (lastTap = event.detail ? event : null), { capture: true });
