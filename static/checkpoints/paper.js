// Each line is sent in its turn and the box is cleared at once, so a fast typist never waits.

const form = document.getElementById("paper");
const box = form.elements.line;
const typed = document.getElementById("typed");
const refused = document.getElementById("refused"); // stays above the rest until it is mended or cleared
const whose = (line) => line.trim().split(/[\s,;]/)[0].toLowerCase().replace(/^0+|a$/g, "");
let queue = Promise.resolve();
let unsent = 0;

async function send(body) {
  const line = body.get("line");
  const answer = await fetch(form.action, { method: "POST", body, redirect: "error" }).catch(() => null);
  const list = answer?.ok ? typed : refused;
  for (const earlier of [...refused.children]) if (earlier.dataset.whose === whose(line)) earlier.remove();
  if (answer?.ok || answer?.status === 422) {
    list.insertAdjacentHTML("afterbegin", await answer.text());
  } else {
    const textContent = `“${line}” may not have been saved: the server didn’t answer. Enter it again.`;
    list.prepend(Object.assign(document.createElement("li"), { className: "alert alert-danger", textContent }));
  }
  list.firstElementChild.dataset.whose = whose(line);
  if (!answer?.ok) box.value ||= line;
  unsent -= 1;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = new FormData(form);
  box.value = "";
  unsent += 1;
  queue = queue.then(() => send(body));
});
addEventListener("beforeunload", (event) => unsent && event.preventDefault());
refused.addEventListener("click", ({ target }) => target.matches("[data-clear]") && target.closest("li").remove());
