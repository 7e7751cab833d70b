// A USB scanner is a keyboard: it types an address and Enter into whatever has the focus. This sends that to the search.

const { findAt } = document.querySelector("[data-find-at]").dataset;
const PAUSE = 1000;
const START = /https?:$/i; // before the first slash, with which Firefox opens its own search
const SIGNS = { Slash: "/", Period: ".", Minus: "-", Semicolon: ":" };
let run = null; // the keys since the last pause
let timer = null;

// A scanner presses the keys of an American keyboard unless it is set up for the computer's own.
const american = ({ code }) => SIGNS[code] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? "";
const address = () => run?.reading && run[run.reading];
const takesText = (control) => control.matches("textarea, input:not([type=radio], [type=checkbox])");

function endRun(sought) {
  run = null;
  if (sought) location.assign(`${findAt}?${new URLSearchParams({ q: sought })}`);
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** Once the keys spell the start of an address, it gives the field back what it held. */
function noticeAddress() {
  run.reading = ["typed", "american"].find((reading) => START.test(run[reading]));
  if (!run.reading) return;
  const [start] = START.exec(run[run.reading]);
  const { target, value } = run.before.at(-start.length);
  run[run.reading] = start;
  if (target.matches("input, select, textarea")) target.value = value;
}

function note(event) {
  const { target, key } = event;
  run ??= { typed: "", american: "", before: [] };
  run.before.push({ target, value: target.value });
  run.typed += key;
  run.american += american(event);
  if (!run.reading) noticeAddress();
  // A space in some other bar code would press the button that has the focus.
  if (run.reading || (key === " " && run.typed.trim() && !takesText(target))) swallow(event);
  clearTimeout(timer);
  timer = setTimeout(() => endRun(address()), PAUSE); // some send no Enter
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key?.length === 1) return event.ctrlKey || event.metaKey ? undefined : note(event);
  if (key !== "Enter" && key !== "Tab") return;
  // What was typed outside any box is looked for too, so that its Enter presses nothing.
  const stray = key === "Enter" && !target.matches("input, select, textarea") && run?.typed.trim();
  const sought = address() || stray;
  if (sought) swallow(event);
  endRun(sought);
}, true);
