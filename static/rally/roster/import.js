// The file stays in this browser and goes with every request, so the server never has to keep it.

const form = document.querySelector("[data-roster]");
const chooser = form.elements.file;
const preview = form.querySelector("#preview");
const progress = form.querySelector("[data-progress]");
const bar = progress.querySelector("progress");
const label = progress.querySelector("label");
let request = null;

function show(text, share) {
  progress.hidden = false;
  label.textContent = `${text}…`;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

function complain(text) {
  preview.querySelector("[role=alert]")?.remove();
  const alert = Object.assign(document.createElement("p"), { className: "alert alert-danger", textContent: text });
  alert.setAttribute("role", "alert");
  preview.prepend(alert);
  preview.focus();
}

function send(button) {
  request?.abort();
  const body = new FormData(form);
  const [file] = chooser.files;
  body.set("file", file.slice(0, Number(form.dataset.maxBytes) + 1), file.name); // one byte too many earns its refusal
  if (button?.name) body.set(button.name, button.value);
  for (const name of ["tick", "leave_out"]) body.set(name, body.getAll(name).join(" ")); // a request has 1,000 fields at most
  const focused = button ? "" : document.activeElement.id;
  const confirming = button?.name === "confirm";
  preview.toggleAttribute("inert", confirming);

  const sent = (request = new XMLHttpRequest()); // fetch can't tell how much has been sent
  sent.open("POST", form.action);
  sent.responseType = "document";
  sent.upload.onprogress = ({ loaded, total }) => show("Sending the file", loaded / total);
  sent.upload.onload = () => show(button?.dataset.doing ?? "Reading the file");
  sent.onload = sent.onerror = () => {
    progress.hidden = true;
    preview.removeAttribute("inert");
    const fresh = sent.response?.getElementById("preview");
    if (!fresh) return complain("The server didn’t answer. Try again, or reload this page. Nobody is added twice.");
    preview.replaceChildren(...fresh.childNodes);
    const stays = !confirming && !preview.querySelector("[role=alert]");
    (document.getElementById(focused) ?? preview).focus({ preventScroll: stays });
  };
  show("Sending the file", 0);
  sent.send(body);
}

form.addEventListener("change", () => chooser.files.length && send());

form.addEventListener("submit", (event) => {
  if (!chooser.files.length) return;
  event.preventDefault();
  send(event.submitter);
});
