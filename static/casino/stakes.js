// The less and more buttons beside a stake.

const form = document.getElementById("bet");
const usual = form.dataset.stakes.split(" ").map(Number);

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.step) return;
  const field = target.parentElement.querySelector("input");
  const stake = Number(field.value);
  const more = usual.find((other) => other > stake) ?? usual.at(-1);
  const less = usual.filter((other) => other < stake).at(-1) ?? field.min;
  field.value = target.dataset.step === "more" ? more : less;
});
