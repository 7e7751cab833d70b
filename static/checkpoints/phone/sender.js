// Keeps trying the server, by itself, for as long as the page is open.

import { Trouble } from "./api.js";
import { unsent } from "./outbox.js";
import { announce, load, on, phone } from "./phone.js";
import { exchange, sendStrays } from "./sync.js";

const DEALERS_PACE = 1000;
const MONITORS_PACE = 10000;
const LONGEST_WAIT = 15000;
let [timer, running, again, failures, inTouch] = [null, false, false, 0, false];

/** The page's own address is tried as well as a typed one, since the laptop may move back. */
async function reach() {
  let trouble = null;
  for (const address of new Set([phone.notes.address ?? location.origin, location.origin])) {
    try {
      await exchange(address);
      phone.reachedAt = address;
      await sendStrays(address);
      return null;
    } catch (error) {
      if (!(error instanceof Trouble)) console.error(error);
      if (!trouble || error.code !== "no_signal")
        trouble = { code: error.code ?? "not_the_server", message: error.message };
      if (error.message) break; // the server itself spoke
    }
  }
  return trouble;
}

function pause() {
  if (failures) return Math.min(1000 * 2 ** (failures - 1), LONGEST_WAIT);
  if (unsent().length) return 200;
  return phone.notes.sheet?.pass.checkpoint === null && !document.hidden ? DEALERS_PACE : MONITORS_PACE;
}

export async function sendNow() {
  again = running;
  if (running) return;
  running = true;
  clearTimeout(timer);
  if (!phone.loaded) await load();
  phone.trouble = await reach();
  failures = phone.trouble ? failures + 1 : 0;
  running = false;
  timer = setTimeout(sendNow, again ? 0 : pause());
  if (!inTouch && !phone.trouble) announce("contact");
  inTouch = !phone.trouble;
  announce();
}

export function keepSending() {
  on("saved", sendNow);
  addEventListener("online", sendNow);
  addEventListener("offline", sendNow);
  // A page in the background may have slept through what another tab said.
  document.addEventListener("visibilitychange", () => document.hidden || load().then(sendNow));
  sendNow();
}
