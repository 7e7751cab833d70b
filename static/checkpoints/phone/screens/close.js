// Tells the organizer that nothing more will come from this phone.

import { stillToCome } from "../book.js";
import { button, h, link } from "../dom.js";
import { isClosed } from "../notices.js";
import { bar, body, notice, p } from "../parts.js";
import { phone, save } from "../phone.js";
import { tappedCars } from "../tapped.js";
import { count, say } from "../words.js";

const NAMED = 20;

function missing() {
  const cars = stillToCome().map(({ who }) => who);
  if (!cars.length) return p(say`Every car on the list has drawn here.`);
  return notice(
    "wait",
    `${count(cars.length, "car")} still to come: ${cars.slice(0, NAMED).join(", ")}${cars.length > NAMED ? " and more" : ""}.`,
  );
}

function state() {
  if (tappedCars().length) {
    return body(
      p(say`First confirm these cards, or take them back.`),
      tappedCars().map((car) => link("", say`Open car ${car}`, `car/${car}`)),
    );
  }
  if (isClosed()) {
    return body(
      notice("good", h("strong", null, "Closed."), say` The organizer has every card from this phone. Thank you!`),
      p(say`If another car turns up, record it as usual and close again.`),
    );
  }
  if (phone.notes.closing) {
    return body(
      notice("wait", h("strong", null, "Closed on this phone, but the organizer doesn’t know yet.")),
      p("Keep this page open until you have signal, or open it again at the finish."),
      link("", "The laptop has a new address", "address"),
      link("", say`Hand the cards over`, "handover"),
    );
  }
  return body(
    missing(),
    p(
      say`Closing tells the organizer that nothing more will come from this phone. You can still record a late car afterwards.`,
    ),
    button("main", "Close checkpoint", () => save([], { closing: { epoch: null } })),
  );
}

export const close = () => [bar("Close checkpoint"), state];
