// Each line is sent in its turn and the box is cleared at once, so a fast typist never waits.
// Nothing else writes in that box or takes the cursor from it, because the typist is looking at the paper.

const form = document.getElementById("paper");
const [waiting, refused, typed] = ["waiting", "refused", "typed"].map((id) => document.getElementById(id));
const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
let queue = Promise.resolve();

/** The server's answer as an element, or null if it was something else, such as the page for logging in. */
async function answerTo(body) {
  for (;;) {
    const slow = new AbortController(); // AbortSignal.timeout needs Safari 16
    setTimeout(() => slow.abort(), 10_000);
    try {
      const answer = await fetch(form.action, { method: "POST", body, redirect: "manual", signal: slow.signal });
      if (answer.status < 500) return new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("[data-answer]");
    } catch {
      // The line has a key, so sending it again stores it once.
    }
    waiting.classList.add("stalled");
    await new Promise((resume) => setTimeout(resume, 2000));
  }
}

function read(line) {
  const [code, ...cards] = line.toLowerCase().match(/[^\s,;]+/g) ?? [""];
  return { player: code.replace(/^0+|a$/g, ""), cards: cards.filter((card) => !/^[-–—]$/.test(card)).length };
}

function showSaved(line, answer) {
  typed.prepend(answer);
  const saved = read(line);
  for (const box of refused.querySelectorAll("input:not(:focus)")) {
    const earlier = read(box.value);
    const typedAnew = earlier.player === saved.player && earlier.cards <= saved.cards;
    if (typedAnew && answer.dataset.answer === "saved") box.closest("li").remove();
  }
}

function showRefused(line, answer) {
  const row = copyOf("refused-line");
  if (answer) row.querySelector(".alert").replaceWith(answer);
  row.querySelector("input").value = line;
  refused.append(row);
}

function enter(line) {
  const body = new FormData(form);
  body.set("line", line);
  body.set("once", crypto.getRandomValues(new Uint32Array(4)).join());
  const row = copyOf("waiting-line");
  row.querySelector("code").textContent = line;
  waiting.append(row);
  queue = queue.then(async () => {
    const answer = await answerTo(body);
    (!answer || answer.dataset.answer === "refused" ? showRefused : showSaved)(line, answer);
    waiting.classList.remove("stalled");
    row.remove();
  });
}

function putAway(row) {
  row.remove();
  form.elements.line.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  enter(form.elements.line.value);
  form.elements.line.value = "";
});
refused.addEventListener("submit", (event) => {
  event.preventDefault();
  enter(event.target.querySelector("input").value);
  putAway(event.target.closest("li"));
});
refused.addEventListener("click", ({ target }) => target.matches("[data-clear]") && putAway(target.closest("li")));
addEventListener("beforeunload", (event) => (waiting.children.length || refused.children.length) && event.preventDefault());
