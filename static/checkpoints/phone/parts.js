// Pieces that several screens are made of.

import { cardFace } from "../../base/card.js";
import { keypad } from "../../base/keypad.js";
import { facesHere } from "./book.js";
import { h } from "./dom.js";
import { addDraws } from "./outbox.js";
import { announce } from "./phone.js";
import { slotName } from "./words.js";

export function bar(title, { back = "", action } = {}) {
  return h(
    "div.bar",
    null,
    back !== null && h("a.back", { href: `#/${back}` }, "Back"),
    h("h1", { tabindex: "-1" }, title),
    action,
  );
}

export const body = (...children) => h("div.body", null, children);
export const p = (...children) => h("p", null, children);
export const notice = (tone, ...children) => h(`div.notice.${tone}`, { role: tone === "bad" && "alert" }, children);
export const face = (card) => cardFace(card, facesHere());
export const faces = (draws) =>
  h(
    "span.pcs",
    null,
    draws.map(({ card }) => face(card)),
  );
export const cardName = (card) => face(card).getAttribute("aria-label");
export const cardKeys = (onCard, onErase) => keypad({ faces: facesHere(), onCard, onErase });

export function field(label, attributes, { onsubmit, oninput, submit }) {
  const input = h("input", {
    id: "field",
    autocomplete: "off",
    autocapitalize: "none",
    enterkeyhint: "go",
    oninput,
    ...attributes,
  });
  const send = (event) => {
    event.preventDefault();
    onsubmit?.(input.value);
  };
  return h(
    "form.field",
    { onsubmit: send },
    h("label", { for: "field" }, label),
    input,
    submit && h("button.button.main", null, submit),
  );
}

/** A screen's way to store draws: once however often it is asked, and never failing in silence. */
export function recorder() {
  let [busy, lost] = [false, null];
  return {
    async record(draws, then) {
      if (busy || !draws.length) return;
      const screen = location.hash;
      busy = true;
      lost = draws;
      if (await addDraws(draws)) {
        lost = null;
        if (location.hash === screen) then();
      } else {
        busy = false;
        announce();
      }
    },
    get busy() {
      return busy;
    },
    failure() {
      if (busy || !lost) return null;
      const lines = lost.map((draw) =>
        h("li", null, `${slotName(draw)}: ${draw.card ? cardName(draw.card) : "struck"}`),
      );
      return notice("bad", h("strong", null, "Not saved. Write this on paper:"), h("ul", null, lines));
    },
  };
}
