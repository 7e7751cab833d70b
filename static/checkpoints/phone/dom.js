// Builds elements, and brings those on the screen up to date without losing the focus or a tap.

/** `h("a.button", { href }, "Back")`. Text is always text. */
export function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.filter(Boolean).join(" ");
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key.startsWith("on")) element[key] = value;
    else if (value || value === 0) element.setAttribute(key, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const button = (style, label, onclick, more) =>
  h(`button.button.${style}`, { type: "button", onclick, ...more }, label);
export const link = (style, label, to) => h(`a.button.${style}`, { href: `#/${to}` }, label);

/** Makes `shown` like `wanted`, and gives whichever is now on the screen. */
export function patch(shown, wanted) {
  if (shown.nodeName !== wanted.nodeName) {
    shown.replaceWith(wanted);
    return wanted;
  }
  if (shown.nodeType === Node.TEXT_NODE) {
    if (shown.data !== wanted.data) shown.data = wanted.data;
    return shown;
  }
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes)
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  shown.onclick = wanted.onclick;
  const [had, wants] = [[...shown.childNodes], [...wanted.childNodes]];
  wants.forEach((child, index) => (had[index] ? patch(had[index], child) : shown.append(child)));
  for (const child of had.slice(wants.length)) child.remove();
  return shown;
}
