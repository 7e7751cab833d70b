// Hebrew or Arabic draws the digits after it to its left, which tears the 7 from 7A. A <bdi> stops that.
// Names also stand in stored sentences, such as the log's, so they are found by their letters.

const LETTER = String.raw`[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}\p{Bidi_Control}]\p{M}*`;
const BRACKETED = String.raw`\([^\p{sc=Latin}()]*\)`;
const RUN = new RegExp(String.raw`(${LETTER}(?:[^\p{L}\p{M}\p{Bidi_Control}()·;]*?(?:${LETTER}|${BRACKETED}))*)`, "u");
const LEFT_ALONE = "bdi, textarea, select, svg";

function bdi(dir, ...children) {
  const element = Object.assign(document.createElement("bdi"), { dir });
  element.append(...children);
  return element;
}

function isolateWithin(root) {
  if (!RUN.test(root.textContent)) return;
  if (root.nodeType === Node.TEXT_NODE) {
    const parts = root.data.split(RUN).map((part, index) => (index % 2 ? bdi("rtl", part) : part));
    root.replaceWith(bdi("ltr", ...parts)); // one element, so that a flex box lays it out as before
  } else if (!root.matches?.(LEFT_ALONE)) [...root.childNodes].forEach(isolateWithin);
}

isolateWithin(document.body);
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) if (!target.closest(LEFT_ALONE)) addedNodes.forEach(isolateWithin);
}).observe(document.body, { childList: true, subtree: true });
