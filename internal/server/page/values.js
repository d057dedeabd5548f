// The values of an inspection, as docs/inspecting.md describes them.

import { make } from "./dom.js";
import { figure } from "./format.js";
import { count, mention, muted } from "./lens.js";

/** @typedef {[key: any, value: any]} Entry */

/** So many of a list of plain values are written out, and the rest folded away. */
const IN_LINE = 6;

/**
 * @param {any} value
 * @returns {HTMLElement}
 */
export function show(value) {
  if (value === null) return muted("nil");
  if (typeof value === "number") return make("span", { title: String(value) }, figure(value).replaceAll(",", ""));
  if (value === "") return muted("empty");
  if (typeof value !== "object") return make("span", {}, String(value));
  if ("agent" in value) return mention(value);
  if ("number" in value) return make("span", {}, value.number);
  if ("x" in value) return make("span", {}, `${value.x.toFixed(1)}, ${value.y.toFixed(1)}`);

  /** @type {Entry[]} */
  const entries = value.entries ?? value.items.map((/** @type {any} */ item, /** @type {number} */ i) => [i + 1, item]);
  const size = entries.length + value.more;
  if (size === 0) return muted("none");
  const unsent = value.more > 0 && make("p", {}, muted(`and ${figure(value.more)} more`));
  if (value.items?.length > 0 && entries.every(([, item]) => !item?.items && !item?.entries)) {
    return make("div", {}, inLine(value.items.slice(0, IN_LINE)), size > IN_LINE && make("details", { className: "lens-table" },
      make("summary", {}, `${figure(size - IN_LINE)} more`), inLine(value.items.slice(IN_LINE)), unsent));
  }
  return make("details", { className: "lens-table", open: Boolean(value.entries) && size <= 3 },
    make("summary", {}, value.items ? count(size, "item") : count(size, "entry", "entries")),
    table(entries),
    unsent);
}

/** @param {any[]} values */
export function inLine(values) {
  return values.flatMap((value, i) => [i > 0 && ", ", show(value)]);
}

/** @param {Entry[]} entries */
export function table(entries) {
  return make("dl", { className: "lens-entries" }, entries.flatMap(([key, value]) => [
    make("dt", {}, show(key)),
    make("dd", {}, value instanceof Node ? value : show(value)),
  ]));
}
