// Gives the phone's draws as text or a file, for the desk to take in. docs/offline.md has the format.

import { sheet } from "../book.js";
import { button, h } from "../dom.js";
import { cardsIn, ownRecords } from "../outbox.js";
import { bar, body, notice, p } from "../parts.js";
import { announce, phone } from "../phone.js";
import { tappedCars } from "../tapped.js";
import { count, say } from "../words.js";

/** Sent draws go too, since the server may have been restored without this phone hearing of it. */
function asText() {
  const { rally, pass } = sheet();
  return JSON.stringify({
    cardrally: 1,
    rally: rally.slug,
    pass: pass.id,
    monitor: pass.name,
    checkpoint: pass.checkpoint,
    device: phone.device ?? "",
    closed: Boolean(phone.notes.closing),
    draws: ownRecords().map(({ draw }) => draw),
  });
}

function asFile() {
  const { rally, pass } = sheet();
  return new File([asText()], `${rally.slug}-${pass.checkpoint ? `checkpoint-${pass.checkpoint}` : "finish"}.txt`, {
    type: "text/plain",
  });
}

function download() {
  const file = asFile();
  h("a", { href: URL.createObjectURL(file), download: file.name }).click();
}

export function handover() {
  let said = "";

  function copy() {
    const box = document.getElementById("handover");
    box.focus();
    box.setSelectionRange(0, box.value.length);
    // navigator.clipboard needs HTTPS.
    said = document.execCommand("copy")
      ? "Copied. Paste it into a message to the organizer."
      : "Hold a finger on the text and choose Copy.";
    announce();
  }

  const share = () => navigator.share({ files: [asFile()] }).catch(() => {}); // closing the share sheet rejects
  const ways = () =>
    body(
      p(
        `If this phone can’t reach the server, give its ${count(cardsIn(ownRecords()), "card")} to the organizer by message, mail or cable. Nothing counts twice if the phone gets through later.`,
      ),
      tappedCars().length > 0 &&
        notice("wait", say`Cards that you haven’t confirmed are left out: car ${tappedCars().join(", ")}.`),
      navigator.canShare?.({ files: [new File([""], "cards.txt", { type: "text/plain" })] }) &&
        button("main", "Share the file", share),
      button("", "Save as a file", download),
      button("", "Copy the text", copy),
      h("p", { role: "status" }, said),
      h("label", { for: "handover" }, say`The cards as text`),
      h("textarea", { id: "handover", readonly: true, rows: 5 }, asText()),
    );
  return [bar(say`Hand the cards over`, { back: "more" }), ways];
}
