// A dealer's ticks and counts. They never wait on the phone as cards do, since the server's clock says who was in time.

import { postReturn } from "./api.js";
import { carNumbered } from "./book.js";
import { h } from "./dom.js";
import { notice } from "./parts.js";
import { announce, phone } from "./phone.js";
import { refresh } from "./sync.js";
import { say } from "./words.js";

const DOUBLE_TAP = 800;

export const canReturn = (car) => car.checked_in && !car.withdrawn;

/** A screen's way to tell the server about cars, and to say so if it couldn't. */
export function reporter() {
  const sending = new Set();
  const tappedAt = new Map();
  const failures = new Map();

  async function report(path, number, news) {
    if (sending.has(number) || performance.now() - tappedAt.get(number) < DOUBLE_TAP) return false;
    tappedAt.set(number, performance.now());
    sending.add(number);
    failures.delete(number);
    announce();
    const address = phone.reachedAt ?? location.origin;
    try {
      await postReturn(address, path, { car: number, ...news });
      await refresh(address);
    } catch ({ message }) {
      failures.set(number, { message, back: news.back });
    }
    sending.delete(number);
    announce();
    return !failures.has(number);
  }

  function failure(number) {
    const { message, back } = failures.get(number) ?? {};
    // Only the answer may have been lost, and then the next list shows the tick.
    if (!message && back === carNumbered(number)?.back) failures.delete(number);
    const unanswered = say`No answer about car ${number}, and this phone won’t send it later. Try again, or tell the organizer.`;
    return failures.has(number) && notice("bad", message || unanswered);
  }

  /** A car's tick, which a second tap takes back. */
  function tick({ number, back, late }, ...about) {
    const state = sending.has(number) ? "Sending…" : late ? "Back after the cut-off" : back ? "Back. Tap to undo" : "Tap when it is back";
    return h(
      "button.row.choice.tick",
      { type: "button", role: "checkbox", "aria-checked": String(back), onclick: () => report("back", number, { back: !back }) },
      about,
      h("small", null, state),
    );
  }

  return { report, failure, tick, isSending: (number) => sending.has(number) };
}
