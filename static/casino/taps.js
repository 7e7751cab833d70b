// Taps wait their turn, so that fast ones arrive in order. The page names any that didn't get through.

const waiting = [];
const live = () => document.getElementById("live");
const fieldsOf = (form) => Object.fromEntries(new FormData(form));
const hiddenFieldsOf = (form) =>
  Object.fromEntries([...form.elements].filter((one) => one.type === "hidden").map((one) => [one.name, one.value]));

function sayLost(text) {
  const line = Object.assign(document.createElement("p"), { className: "alert alert-danger", textContent: text });
  line.dataset.lost = "";
  document.getElementById("notice").append(line);
}

/** Whether the server took it. Its answer always brings the live part, which a login or error page doesn't. */
async function send({ address, values, name }) {
  const before = live();
  await htmx.ajax("POST", address, { source: "#sending", values, swap: "none" }).catch(() => {});
  if (live() !== before) return !document.querySelector("#notice .alert-danger");
  document.getElementById("notice").replaceChildren();
  sayLost(`No answer came to ${name}, so don’t count on it. Check, and tap again if you need to.`);
  return false;
}

async function sendAll() {
  while (waiting.length) {
    const taken = await send(waiting[0]);
    const { form } = waiting.shift();
    // The taps behind it build on this one. Those of another form still name the deal or coup that they were made for.
    const following = waiting.filter((next) => next.form === form);
    if (taken && !(following.length && form.querySelector("fieldset:disabled"))) {
      for (const next of waiting) next.values.seen = live().dataset.version;
      for (const next of following) Object.assign(next.values, hiddenFieldsOf(form));
    } else if (waiting.length) {
      sayLost(`Not sent: ${waiting.splice(0).map((next) => next.name).join(", ")}.`);
    }
  }
}

/** Posts the form as it is now, with `values` added. `name` is what to call the tap if it is lost. */
export function tap(form, address, values, name) {
  if (waiting.push({ form, address, name, values: { ...fieldsOf(form), ...values } }) === 1) sendAll();
}

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-tap]")) return;
  event.preventDefault();
  const pressed = submitter.name ? { [submitter.name]: submitter.value } : {};
  const repeat = JSON.stringify(waiting.at(-1)?.values) === JSON.stringify({ ...fieldsOf(form), ...pressed });
  if (!(repeat && waiting.at(-1).form === form)) tap(form, form.action, pressed, `“${submitter.textContent}”`);
}, { capture: true });
