// What the page has to tell: faults that last, and news that passes.

import { byID, fill, make } from "./dom.js";

let fading = 0;
let shown = "";

/**
 * Shows some text for a while.
 * @param {string} text
 */
export function toast(text) {
  byID("toast").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (byID("toast").textContent = ""), 3000 + 40 * text.length);
}

/**
 * Shows a fault until there is another, or none.
 * @param {string} title Empty for none.
 * @param {string} [message]
 * @param {Record<string, () => void>} [remedies] Buttons, by their labels.
 */
export function trouble(title, message = "", remedies = {}) {
  if (shown === (shown = title + message)) return;
  const card = byID("trouble");
  const buttons = Object.entries({ ...remedies, Hide: () => (card.hidden = true) });
  card.hidden = title === "";
  fill(
    card,
    make("strong", {}, title),
    make("pre", {}, message),
    make("div", { className: "row" }, ...buttons.map(([label, onclick]) => make("button", { onclick }, label))),
  );
}
