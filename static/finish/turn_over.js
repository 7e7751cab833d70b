for (const button of document.querySelectorAll("[data-face-down]")) {
  const [back, face] = button.children;
  const turn = () => {
    back.remove();
    face.hidden = false;
    face.firstElementChild.classList.add("turning");
  };
  button.addEventListener("click", turn, { once: true });
}
