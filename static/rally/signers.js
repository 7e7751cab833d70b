// Where everyone signs, a form shows a place for each person who is named, and asks for a guardian only for a minor.

const signers = [...document.querySelectorAll("[data-signer]")];
const seatNames = signers.map((signer) => signer.querySelector("legend").textContent);

function showWhoSigns() {
  for (const age of document.querySelectorAll("[data-age]")) {
    age.querySelector("[data-guardian]").hidden = !age.querySelector("[type=checkbox]").checked;
  }
  signers.forEach((signer, seat) => {
    const nameBox = signer.form.elements[`name_${seat}`];
    const name = nameBox.value.trim();
    const minor = nameBox.closest(".seat").querySelector("[data-age] [type=checkbox]").checked;
    signer.hidden = seat > 0 && !name;
    signer.querySelector("legend").textContent = `${minor ? "Parent or guardian of " : ""}${name || seatNames[seat]}`;
  });
}
addEventListener("input", showWhoSigns);
addEventListener("pageshow", showWhoSigns);
showWhoSigns();
