// The first screen: who is still to come, and who has drawn.

import { carNumbered, drawsOf, isDealer, playerCoded, recorded, sheet, stillToCome } from "../book.js";
import { button, h, link } from "../dom.js";
import { hasEveryWord } from "../name_search.js";
import { notices } from "../notices.js";
import { bar, body, faces, field, p } from "../parts.js";
import { announce, phone } from "../phone.js";
import { receipt } from "../receipt.js";
import { canReturn, reporter } from "../returns.js";
import { inDrawingOrder, keyOf, whoIs } from "../slot.js";
import { wayBack } from "../way_back.js";
import { ago, capital, count, purpose, say } from "../words.js";

const AT_FIRST = 60;

const namesOf = (who) =>
  isDealer()
    ? playerCoded(who)?.name
    : carNumbered(who)
        ?.players.map(({ name }) => name)
        .join(", ");
const row = (who, ...about) =>
  h("li", null, h("a.row", { href: `#/car/${who}` }, h("b.number", null, who), " ", about));

function purposes(slots) {
  const stops = [...new Set(slots.map(({ checkpoint }) => checkpoint).filter(Boolean))].sort((a, b) => a - b);
  const others = new Set(slots.filter(({ checkpoint }) => !checkpoint).map(purpose));
  return capital(
    [...(stops.length ? [`checkpoint${stops.length > 1 ? "s" : ""} ${stops.join(", ")}`] : []), ...others].join(
      " and ",
    ),
  );
}

function dueRow({ who, name, why, left, out }) {
  const details = isDealer()
    ? [why ?? purposes(left), count(left.length, "card"), out && "not back yet"]
    : [count(left.length, drawsOf(who).length ? "more card" : "card"), carNumbered(who).description];
  return row(
    who,
    h("span.about", null, h("span.name", null, name), " ", h("small", null, details.filter(Boolean).join(" · "))),
  );
}

function drawnRow({ who, name }) {
  // The same card from two phones is one card.
  const once = new Map(drawsOf(who).map((draw) => [`${keyOf(draw)} ${draw.card}`, draw]));
  const draws = [...once.values()].sort(inDrawingOrder);
  const held = draws.filter(({ status }) => status === "held").length;
  return row(
    who,
    h(
      "span.about",
      null,
      h("span.name", null, name || "Not on this phone’s list"),
      faces(draws),
      h("small", null, held ? `${held} held` : playerCoded(who)?.latest),
    ),
  );
}

const isOut = (car) => canReturn(car) && !car.back && !car.not_coming_back;
const stillOut = () => sheet().cars.filter(isOut);

/** Those that were out when the list was opened come first, so no row moves under a finger as they are ticked. */
function carsToTick(wereOut) {
  const cars = sheet().cars.filter(canReturn);
  return cars
    .sort((a, b) => wereOut.has(b.number) - wereOut.has(a.number))
    .map((car) => ({ who: String(car.number), name: car.players.map(({ name }) => name).join(", "), car }));
}

function lastDone() {
  if (!receipt()) return null;
  const { text, who, cards } = receipt();
  return h("a.receipt", { href: `#/car/${who}` }, h("span", null, text, faces(cards)), h("u", null, "Change"));
}

function nobodyToCome() {
  if (sheet().revoked) return null;
  if (isDealer())
    return p(
      sheet().settled
        ? say`The prizes are settled. There is nothing more to draw.`
        : say`Nobody has a card to draw just now. Players appear here by themselves when they do.`,
    );
  if (!sheet().cars.length)
    return p(say`No car had signed in when this list was made. Type each car’s number from its ticket.`);
  return [
    p(say`Every car on the list has drawn here.`),
    !phone.notes.closing && link("main", "Close checkpoint", "close"),
  ];
}

export function list(tab) {
  const done = tab === "recorded";
  const ticking = tab === "out" && isDealer();
  const wereOut = new Set(stillOut().map(({ number }) => number));
  const server = reporter();
  let [typed, limit, hint] = ["", AT_FIRST, ""];

  function found() {
    const all = ticking ? carsToTick(wereOut) : done ? recorded().map((who) => ({ who, name: namesOf(who) })) : stillToCome();
    const number = whoIs(typed);
    return all.filter(({ who, name }) =>
      number ? who.startsWith(number) : hasEveryWord(name ?? "", typed),
    );
  }

  function open() {
    const named = typed && found().length === 1 && found()[0].who;
    const who = whoIs(typed) ?? named;
    if (who) location.hash = `#/car/${who}`;
    hint = who ? "" : say`Type the number on the car’s ticket, such as 7.`;
    announce();
  }

  function narrow(event) {
    [typed, hint] = [event.target.value.trim().toLowerCase(), ""];
    announce();
  }

  function nothingFound() {
    if (whoIs(typed)) return p(`${whoIs(typed)} isn’t in this list. Tap Open to see it all the same.`);
    if (typed) return p("Nobody in this list has that name.");
    if (ticking) return p(say`No car has checked in yet.`);
    return done ? p(say`No cards yet. Those that you confirm are listed here.`) : nobodyToCome();
  }

  const tickRow = ({ who, name, car }) =>
    h("li", null, server.tick(car, h("b.number", null, who), h("span.name", null, name)), server.failure(car.number));

  function rows() {
    const all = found();
    const showAll = () => {
      limit = Infinity;
      announce();
    };
    const tabLink = (label, to, current) => h("a", { href: `#/${to}`, "aria-current": current && "page" }, label);
    return body(
      hint && h("p.hint", { role: "alert" }, hint),
      h(
        "nav.tabs",
        { "aria-label": "Lists" },
        tabLink(`${isDealer() ? say`To draw` : "Still to come"} (${stillToCome().length})`, "", !done && !ticking),
        isDealer() && tabLink(`Still out (${stillOut().length})`, "out", ticking),
        tabLink(`Recorded (${recorded().length})`, "recorded", done),
      ),
      all.length ? h("ul.rows", null, all.slice(0, limit).map(ticking ? tickRow : done ? drawnRow : dueRow)) : nothingFound(),
      all.length > limit && button("", `Show all ${all.length}`, showAll),
    );
  }

  const facts = () => [
    sheet().closes_at && `Closes at ${sheet().closing_time ?? sheet().closes_at}`,
    !sheet().revoked && `List updated ${ago(phone.notes.heard)}`,
  ];
  return [
    () => bar(sheet().title, { back: null, action: h("a", { href: "#/more" }, "More") }),
    () => body(wayBack(isDealer() && !stillToCome().length ? "button.main" : undefined), h("p.facts", null, facts().filter(Boolean).join(" · ")), notices(), lastDone()),
    field(say`Car number`, { inputmode: "numeric", maxlength: 40 }, { onsubmit: open, oninput: narrow, submit: "Open" }),
    rows,
  ];
}
