// Counting what a car brought back. Most have a full set, so that is where the count starts.

import { carNumbered, sheet } from "../book.js";
import { button, h } from "../dom.js";
import { bar, body, notice } from "../parts.js";
import { announce } from "../phone.js";
import { reporter } from "../returns.js";
import { moveOn } from "../router.js";
import { carOf } from "../slot.js";
import { say } from "../words.js";

export function tokens(who) {
  const number = carOf(who);
  const server = reporter();
  const players = (carNumbered(who)?.players ?? []).filter((player) => player.tokens);
  const counted = players.some((player) => player.tokens.some(Boolean));
  const counts = players.flatMap(({ code, tokens }) =>
    tokens.map((had, index) => ({ player: code, hand: index + 1, tokens: counted ? had : sheet().full_set })),
  );

  function keys(one) {
    const name = `${one.player} hand ${one.hand}`;
    const key = (_, tokens) => {
      const choose = () => {
        one.tokens = tokens;
        announce();
      };
      return button(tokens === one.tokens ? "main" : "", String(tokens), choose, { "aria-pressed": String(tokens === one.tokens) });
    };
    return h("div.tally", { role: "group", "aria-label": name }, h("b", null, name), Array.from({ length: sheet().full_set + 1 }, key));
  }

  async function save() {
    const screen = location.hash;
    if ((await server.report("tokens", number, { counts })) && location.hash === screen) moveOn(`car/${who}`);
  }

  const form = () =>
    counts.length
      ? body(
          counts.map(keys),
          server.failure(number),
          button("main.stays", server.isSending(number) ? "Sending…" : "Save the count", save),
        )
      : body(notice("wait", say`Car ${number} has nothing to count.`));
  return [bar(say`What car ${number} brought`, { back: `car/${who}` }), form];
}
