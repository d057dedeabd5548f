// A person of the society: their story, their ties and their family tree.

import { make, shape } from "./dom.js";
import { link, muted } from "./lens.js";

/**
 * @typedef {object} Life
 * @property {{id: number, name: string, living: boolean}} person
 * @property {number} [agent]
 * @property {{portrait: string, moments: {year: number, age: number, text: string}[]}} story
 * @property {{other: number, name: string, kind: string, since: number, met?: string}[]} ties
 */
/** @typedef {{person: number, name: string, sex: string, living: boolean, years: string, career: string, x: number, y: number}} Box */
/** @typedef {{box: [number, number], boxes: Box[], lines: {points: [number, number][], dashed?: boolean}[]}} Family */

/** @type {Record<string, string>} */
export const KIN_COLOURS = {
  spouse: "#d4577c", partner: "#a873d6", child: "#e0913a", parent: "#e0913a", sibling: "#48a583", friend: "#5b93cf",
};

/** @param {string} colour */
export function tieKey(colour, dashed = false) {
  return shape("svg", { class: "tie-key", viewBox: "0 0 16 8", "aria-hidden": "true" },
    shape("path", { d: "M0 4H16", stroke: colour, "stroke-width": 3, "stroke-dasharray": dashed ? "4 2" : "none" }));
}

/** @param {Life} life */
export function story({ person, story: { portrait, moments }, ties }) {
  return [
    make("h2", {}, person.name),
    make("p", { className: "life-portrait" }, portrait),
    make("h3", {}, "Life"),
    make("dl", { className: "lens-entries life-moments" }, moments.flatMap(({ year, age, text }) => [
      make("dt", { title: `Aged ${age}` }, String(year)),
      make("dd", {}, text),
    ])),
    ties.length > 0 && make("h3", {}, "Ties"),
    make("ul", { className: "life-ties" }, ties.map(({ other, name, kind, since, met }) => make("li", {},
      tieKey(KIN_COLOURS[kind]),
      link("person", other, name),
      make("span", { title: met ? `Met at ${met}` : "" }, muted(` ${kind}`, kind === "friend" && ` since ${since}`))))),
  ];
}

/** @param {Family} family */
export function tree({ box: [width, height], boxes, lines }) {
  const margin = 20;
  const [left, top] = [Math.min(...boxes.map((b) => b.x)) - margin, Math.min(...boxes.map((b) => b.y)) - margin];
  const across = Math.max(...boxes.map((b) => b.x)) + width + margin - left;
  const down = Math.max(...boxes.map((b) => b.y)) + height + margin - top;
  const picture = shape("svg", { viewBox: `${left} ${top} ${across} ${down}`, role: "group", "aria-label": "Family tree" },
    lines.map(({ points, dashed }) => shape("path", { d: `M${points.join("L")}`, "stroke-dasharray": dashed ? "4 3" : "none" })),
    boxes.map((b, i) => shape("g", {
      class: `family-${b.living ? b.sex : "gone"}`, transform: `translate(${b.x} ${b.y})`,
      role: "button", tabindex: 0, "data-person": b.person, "aria-current": String(i === 0),
    },
    shape("title", {}, b.name),
    shape("rect", { width, height, rx: b.sex === "female" ? 14 : 3 }),
    [b.name, b.years, b.career].map((text, row) =>
      shape("text", { x: width / 2, y: (b.career ? 18 : 24) + 14 * row }, text.length > 21 ? `${text.slice(0, 20)}…` : text)))));
  // It shrinks to fit only so far, and then scrolls.
  picture.style.width = `clamp(${0.7 * across}px, 100%, ${1.15 * across}px)`;
  return picture;
}
