// Changes or strikes one recorded card.

import { book, givesStamps, isDealer, playerCoded, reasonFor } from "../book.js";
import { button, h } from "../dom.js";
import { bar, body, cardKeys, cardName, face, notice, p, recorder } from "../parts.js";
import { announce, newId } from "../phone.js";
import { leaveReceipt } from "../receipt.js";
import { moveOn } from "../router.js";
import { carOf, fieldsOf } from "../slot.js";
import { say, slotName } from "../words.js";

export function correct(id) {
  const draw = book().draws.get(id);
  if (!draw?.card || ["replaced", "dismissed"].includes(draw.status)) {
    return [
      bar(say`Correct a card`),
      body(p(say`That card has since been changed or taken out. Open its car to see how things stand.`)),
    ];
  }
  const who = isDealer() ? draw.player : String(carOf(draw.player));
  const saving = recorder();
  const refused = draw.status === "refused"; // the server has nothing to replace or strike
  const link = refused ? { visit: draw.visit } : { replaces: id };
  const correction = (card) => ({ id: newId(), ...fieldsOf(draw), card, ...link });
  let wanted = null;

  function want(card) {
    wanted = card === draw.card ? null : card;
    announce();
  }

  function change() {
    const right = correction(wanted);
    saving.record([right], () => {
      leaveReceipt(`${slotName(draw)} corrected`, who, [right]);
      moveOn(`car/${who}`);
    });
  }

  function strike() {
    const struck = correction(null);
    saving.record([struck], () => {
      leaveReceipt(
        `Struck the ${cardName(draw.card)} from ${slotName(draw)}.`,
        who,
        [],
        [{ ...correction(draw.card), replaces: struck.id }],
      );
      moveOn(`car/${who}`);
    });
  }

  const now = () => book().draws.get(id) ?? draw;
  return [
    bar(say`Correct a card`, { back: `car/${who}` }),
    () =>
      h(
        "div.advice",
        null,
        saving.failure() ?? (now().reason && notice("wait", `${refused ? "Refused" : "Held"}: ${reasonFor(now())}.`)),
      ),
    () =>
      h(
        "div.slots.centred",
        { tabindex: "0", role: "group", "aria-label": say`The card` },
        h("h2", null, slotName(draw)),
        p(playerCoded(draw.player)?.name),
        h("p.change", null, face(draw.card), !givesStamps() && [h("span", null, "becomes"), face(wanted)]),
      ),
    !givesStamps() && cardKeys(want, () => want(null)),
    () =>
      h(
        "div.foot",
        null,
        !refused && button("danger", "Strike it", strike),
        !givesStamps() && button("main", wanted ? "Change it" : say`Tap the right card`, change, { disabled: !wanted }),
      ),
  ];
}
