// The values of an inspection, as docs/inspecting.md describes them.

import { make } from "./dom.js";
import { figure } from "./format.js";
import { count, mention, muted } from "./lens.js";

/** @typedef {[key: any, value: any]} Entry */

/** A list of up to so many plain values is written out in a line. */
const IN_LINE = 6;

/**
 * @param {any} value
 * @returns {HTMLElement}
 */
export function show(value) {
  if (value === null) return muted("nil");
  if (typeof value === "number") return make("span", { title: String(value) }, figure(value));
  if (value === "") return muted("empty");
  if (typeof value !== "object") return make("span", {}, String(value));
  if ("agent" in value) return mention(value);
  if ("number" in value) return make("span", {}, value.number);
  if ("x" in value) return make("span", {}, `${value.x.toFixed(1)}, ${value.y.toFixed(1)}`);

  /** @type {Entry[]} */
  const entries = value.entries ?? value.items.map((/** @type {any} */ item, /** @type {number} */ i) => [i + 1, item]);
  const size = entries.length + value.more;
  if (size === 0) return muted("none");
  if (value.items && size <= IN_LINE && !value.more && entries.every(([, item]) => !item?.items && !item?.entries)) {
    return make("span", {}, inLine(value.items));
  }
  return make("details", { className: "lens-table", open: Boolean(value.entries) && size <= 3 },
    make("summary", {}, value.items ? count(size, "item") : count(size, "entry", "entries")),
    table(entries),
    value.more > 0 && make("p", { className: "lens-muted" }, `and ${value.more.toLocaleString("en")} more`));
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
