// One car's cards: tap them in, then confirm.

import { carNumbered, drawsOf, isDealer, playersOf, sheet, stillToCome } from "../book.js";
import { button, h, link } from "../dom.js";
import { doubtAbout } from "../notices.js";
import { bar, cardKeys, notice, p, recorder } from "../parts.js";
import { announce } from "../phone.js";
import { leaveReceipt, receipt } from "../receipt.js";
import { canReturn, reporter } from "../returns.js";
import { moveOn } from "../router.js";
import { sendNow } from "../sender.js";
import { belongsTo, carOf, inDrawingOrder, keyOf, nextPlayer } from "../slot.js";
import { playerRow } from "../slots_view.js";
import { tap, tapped, untap } from "../tapped.js";
import { asVisit } from "../visits.js";
import { capital, count, say, whoName } from "../words.js";

const isEmpty = (slot) => !slot.draws.length && !slot.tapped;
const countsTokens = () => sheet().collects === "tokens" && sheet().full_set;

/** For a dealer, who is offered only the cards that are earned. */
function stampWarning(who) {
  const players = (carNumbered(who)?.players ?? []).filter(({ code }) => belongsTo(who, code));
  const lacking = new Map();
  for (const { code, unstamped = [] } of players)
    for (const { hand, checkpoint } of unstamped) {
      const name = `${code} hand ${hand}`;
      lacking.set(name, [...(lacking.get(name) ?? []), checkpoint]);
    }
  if (!lacking.size) return null;
  const [[first, stops]] = lacking;
  const others = lacking.size > 1 ? `, and ${count(lacking.size - 1, "other hand")}` : "";
  const which = `${first} at checkpoint${stops.length > 1 ? "s" : ""} ${stops.join(", ")}${others}`;
  const advice = !countsTokens() && " If they were there, send them to the finish desk.";
  return notice("wait", h("strong", null, `Nothing is counted for ${which}.`), advice);
}

function stillOpenWarning(who, slots) {
  if (sheet().collects && sheet().collects !== "cards") return stampWarning(who);
  const owed = new Set(slots.filter((slot) => !slot.draws.length).map(({ checkpoint }) => checkpoint));
  const open = (sheet().open_checkpoints ?? []).filter((number) => owed.has(number));
  if (!open.length) return null;
  const which = open.length > 1 ? `Checkpoints ${open.join(", ")} haven’t` : `Checkpoint ${open[0]} hasn’t`;
  return notice(
    "wait",
    h("strong", null, `${which} closed.`),
    say` Ask if they drew there: a card still on the monitor’s phone would beat this one.`,
  );
}

/** The player after this one in the dealer's list, going round. */
function nextUp(who) {
  const others = stillToCome().filter((turn) => !belongsTo(who, turn.who));
  return (others.find((turn) => carOf(turn.who) >= carOf(who)) ?? others[0])?.who;
}

export function entry(who) {
  const added = []; // hands that the list doesn't have, each `after` so many tapped cards
  const saving = recorder();
  const server = reporter();
  let wasOut = false;
  let [chosen, spare] = [null, false];

  const mine = () => tapped().filter(({ player }) => belongsTo(who, player));
  const players = () =>
    playersOf(who, mine(), Object.fromEntries(added.map(({ player, hand }) => [player, hand]))).filter(
      ({ slots }) => slots.length,
    );
  const justAdded = () => added.filter(({ after }) => after >= mine().length).pop();
  const expected = () =>
    players()
      .filter(({ withdrawn }) => !withdrawn)
      .flatMap(({ slots }) => slots);

  /** The slot that was chosen, or else the next empty one after the last card tapped. */
  function cursor() {
    const picked = players()
      .flatMap(({ slots }) => slots)
      .find((slot) => slot.key === chosen && (slot.tapped || isEmpty(slot)));
    const last = mine().pop();
    const pool = players().every(({ withdrawn }) => withdrawn)
      ? players()
      : players().filter(({ withdrawn, code }) => !withdrawn || code === last?.player);
    const empty = pool.flatMap(({ slots }) => slots).filter(isEmpty);
    return picked ?? empty.find((slot) => last && inDrawingOrder(slot, last) > 0) ?? empty[0];
  }

  function choose(slot) {
    [chosen, spare] = [slot?.key, false];
    announce();
  }

  function addHand(player, hand) {
    added.push({ player, hand, after: mine().length });
    choose(null);
  }

  function addPlayer() {
    const next = nextPlayer(players().pop().code);
    if (next) addHand(next, 1);
  }

  function takeBackHand() {
    added.splice(added.indexOf(justAdded()), 1);
    choose(null);
  }

  function onCard(card) {
    if (saving.busy) return;
    const slot = cursor();
    [chosen, spare] = [null, !slot];
    if (slot) tap(slot, card);
    else announce();
  }

  function onErase() {
    if (saving.busy) return;
    const picked = mine().find((card) => keyOf(card) === chosen);
    if (!picked && justAdded()) return takeBackHand();
    const gone = picked ?? mine().pop();
    [chosen, spare] = [gone && keyOf(gone), false];
    untap(gone ? [gone] : []);
  }

  function confirm(next) {
    const cards = asVisit(mine().sort(inDrawingOrder));
    saving.record(cards, () => {
      leaveReceipt(`${capital(whoName(who))} saved`, who, cards);
      untap(cards);
      moveOn(next ? `car/${next}` : "");
    });
  }

  function putBack({ undo }) {
    recorder().record(undo, () => {
      leaveReceipt(say`Card put back`, who, undo);
      announce();
    });
  }

  function advice() {
    if (saving.failure()) return saving.failure();
    if (spare)
      return notice(
        "bad",
        say`No empty slot for that card. ${isDealer() ? "Tap a card to change it." : "Tap “Another hand”, or a card to change it."}`,
      );
    const extra = !saving.busy && justAdded();
    if (extra)
      return notice("wait.undo", `Hand ${extra.hand} added for ${extra.player}.`, button("small", "Undo", takeBackHand));
    if (mine().length || saving.busy) return doubtAbout(who) ?? stillOpenWarning(who, expected());
    const done = receipt();
    if (done?.undo && done.who === who)
      return notice(
        "wait.undo",
        done.text,
        button("small", "Put it back", () => putBack(done)),
      );
    if (!players().length) return stampWarning(who) ?? notice("wait", say`${capital(whoName(who))} has nothing to draw at the finish.`);
    if (!cursor() && isDealer() && stampWarning(who)) return stampWarning(who);
    if (!cursor()) return notice("wait", h("strong", null, say`Already drew here.`), say` Tap a card to correct it.`);
    if (!carNumbered(who))
      return notice("wait", say`This car isn’t on the list yet. Go by the codes and hands on its ticket.`);
    return doubtAbout(who) ?? stillOpenWarning(who, expected());
  }

  /** The tick stays once it was shown, so that it can be taken back. A tie-break has no room for it. */
  function atTheFinish() {
    const car = isDealer() && carNumbered(who);
    if (!car || !canReturn(car) || car.players.some(({ why }) => why)) return null;
    wasOut ||= !car.back || car.late;
    return h(
      "div.returned",
      null,
      countsTokens() && link("small", "Count what they brought", `tokens/${who}`),
      wasOut && server.tick(car, h("span.name", null, say`Car ${car.number}`)),
      server.failure(car.number),
    );
  }

  function slots() {
    const options = { cursor: cursor(), choose, addHand };
    const description = !isDealer() && carNumbered(who)?.description;
    return h(
      "div.slots",
      { tabindex: "0", role: "group", "aria-label": "Hands" },
      description && p(description),
      players().map((player) => playerRow(player, options)),
      atTheFinish(),
      !isDealer() && /\d$/.test(who) && button("small", "Another player", addPlayer),
    );
  }

  function foot() {
    const [have, lack] = [mine().length, expected().filter(isEmpty).length];
    if (!have && !cursor())
      return h(
        "div.foot",
        null,
        button("main", "Back to the list", () => moveOn("")),
      );
    const label = !have ? say`Tap the cards drawn` : lack ? `Confirm ${have} of ${count(have + lack, "card")}` : "Confirm";
    const next = isDealer() && have > 0 && !lack && nextUp(who);
    return h(
      "div.foot",
      null,
      button(lack && have ? "main.partly" : "main", label, () => confirm(), { disabled: !have }),
      next && button("", `Confirm, then ${next}`, () => confirm(next)),
    );
  }

  const wrong = () =>
    (mine().length > 0 || drawsOf(who).length > 0) &&
    h("a", { href: `#/move/${who}` }, isDealer() ? "Wrong player" : say`Wrong car`);
  sendNow(); // another phone may have just taken this car
  return [
    () => bar(capital(whoName(who)), { action: wrong() }),
    () => h("div.advice", null, advice()),
    slots,
    cardKeys(onCard, onErase),
    foot,
  ];
}
