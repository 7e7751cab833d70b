// The browser's time zone suggests the country, and the country the currency.

const { country, currency } = document.querySelector("[name=country]").form.elements;
const suggested = document.querySelector("[data-suggested]");

function showChoice() {
  const name = country.value && country.selectedOptions[0].text;
  suggested.textContent = `: ${[name, currency.value.toUpperCase()].filter(Boolean).join(", ")}`;
}

function suggestCurrency() {
  currency.value = country.selectedOptions[0].dataset.currency;
  showChoice();
}

// A page that came back with a slip has its currency, and keeps what was chosen.
if (!currency.value) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  country.value ||= [...country.options].find((one) => one.dataset.zones.split(" ").includes(zone))?.value ?? "";
  suggestCurrency();
}
country.addEventListener("change", suggestCurrency);
currency.addEventListener("input", showChoice);
addEventListener("pageshow", showChoice);
showChoice();
