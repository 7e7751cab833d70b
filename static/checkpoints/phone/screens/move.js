// "Wrong car": moves a car's cards, in order, to the right one.

import { cardFace } from "../../../base/card.js";
import { carNumbered, isDealer, playerCoded } from "../book.js";
import { button, h } from "../dom.js";
import { drawsFor, planMove } from "../moves.js";
import { bar, body, field, notice, p, recorder } from "../parts.js";
import { announce } from "../phone.js";
import { leaveReceipt } from "../receipt.js";
import { moveOn } from "../router.js";
import { belongsTo, whoIs } from "../slot.js";
import { tapped } from "../tapped.js";
import { capital, count, slotName, whoName } from "../words.js";

function line({ card, to }) {
  return h(
    "li.row",
    null,
    cardFace(card.card),
    h("span.about", null, `to ${slotName(to)} `, h("small", null, playerCoded(to.player)?.name)),
  );
}

export function move(from) {
  const saving = recorder();
  let to = null;

  function carryOut({ moves, swap }) {
    const finish = () => {
      const theirs = moves.filter((one) => belongsTo(to, one.to.player)).map(({ card }) => card);
      leaveReceipt(`${swap ? "Swapped with" : "Moved to"} ${whoName(to)}`, to, theirs);
      moveOn("");
    };
    const draws = drawsFor(moves);
    if (draws.length) saving.record(draws, finish);
    else finish();
  }

  function preview() {
    if (!to) return body(p(`The cards put down to ${whoName(from)} go to the right one, in the same order.`));
    if (belongsTo(from, to) || belongsTo(to, from))
      return body(p("That is where they are now. Type the number that they should have."));
    const plan = planMove(from, to, tapped());
    if (!plan)
      return body(
        notice(
          "wait",
          `${capital(whoName(to))} doesn’t have that many cards to draw. Strike the cards one by one instead.`,
        ),
      );
    if (!plan.moves.length) return body(p(`${capital(whoName(from))} has no cards to move.`));
    const surplus = plan.moves.filter((one) => one.surplus).length;
    return body(
      saving.failure(),
      !carNumbered(to) && notice("wait", "That car isn’t on this phone’s list. Check its ticket."),
      plan.swap && notice("wait", `${capital(whoName(to))} has cards already, so the two would change places.`),
      carNumbered(to) &&
        surplus > 0 &&
        notice(
          "wait",
          `That is ${count(surplus, "card")} more than the list has room for. The organizer will look at it.`,
        ),
      button("main", plan.swap ? `Swap with ${whoName(to)}` : `Move to ${whoName(to)}`, () => carryOut(plan)),
      h("ul.rows", null, plan.moves.map(line)),
    );
  }

  function typed(event) {
    to = whoIs(event.target.value);
    announce();
  }

  return [
    bar(isDealer() ? "Wrong player" : "Wrong car", { back: `car/${from}` }),
    field(
      isDealer() ? "The right player’s code" : "The right car’s number",
      { inputmode: isDealer() ? "text" : "numeric", maxlength: 10 },
      { oninput: typed },
    ),
    preview,
  ];
}
