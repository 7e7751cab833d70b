document.querySelector("[data-copy]").addEventListener("click", () => {
  document.getElementById("text").select();
  // navigator.clipboard needs HTTPS, and a laptop's hotspot has none.
  const copied = document.execCommand("copy");
  document.querySelector("[data-copied]").textContent = copied ? "Copied. Now paste it." : "It is selected: copy it from the menu.";
});
