// A search box for the members of a network.

import { make } from "./dom.js";
import { count, fault, muted, onChoice, paced, update } from "./lens.js";

/** @import {Member} from "./networks.js" */

/**
 * @param {(text: string) => Promise<{found: number, nodes: Member[]}>} find
 * @param {(member: Member) => void} choose
 */
export function finder(find, choose) {
  const box = make("input", { type: "search", "aria-label": "Find someone", autocomplete: "off" });
  const list = make("div", { className: "finder-list", hidden: true });
  const element = make("div", { className: "finder" }, box, list);
  /** @type {Member[]} */
  let found = [];

  /** @param {number} i */
  function pick(i) {
    if (!found[i] || list.ariaBusy) return;
    box.value = "";
    box.focus();
    list.hidden = true;
    choose(found[i]);
  }

  const search = paced(element, 150, async () => {
    const text = box.value.trim();
    const answer = text ? await find(text).catch((error) => ({ found: 0, nodes: [], error })) : { found: 0, nodes: [] };
    if (text !== box.value.trim()) return;
    found = answer.nodes;
    list.ariaBusy = null;
    list.hidden = !text;
    update(list,
      "error" in answer ? fault(answer.error) : make("p", { role: "status" }, muted(count(answer.found, "match", "matches"))),
      found.map(({ name, about }, i) => make("a", { role: "button", tabIndex: -1, "data-found": String(i) },
        name, muted(` ${about}`))));
  });

  box.addEventListener("input", () => {
    list.ariaBusy = "true"; // what it lists is for other text
    search();
  });
  onChoice(list, "found", (i) => pick(Number(i)));
  element.addEventListener("focusin", () => list.hidden = !box.value);
  element.addEventListener("focusout", (event) => list.hidden ||= !element.contains(/** @type {Node} */ (event.relatedTarget)));
  element.addEventListener("keydown", (event) => {
    event.stopPropagation();
    const stops = [box, ...list.querySelectorAll("a")];
    const at = stops.findIndex((stop) => stop === document.activeElement);
    if (event.key === "Enter" && !list.hidden) pick(0);
    else if (event.key === "Escape") box.focus();
    else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    }
  });
  return { element, box };
}
