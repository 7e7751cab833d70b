// The one line that says where the cards are.

import { book, isDealer, sheet } from "./book.js";
import { isReopened } from "./notices.js";
import { cardsIn, strays, unsent } from "./outbox.js";
import { phone } from "./phone.js";
import { tapped } from "./tapped.js";
import { count, say } from "./words.js";

const WAITING_FOR = {
  no_signal: "waiting for signal",
  not_the_server: "but this network doesn’t lead to the rally’s server",
  server_down: "waiting for the server, which isn’t answering",
  revoked_pass: "sending…",
};

const amount = (records) => (cardsIn(records) ? count(cardsIn(records), "card") : "A correction");

/** Gives the line's tone and its text. */
export function status() {
  const { trouble } = phone;
  const waiting = unsent();
  if (phone.cannotStore) return ["bad", say`This phone can’t save cards. Use paper.`];
  if (waiting.length) {
    const saved = `${amount(waiting)} saved on this phone`;
    if (!trouble) return ["wait", `${saved}, sending…`];
    return WAITING_FOR[trouble.code]
      ? ["wait", `${saved}, ${WAITING_FOR[trouble.code]}`]
      : ["bad", `${saved}. ${trouble.message}`];
  }
  if (!sheet()) return ["wait", trouble ? trouble.message || "Waiting for signal" : "Opening…"];
  // A server restored from before this pass was made has none of its cards.
  if (trouble?.code === "unknown_pass") return ["bad", trouble.message];
  if (strays().length) return ["wait", `${amount(strays())} from another pass still to send`];
  if (tapped().length) return ["wait", `${count(tapped().length, "card")} not confirmed yet`];
  const held = book().held.length;
  const sent = held ? `All sent, ${held} held` : "All sent";
  if (trouble?.message && !sheet().revoked) return ["bad", `${sent}. ${trouble.message}`];
  if (isReopened()) return ["wait", `${sent}. Now close the checkpoint again.`];
  return trouble && isDealer() && !sheet().revoked
    ? ["wait", `${sent}. No signal, so the list may be old.`]
    : ["good", sent];
}
