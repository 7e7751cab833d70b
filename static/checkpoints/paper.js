// Each line is sent in its turn and the box is cleared at once, so a fast typist never waits.

const form = document.getElementById("paper");
const box = form.elements.line;
const typed = document.getElementById("typed");
let queue = Promise.resolve();
let unsent = 0;

async function send(body) {
  const line = body.get("line");
  const answer = await fetch(form.action, { method: "POST", body, redirect: "error" }).catch(() => null);
  if (answer?.ok || answer?.status === 422) {
    typed.insertAdjacentHTML("afterbegin", await answer.text());
  } else {
    const textContent = `“${line}” may not have been saved: the server didn’t answer. Enter it again.`;
    typed.prepend(Object.assign(document.createElement("li"), { className: "alert alert-danger", textContent }));
  }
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
