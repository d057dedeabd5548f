// The keyboard.

import { byID, fill, make } from "./dom.js";

/**
 * @typedef {object} Shortcut
 * @property {string} shown The keys, for a person, with spaces between them.
 * @property {string} about
 * @property {Record<string, () => unknown>} keys By the browser's names, with letters in lower case.
 */

/**
 * Reports whether a key is for the element that has the focus.
 * @param {KeyboardEvent} event
 */
function spokenFor({ target, key }) {
  if (!(target instanceof Element) || key === "Escape") return false;
  if (target.matches("input:not([type=range], [type=checkbox]), select, textarea") || target.closest("dialog"))
    return true;
  if (key === " " || key === "Enter") return target.matches("button, summary, a, [type=checkbox], [role=button]");
  return key.startsWith("Arrow") && !target.matches("body, #canvas, #inputs *, footer button");
}

/**
 * Listens for shortcuts, and lists them in the dialog of keys.
 * @param {Shortcut[]} shortcuts
 * @param {(key: string) => boolean} first Is offered each key before them, and reports whether it took it.
 */
export function listenForKeys(shortcuts, first) {
  const dialog = byID("keys", HTMLDialogElement);
  const all = [...shortcuts, { shown: "?", about: "This list", keys: { "?": () => dialog.showModal() } }];
  /** @type {Map<string, () => unknown>} */
  const actions = new Map(all.flatMap(({ keys }) => Object.entries(keys)));
  fill(
    byID("key-list"),
    ...all.flatMap(({ shown, about }) => [
      make("dt", {}, ...shown.split(" ").flatMap((key) => [make("kbd", {}, key), " "])),
      make("dd", {}, about),
    ]),
  );
  byID("help").onclick = () => dialog.showModal();
  byID("close-keys").onclick = () => dialog.close();
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || dialog.open || spokenFor(event))
      return;
    if (!byID("networks").hidden) return; // which has keys of its own
    const action = actions.get(event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const taken = first(event.key);
    if (taken || action) event.preventDefault();
    if (!taken) action?.();
  });
}
