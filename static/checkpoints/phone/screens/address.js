// The cards are stored under the address that the page came from, so a moved server is reached from here.

import { postDraws } from "../api.js";
import { body, bar, field, notice, p } from "../parts.js";
import { announce, phone, remember } from "../phone.js";
import { sendNow } from "../sender.js";
import { say } from "../words.js";

/** The origin in what was typed, which may be a whole link, and may lack its http://. */
function originOf(text) {
  const typed = text.replace(/\s/g, "");
  try {
    const url = new URL(typed.includes("://") ? typed : `${location.protocol}//${typed}`);
    return /^https?:$/.test(url.protocol) ? url.origin : null;
  } catch {
    return null;
  }
}

function whyNot(origin, trouble) {
  if (trouble.message) return trouble.message;
  if (location.protocol === "https:" && origin.startsWith("http:"))
    return say`A page from an https address can’t send to an http one. Hand the cards over instead.`;
  return `Card Rally doesn’t answer at ${origin}. Check the address, with the number after the colon, and that this phone is on the laptop’s Wi-Fi.`;
}

export function address() {
  let outcome = null;

  function report(tone, text) {
    outcome = [tone, text];
    announce();
  }

  async function tryOut(text) {
    const origin = originOf(text);
    if (!origin) return report("bad", "That isn’t an address. It looks like 192.168.1.20:8000.");
    report("wait", `Trying ${origin}…`);
    try {
      await postDraws(origin, []);
    } catch (trouble) {
      return report("bad", whyNot(origin, trouble));
    }
    await remember([], { address: origin });
    report("good", `Found it. This phone now sends to ${origin}.`);
    return sendNow();
  }

  return [
    bar("New address", { back: "more" }),
    () =>
      body(
        p(
          say`A laptop that moves to the finish often gets a new address. Ask the organizer for it and type it here. Don’t scan a new pass yet: your cards are kept with this page.`,
        ),
        p(`This phone sends to ${phone.notes.address ?? location.origin}.`),
      ),
    field(
      "The server’s address",
      { inputmode: "url", spellcheck: "false", autocorrect: "off" },
      { onsubmit: tryOut, submit: "Send" },
    ),
    () => body(outcome && notice(...outcome)),
  ];
}
