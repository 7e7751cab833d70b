// What the monitor should know or do before the next car.

import { book, carNumbered, isDealer, sheet } from "./book.js";
import { h } from "./dom.js";
import { strays, unsent } from "./outbox.js";
import { notice } from "./parts.js";
import { phone } from "./phone.js";
import { tappedCars } from "./tapped.js";
import { survivesReload } from "./upkeep.js";
import { count, say } from "./words.js";

const LONG_SILENCE = 10 * 60000;

const pointer = (text, href) => h("a.notice.wait", { href }, text);

export function isClosed() {
  const { closing: asked, epoch } = phone.notes;
  return Boolean(asked?.epoch) && asked.epoch === epoch && !unsent().length && phone.trouble?.code !== "unknown_pass";
}

/** A card puts a car on the road and in the pot, so one that may not be there needs a second look. */
export function doubtAbout(who) {
  const { checked_in: checkedIn, players } = carNumbered(who) ?? {};
  if (players?.length && players.every(({ withdrawn }) => withdrawn))
    return notice("wait", h("strong", null, say`This car was withdrawn.`), " Check the number on its ticket.");
  if (checkedIn !== false) return null;
  return notice("wait", h("strong", null, "Not checked in when this list was made."), " Check the number on its ticket.");
}

export const isReopened = () => Boolean(phone.notes.reopened) && !phone.notes.closing;

function closing() {
  if (isReopened()) return pointer("This checkpoint is open again. Close it when you are done.", "#/close");
  if (isClosed())
    return notice("good", say`This checkpoint is closed, and the organizer knows. Recording a car opens it again.`);
  return phone.notes.closing && pointer("Closed on this phone. The organizer is told when there is signal.", "#/close");
}

function outOfTouch() {
  if (!phone.trouble || sheet().revoked) return null;
  if (phone.trouble.code === "unknown_pass")
    return pointer(say`Your cards are safe on this phone. Hand them over to the organizer.`, "#/handover");
  const stuck = unsent().length > 0 && Date.now() - phone.notes.heard > LONG_SILENCE;
  return [
    !survivesReload() &&
      h(
        "p.facts",
        null,
        h("strong", null, "Don’t reload this page."),
        " If it closes, scan your pass again with the Camera app, or find it in the browser’s history.",
      ),
    stuck && h("a.aside", { href: "#/more" }, "At the finish and still not sent?"),
  ];
}

export function notices() {
  const { held, draws } = book();
  const untried =
    !isDealer() && !phone.notes.airplane?.passed && !draws.size && !phone.notes.closing && !sheet().revoked;
  return [
    phone.cannotStore &&
      notice(
        "bad",
        say`This phone’s storage is full or turned off, so write the cards on paper. Private browsing can cause this.`,
      ),
    sheet().revoked &&
      notice(
        "bad",
        say`This pass has been revoked. Its cards still go to the organizer, who decides whether they count. Ask for a new pass.`,
      ),
    tappedCars().map((car) => pointer(say`Car ${car} has cards that you haven’t confirmed.`, `#/car/${car}`)),
    held.length > 0 && pointer(`${count(held.length, "card")} held for the organizer. See why.`, "#/held"),
    strays().length > 0 &&
      pointer(say`Open the other pass to see its cards or hand them over.`, `../${strays()[0].token}/`),
    closing(),
    outOfTouch(),
    untried && h("p.facts", null, "Did this open inside a chat app or a scanner? Choose “Open in Safari”, or scan your pass with the Camera app."),
    untried && h("a.aside", { href: "#/airplane" }, "Before you set off, try it in airplane mode"),
  ];
}
