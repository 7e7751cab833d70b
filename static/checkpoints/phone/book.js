// The check sheet as it stands: what the server last told, with this phone's newer draws laid over it.

import { answerTo, ownRecords } from "./outbox.js";
import { phone } from "./phone.js";
import { belongsTo, carOf, inDrawingOrder, keyOf } from "./slot.js";

// The states in which a draw shows in its slot. Of two in one slot, the earlier here is on top.
const SHOWN = ["counted", "waiting", "duplicate", "held", "refused"];
let kept = {};

export const sheet = () => phone.notes.sheet;
export const isDealer = () => sheet().pass.checkpoint === null;
// A list that was stored before the server named the faces has only `suits`.
export const facesHere = () => sheet()?.faces ?? (sheet()?.rally.suits ? "suits" : "ranks");
export const givesStamps = () => facesHere() === "stamps";
export const reasonFor = ({ reason }) => sheet().reasons[reason] ?? "The organizer can say why";

function compile() {
  const draws = new Map(sheet().draws.map((draw) => [draw.id, { ...draw }]));
  const records = ownRecords();
  for (const record of records.filter(({ draw }) => !draws.has(draw.id))) {
    const { status = "waiting", reason } = answerTo(record) ?? {};
    draws.set(record.draw.id, { ...record.draw, status, reason });
    const original = draws.get(record.draw.replaces);
    if (original && status !== "refused") original.status = "replaced";
  }
  // The server never stored a refused draw, so it is put right by recording its slot anew.
  const latest = new Map(records.map(({ draw }) => [keyOf(draw), draw.id]));
  for (const draw of draws.values())
    if (draw.status === "refused" && latest.get(keyOf(draw)) !== draw.id) draw.status = "replaced";
  const byCar = new Map(); // the car that drew last comes last
  for (const draw of draws.values()) {
    if (!draw.card || !SHOWN.includes(draw.status) || !/^\d+[A-Z]$/.test(draw.player)) continue;
    const number = carOf(draw.player);
    const earlier = byCar.get(number) ?? [];
    byCar.delete(number);
    byCar.set(number, [...earlier, draw]);
  }
  const held = [...draws.values()].filter(({ status, card }) => status === "held" || (status === "refused" && card));
  return { draws, byCar, held, cars: new Map(sheet().cars.map((car) => [car.number, car])) };
}

export function book() {
  if (kept.revision !== phone.revision) kept = { revision: phone.revision, ...compile() };
  return kept;
}

export const carNumbered = (who) => book().cars.get(carOf(who));
export const playerCoded = (code) => carNumbered(code)?.players.find((player) => player.code === code);
export const drawsOf = (who) => (book().byCar.get(carOf(who)) ?? []).filter(({ player }) => belongsTo(who, player));

/** A monitor's slots for one hand. */
export function slotsOfHand(player, hand) {
  const { checkpoint } = sheet().pass;
  return Array.from({ length: sheet().cards_per_hand }, (_, index) => ({
    player,
    hand,
    checkpoint,
    position: index + 1,
  }));
}

function owedBy(player, cards, atLeast) {
  if (isDealer()) return (player.due ?? []).map((slot) => ({ player: player.code, ...slot }));
  const hands = Math.max(
    player.hands ?? 1,
    atLeast ?? 0,
    ...cards.map(({ hand }) => Math.min(hand, sheet().rally.max_hands)),
  );
  return Array.from({ length: hands }, (_, index) => slotsOfHand(player.code, index + 1)).flat();
}

/**
 * A car's players, or one of them, each with `slots`, and each slot with its `draws` and its `tapped` card.
 * `added` gives numbers of hands that the roster doesn't know of, by code.
 */
export function playersOf(who, tapped = [], added = {}) {
  const draws = drawsOf(who).sort((a, b) => SHOWN.indexOf(a.status) - SHOWN.indexOf(b.status));
  const listed = (carNumbered(who)?.players ?? []).map(({ code }) => code);
  const named = [...listed, ...[...draws, ...tapped].map(({ player }) => player), ...Object.keys(added)];
  const codes = [...new Set(named)].filter((code) => belongsTo(who, code)).sort();
  if (!codes.length && !isDealer()) codes.push(/\d$/.test(who) ? `${who}A` : who);

  return codes.map((code) => {
    const player = playerCoded(code) ?? { code, unlisted: true };
    const cards = [...draws, ...tapped].filter((card) => card.player === code);
    const places = new Map([...cards, ...owedBy(player, cards, added[code])].map((slot) => [keyOf(slot), slot]));
    const slots = [...places].map(([key, { hand, tie_break, checkpoint, kind, position }]) => ({
      key,
      player: code,
      hand,
      tie_break,
      checkpoint,
      kind,
      position,
      draws: draws.filter((draw) => keyOf(draw) === key),
      tapped: tapped.find((card) => keyOf(card) === key),
    }));
    return { ...player, slots: slots.sort(inDrawingOrder) };
  });
}

const toDraw = (player) => (player.withdrawn ? [] : player.slots.filter((slot) => !slot.draws.length));

function waiting() {
  if (isDealer()) {
    const due = sheet()
      .cars.flatMap(({ players }) => players)
      .filter((player) => player.due?.length);
    const turns = due.map(({ code, name, why }) => ({
      who: code,
      name,
      why,
      out: !why && !carNumbered(code).back,
      left: playersOf(code).flatMap(toDraw),
    }));
    return turns.filter(({ left }) => left.length).sort((a, b) => a.out - b.out);
  }
  const cars = sheet()
    .cars.filter((car) => car.expected && car.players.length)
    .map((car) => {
      const who = String(car.number);
      return { who, name: car.players.map(({ name }) => name).join(", "), left: playersOf(who).flatMap(toDraw) };
    });
  return cars.filter(({ left }) => left.length);
}

/** The cars, or for a dealer the players, with cards `left` to draw. */
export const stillToCome = () => (book().stillToCome ??= waiting());

/** The cars, or for a dealer the players, that have drawn here, the latest first. */
export function recorded() {
  if (!isDealer()) return [...book().byCar.keys()].map(String).reverse();
  const shown = new Set([...book().byCar.values()].flat());
  return [
    ...new Set(
      [...book().draws.values()]
        .filter((draw) => shown.has(draw))
        .map(({ player }) => player)
        .reverse(),
    ),
  ];
}
