// Numbers, times and values in words.

/**
 * Writes a number to about four figures.
 * @param {number | null | undefined} x
 */
export function figure(x) {
  if (typeof x !== "number") return "–";
  const size = Math.abs(x);
  if (size >= 1e12 || (size > 0 && size < 1e-4)) return x.toExponential(2);
  return x.toLocaleString("en", size >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 });
}

/**
 * Writes a time as a clock would, or in seconds if it is short.
 * @param {number} seconds
 */
export function clockTime(seconds) {
  if (seconds < 120) return `${seconds.toFixed(seconds > 0 && seconds < 0.1 ? 4 : 2)} s`;
  const part = (/** @type {number} */ unit, /** @type {number} */ most) =>
    String(Math.floor(seconds / unit) % most).padStart(2, "0");
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${part(1, 60)}`;
  const clock = `${part(3600, 24)}:${part(60, 60)}:${part(1, 60)}`;
  return seconds < 86400 ? clock : `${Math.floor(seconds / 86400)}d ${clock}`;
}

/**
 * Writes a length of time roughly, for an axis.
 * @param {number} seconds
 */
export function roughTime(seconds) {
  /** @type {[number, string][]} */
  const units = [
    [86400, "d"],
    [3600, "h"],
    [60, "min"],
  ];
  const [size, unit] = units.find(([size]) => seconds >= 2 * size) ?? [1, "s"];
  return `${Number((seconds / size).toPrecision(3))} ${unit}`;
}

/**
 * Turns a name from a script into words.
 * @param {string} name
 */
export function spaced(name) {
  return name.replaceAll("_", " ");
}

/**
 * Writes one of the world's values.
 * @param {unknown} value
 * @returns {string}
 */
export function inWords(value) {
  if (typeof value === "number") return figure(value);
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (value === null || typeof value !== "object") return String(value ?? "–");
  const entries = Object.entries(value);
  if (entries.length === 1 && entries[0][0] === "agent") return `#${entries[0][1]}`;
  return entries.map(([key, item]) => `${spaced(key)} ${inWords(item)}`).join(", ");
}

/**
 * @param {number} x
 * @param {number} low
 * @param {number} high
 */
export function clamp(x, low, high) {
  return Math.min(Math.max(x, low), high);
}
