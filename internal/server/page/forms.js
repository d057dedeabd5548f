// Fields for params, which serve a scenario's settings and its inputs' forms alike.

import { make } from "./dom.js";

/** @import {Param, Value} from "./types.js" */

/**
 * @param {Param} param
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
export function fieldFor({ name, type, value, min, max, choices }) {
  if (type === "choice")
    return make(
      "select",
      { name },
      ...(choices ?? []).map((text) => make("option", { selected: text === value }, text)),
    );
  if (type === "bool") return make("input", { name, type: "checkbox", checked: value === true });
  if (type === "string" || type === "path")
    return make("input", { name, value: String(value), disabled: type === "path" });
  return make("input", {
    name,
    type: "number",
    required: true,
    step: type === "integer" ? "1" : "any",
    min: String(min ?? ""),
    max: String(max ?? ""),
    value: String(value ?? ""),
  });
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @returns {Value}
 */
export function valueOf(field) {
  if (field instanceof HTMLSelectElement) return field.value;
  return field.type === "checkbox" ? field.checked : field.type === "number" ? field.valueAsNumber : field.value;
}

/**
 * Returns a span of a number's values that is worth sliding over: its bounds if they are near, and otherwise
 * a few times its default. The step is round.
 * @param {Param} param
 */
export function spanOf({ type, value, default: usual, min, max }) {
  const size = Math.max(Math.abs(Number(usual)), Math.abs(Number(value))) || (type === "integer" ? 2.5 : 0.25);
  const reach = usual === 0 && max !== null ? Infinity : max === null ? 4 * size : 10 * size;
  const low = Math.max(min ?? (Number(value) < 0 ? -Infinity : 0), -reach);
  const high = Math.min(max ?? Infinity, Math.max(reach, Number(value)));
  const step = 10 ** Math.floor(Math.log10((high - low || 1) / 20));
  return {
    low,
    high: type === "integer" ? Math.ceil(high) : high,
    step: type === "integer" ? Math.max(step, 1) : step,
  };
}

/**
 * Makes a slider that moves with a field of numbers.
 * @param {Param} param
 * @param {HTMLInputElement | HTMLSelectElement} field
 */
export function sliderFor(param, field) {
  const { low, high, step } = spanOf(param);
  const slider = make("input", {
    type: "range",
    min: String(Math.ceil(low / step) * step),
    max: String(high),
    step: String(step),
    value: field.value,
    "aria-label": param.name,
  });
  slider.oninput = () => (field.value = String(Number(slider.valueAsNumber.toPrecision(10))));
  field.addEventListener("input", () => (slider.value = field.value));
  return slider;
}
