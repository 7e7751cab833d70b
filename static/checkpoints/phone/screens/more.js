// What isn't needed for every car, and the screen for a phone that has no list yet.

import { book, isDealer, sheet } from "../book.js";
import { h, link } from "../dom.js";
import { bar, body, notice, p } from "../parts.js";
import { phone } from "../phone.js";
import { survivesReload } from "../upkeep.js";
import { wayBack } from "../way_back.js";
import { say } from "../words.js";

export function more() {
  const choices = () =>
    body(
      wayBack(),
      p(h("strong", null, sheet().rally.name), h("br"), `${sheet().title}, kept by ${sheet().pass.name}`),
      !isDealer() && link("main", "Close checkpoint", "close"),
      link("", say`Held cards (${book().held.length})`, "held"),
      link("", "Try it in airplane mode", "airplane"),
      link("", "Help", "help"),
      h("h2", null, say`If cards won’t send`),
      p(
        "They are safe on this phone, and go by themselves while this page is open and has signal.",
        !survivesReload() && " Don’t reload the page. If it closes, scan your pass again with the Camera app.",
      ),
      link("", "The laptop has a new address", "address"),
      link("", say`Hand the cards over`, "handover"),
    );
  return [bar("More"), choices];
}

function whyNoList({ code, message }) {
  if (code === "unknown_pass") return notice("bad", `${message} Scan it again, or ask the organizer for a new one.`);
  if (message) return notice("bad", message);
  return [
    notice("wait", say`This pass needs signal once, to fetch the list of cars. Until then, write the cards on paper.`),
    link("", "The laptop has a new address", "address"),
  ];
}

export const opening = () => [
  bar("Check sheet", { back: null }),
  () => body(phone.trouble ? whyNoList(phone.trouble) : p(say`Fetching the list of cars…`)),
];
