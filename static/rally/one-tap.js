// The button says what it will do, so it follows the tick for handing over.

const tick = document.querySelector("#one-tap [type=checkbox]");
const button = document.querySelector("[data-without-things]");

if (tick) {
  const withThings = button.textContent;
  const follow = () => (button.textContent = tick.checked ? withThings : button.dataset.withoutThings);
  tick.addEventListener("change", follow);
  follow();
}
