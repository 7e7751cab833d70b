// "Wrong car": moves a visit's cards, in order, to the right one, having shown where each will land.

import { carNumbered, drawsOf, isDealer, playerCoded } from "../book.js";
import { button, h } from "../dom.js";
import { drawsFor, planMove } from "../moves.js";
import { doubtAbout } from "../notices.js";
import { bar, body, cardName, face, faces, field, notice, p, recorder } from "../parts.js";
import { announce } from "../phone.js";
import { leaveReceipt } from "../receipt.js";
import { moveOn } from "../router.js";
import { belongsTo, inDrawingOrder, whoIs } from "../slot.js";
import { visitsOf } from "../visits.js";
import { capital, say, slotName, whoName } from "../words.js";

/** Why the organizer would have to look at this card, if they would. */
function trouble({ card, to }) {
  if (!to) return false;
  if (to.stays && to.stays.card !== card.card) return `Has the ${cardName(to.stays.card)} already`;
  return !isDealer() && to.hand > playerCoded(to.player)?.hands && "That hand wasn’t bought";
}

/** Whether the right car's places are taken, and by more than these same cards entered twice. */
function looksMixedUp({ move: moves, swap }) {
  return moves.some(trouble) || (moves.some(({ to }) => to.stays) && swap.length !== 2 * moves.length);
}

function toggle(set, id) {
  if (!set.delete(id)) set.add(id);
  announce();
}

export function move(from) {
  const saving = recorder();
  const chosen = new Set([visitsOf(from).pop()?.id]);
  const turned = new Set();
  let [to, swapping] = [null, null];

  function carryOut(moves, swap) {
    const theirs = moves.filter((one) => one.to && belongsTo(to, one.to.player)).map(({ card }) => card);
    saving.record(drawsFor(moves), () => {
      leaveReceipt(`${swap ? "Swapped with" : "Moved to"} ${whoName(to)}`, to, theirs);
      moveOn("");
    });
  }

  function visitRow({ id, cards }) {
    const attributes = { type: "button", role: "checkbox", "aria-checked": String(chosen.has(id)) };
    const note = id === "tapped" && h("small", null, "Not confirmed");
    return h("button.row.choice", { ...attributes, onclick: () => toggle(chosen, id) }, faces(cards), note);
  }

  function whatMoves() {
    const visits = visitsOf(from);
    const own = visits.flatMap(({ cards }) => cards);
    const theirs = drawsOf(from).some((draw) => !own.some(({ card, player }) => card === draw.card && player === draw.player));
    const others = theirs && say`Cards from another phone or from paper stay. If they are wrong, tell the organizer.`;
    if (!own.length) return body(notice("wait", say`This phone has put no card down to ${whoName(from)}. `, others));
    return body(
      visits.length > 1 ? [p(say`Which cards move?`), visits.map(visitRow)] : h("p.moving", null, "These move:", faces(own)),
      others && h("p.facts", null, others),
    );
  }

  function line(one, index, moves) {
    const before = moves[index - 1]?.to.player;
    const splits = !isDealer() && !carNumbered(to) && before && belongsTo(to.replace(/\D$/, ""), one.to.player);
    const label = before === one.to.player ? "Next player" : "Same player";
    const note = trouble(one) ? h("small.hint", null, trouble(one)) : h("small", null, playerCoded(one.to.player)?.name);
    return h(
      "li.row",
      null,
      face(one.card.card),
      h("span.about", null, `to ${slotName(one.to)} `, note),
      splits && button("small", label, () => toggle(turned, one.card.id)),
    );
  }

  function preview() {
    const cards = visitsOf(from).flatMap((visit) => (chosen.has(visit.id) ? visit.cards : []));
    if (!to || !cards.length || saving.busy) return body();
    if (belongsTo(from, to) || belongsTo(to, from))
      return body(p("That is where they are now. Type the number that they should have."));
    const plan = planMove(cards.sort(inDrawingOrder), from, to, turned);
    const swap = plan.swap && (!plan.move || (swapping ?? looksMixedUp(plan)));
    const moves = swap ? plan.swap : plan.move;
    if (!moves)
      return body(
        notice("wait", say`${capital(whoName(to))} doesn’t have that many cards to draw. Strike them one by one instead.`),
      );
    const otherWay = () => {
      swapping = !swap;
      announce();
    };
    return body(
      saving.failure(),
      carNumbered(to) ? doubtAbout(to) : notice("wait", say`That car isn’t on this phone’s list. Check its ticket.`),
      plan.swap &&
        notice(
          "wait.undo",
          say`${capital(whoName(to))} has cards already. ${swap ? "The two change places." : "Were the two mixed up?"}`,
          plan.move && button("small", swap ? "Don’t swap" : "Swap them", otherWay),
        ),
      h("ul.rows", null, moves.filter((one) => one.to).map(line)),
      !moves.some((one) => one.to) && notice("wait", `${capital(whoName(to))} is stamped already, so these are only struck.`),
      moves.some(trouble) && notice("wait", say`The organizer will decide about the cards marked in red.`),
      button("main.stays", `${swap ? "Swap with" : "Move to"} ${whoName(to)}`, () => carryOut(moves, swap)),
    );
  }

  function typed(event) {
    [to, swapping] = [whoIs(event.target.value), null];
    announce();
  }

  return [
    bar(isDealer() ? "Wrong player" : say`Wrong car`, { back: `car/${from}` }),
    whatMoves,
    chosen.has(undefined)
      ? null
      : field(
          isDealer() ? "The right player’s code" : say`The right car’s number`,
          { inputmode: isDealer() ? "text" : "numeric", maxlength: 10 },
          { oninput: typed },
        ),
    preview,
  ];
}
