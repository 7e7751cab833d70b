// One car's visit, where a checkpoint gives stamps: one tap stamps every hand.

import { STAMP } from "../../../base/card.js";
import { carNumbered, drawsOf, playersOf } from "../book.js";
import { button, h } from "../dom.js";
import { doubtAbout } from "../notices.js";
import { bar, notice, p, recorder } from "../parts.js";
import { announce, newId, phone } from "../phone.js";
import { leaveReceipt, receipt } from "../receipt.js";
import { moveOn } from "../router.js";
import { sendNow } from "../sender.js";
import { fieldsOf, keyOf, nextPlayer } from "../slot.js";
import { playerRow } from "../slots_view.js";
import { asVisit } from "../visits.js";
import { capital, count, say, whoName } from "../words.js";

export function stamping(who) {
  const added = {}; // by code, how many hands a player has whom the list gives fewer
  // The slots that the monitor has taken out of this visit, as by striking one just now, or put into it.
  const turned = new Set(receipt()?.who === who ? (receipt().undo ?? []).map(keyOf) : []);
  const saving = recorder();

  /** Every empty slot is ready for its stamp, unless its player is withdrawn while others play on. */
  function players() {
    const all = playersOf(who, [], added);
    const allOut = all.every(({ withdrawn }) => withdrawn);
    return all.map((player) => ({
      ...player,
      slots: player.slots.map((slot) => {
        const ready = !slot.draws.length && (allOut || !player.withdrawn) !== turned.has(slot.key);
        return { ...slot, tapped: ready ? { card: STAMP } : undefined };
      }),
    }));
  }
  const slots = () => players().flatMap((player) => player.slots);

  function turn({ key }) {
    if (!turned.delete(key)) turned.add(key);
    announce();
  }

  function addHand(player, hand) {
    if (player) added[player] = hand;
    announce();
  }

  function stamp(ready) {
    const stamps = asVisit(ready.map((slot) => ({ id: newId(), ...fieldsOf(slot), card: STAMP })));
    saving.record(stamps, () => {
      leaveReceipt(`${capital(whoName(who))} stamped`, who, stamps);
      moveOn("");
    });
  }

  function putBack({ undo }) {
    recorder().record(undo, () => {
      leaveReceipt("Stamp put back", who, undo);
      announce();
    });
  }

  function advice() {
    const done = receipt();
    if (saving.failure() || saving.busy) return saving.failure();
    if (done?.undo && done.who === who)
      return notice("wait.undo", done.text, button("small", "Put it back", () => putBack(done)));
    // The other phone's stamps may turn out to be another car's, and then these are the proof.
    if (slots().every(({ draws }) => draws.length && !draws.some(({ id }) => phone.records.has(id))))
      return notice("wait.undo", "Stamped by someone else.", button("small", "They are here too", () => stamp(slots())));
    if (slots().every((slot) => slot.draws.length))
      return notice("wait", h("strong", null, "Already stamped here."), " Tap a stamp to strike it.");
    if (!carNumbered(who))
      return notice("wait", say`This car isn’t on the list yet. Go by the codes and hands on its ticket.`);
    return doubtAbout(who);
  }

  const hands = () =>
    h(
      "div.slots.stamping",
      { tabindex: "0", role: "group", "aria-label": "Hands" },
      carNumbered(who)?.description && p(carNumbered(who).description),
      players().map((player) => playerRow(player, { choose: turn, addHand })),
      /\d$/.test(who) && button("small", "Another player", () => addHand(nextPlayer(players().pop().code), 1)),
      slots().filter((slot) => !slot.draws.length).length > 1 && p("Tap a hand to leave it out."),
    );

  function foot() {
    const ready = slots().filter((slot) => slot.tapped);
    return h(
      "div.foot",
      null,
      ready.length
        ? button("main.large", `Stamp ${count(ready.length, "hand")}`, () => stamp(ready))
        : button("main", "Back to the list", () => moveOn("")),
    );
  }

  const wrong = () => drawsOf(who).length > 0 && h("a", { href: `#/move/${who}` }, say`Wrong car`);
  sendNow(); // another phone may have just stamped this car
  return [() => bar(capital(whoName(who)), { action: wrong() }), () => h("div.advice", null, advice()), hands, foot];
}
