// Proves, before the monitor drives off, that this phone stores a card and reopens the page with no signal.

import { postDraws } from "../api.js";
import { button, h, link } from "../dom.js";
import { bar, body, notice, p } from "../parts.js";
import { announce, newId, phone, save } from "../phone.js";
import { say } from "../words.js";

const THIS_VISIT = newId();

const hasSignal = () =>
  postDraws(phone.notes.address ?? location.origin, []).then(
    () => true,
    ({ message }) => Boolean(message),
  );

/** Whether the check was begun before the page was last closed. */
export const checkIsHalfDone = () => Boolean(phone.notes.airplane?.visit) && phone.notes.airplane.visit !== THIS_VISIT;

export function airplane() {
  let problem = null;

  async function begin() {
    if (await hasSignal()) problem = "This phone still reaches the server. Turn Wi-Fi off as well, then try again.";
    else
      problem = (await save([], { airplane: { visit: THIS_VISIT } }))
        ? null
        : say`This phone can’t save cards. Use another phone, or paper.`;
    announce();
  }

  async function conclude() {
    const proved = !(await hasSignal());
    problem = proved
      ? null
      : "The page was reopened with signal, which proves nothing. Try once more, and leave airplane mode on.";
    await save([], { airplane: { passed: proved } });
  }

  function step() {
    const { passed, visit } = phone.notes.airplane ?? {};
    if (checkIsHalfDone()) return body(p("Checking…"));
    if (passed) {
      return body(
        notice("good", h("strong", null, "This phone is ready."), " It kept the test and opened with no signal."),
        p("Turn airplane mode off again."),
        link("main", "Go to the list", ""),
      );
    }
    if (visit) {
      return body(
        notice("good", "The test is saved on this phone."),
        h(
          "ol",
          { start: 3 },
          h("li", null, "Leave airplane mode on, and close this tab."),
          h("li", null, "Scan your pass again with the Camera app, or open this page from the browser’s history."),
        ),
        p(
          "If the check sheet doesn’t come back, turn airplane mode off and open it again. Then keep it open all day, and take a paper sheet too.",
        ),
      );
    }
    return body(
      p(say`One minute now shows that this phone will work where there is no signal. No real card is touched.`),
      h(
        "ol",
        null,
        h("li", null, "Turn airplane mode on, and Wi-Fi off."),
        h("li", null, "Come back here and save a test."),
      ),
      problem && notice("bad", problem),
      button("main", "Save a test", begin),
    );
  }

  if (checkIsHalfDone()) conclude();
  return [bar("Airplane mode check"), step];
}
