// Colours are "#rrggbb" throughout.

/** @import {Colouring, Shade} from "./types.js" */

const hues = [
  "#4a7fc1",
  "#e08a3c",
  "#5d9c59",
  "#c8503f",
  "#8768b8",
  "#369a96",
  "#d47aa0",
  "#8d6546",
  "#c9a92f",
  "#8b9098",
];

/** What is left of red, green and blue on the ground in the dark theme. */
const moonlight = [0.42, 0.47, 0.52];

/** The ramp of a range for which the scenario gives no colours. */
export const usualRamp = ["#f6ecd0", "#e9b463", "#c8503f", "#5b2a5e"];

/** The page's own colours, for drawing on a canvas. */
export const theme = {
  dark: false,
  bg: "",
  panel: "",
  text: "",
  muted: "",
  line: "",
  accent: "",
  good: "",
  bad: "",
  font: "",
};

/** @param {boolean} dark */
export function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  const style = getComputedStyle(document.documentElement);
  const names = ["bg", "panel", "text", "muted", "line", "accent", "good", "bad"];
  const colours = names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]);
  Object.assign(theme, Object.fromEntries(colours), { dark, font: style.fontFamily });
}

/** @param {string} colour */
export function channels(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/** @param {number[]} values */
function fromChannels(values) {
  return `#${values.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
}

/**
 * Goes a share of the way from one colour to another.
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
export function mix(from, to, share) {
  const ends = channels(to);
  return fromChannels(channels(from).map((start, i) => start + (ends[i] - start) * share));
}

/**
 * Makes a colour lighter by a share, or darker if that is below zero.
 * @param {string} colour
 * @param {number} share
 */
export function lighten(colour, share) {
  return share < 0 ? mix(colour, "#1d1a24", -share) : mix(colour, "#fffdf5", share);
}

/** @param {string} colour */
export function isDark(colour) {
  const [red, green, blue] = channels(colour);
  return 0.3 * red + 0.59 * green + 0.11 * blue < 100;
}

/**
 * Returns a colour of the ground as it is by the theme's light.
 * @param {string} colour
 */
export function lit(colour) {
  return theme.dark ? fromChannels(channels(colour).map((channel, i) => channel * moonlight[i])) : colour;
}

/**
 * @param {string[]} ramp
 * @param {number} share
 */
export function along(ramp, share) {
  const place = share * (ramp.length - 1);
  const before = Math.min(Math.floor(place), ramp.length - 2);
  return mix(ramp[before], ramp[before + 1], place - before);
}

/** @param {string[]} ramp */
export function gradient(ramp) {
  return `linear-gradient(90deg, ${ramp.join()})`;
}

/**
 * Returns the nth of the colours that tell things apart.
 * @param {number} n
 */
export function hue(n) {
  return lighten(hues[n % hues.length], [0, 0.4, -0.35][Math.floor(n / hues.length) % 3]);
}

/**
 * @param {Shade} shade
 * @param {Colouring} colouring
 * @param {string} otherwise
 */
export function colourOf(shade, colouring, otherwise) {
  if (shade.share !== undefined) return along(colouring.ramp.length > 0 ? colouring.ramp : usualRamp, shade.share);
  if (shade.hue !== undefined) return hue(shade.hue);
  return shade.colour || colouring.colour || otherwise;
}
