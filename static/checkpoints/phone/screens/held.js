// The cards that the server didn't count, and why.

import { book, reasonFor } from "../book.js";
import { h } from "../dom.js";
import { bar, body, face, p } from "../parts.js";
import { say, slotName } from "../words.js";

function line(draw) {
  const refused = draw.status === "refused" && " The server didn’t keep it, so tap it and enter it again.";
  const about = h(
    "span.about",
    null,
    h("b", null, draw.card ? slotName(draw) : `Striking ${slotName(draw)}`),
    " ",
    h("small", null, `${reasonFor(draw)}.`, refused),
  );
  return h(
    "li",
    null,
    draw.card ? h("a.row", { href: `#/card/${draw.id}` }, face(draw.card), about) : h("div.row", null, about),
  );
}

export function held() {
  const cards = () =>
    book().held.length
      ? body(
          p(
            "These reached the server but don’t count yet. The organizer decides about each. If one was a slip, tap it to correct it.",
          ),
          h("ul.rows", null, book().held.map(line)),
        )
      : body(p(say`No card is held.`));
  return [bar(say`Held cards`), cards];
}
