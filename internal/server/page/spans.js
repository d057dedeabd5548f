// An agent's latest stages: a lane for each action, and a list that the keyboard can reach.

import { hue } from "./colours.js";
import { make, shape } from "./dom.js";
import { clockTime, roughTime } from "./format.js";
import { link, muted } from "./lens.js";

/** @typedef {{action: string, stage: string, start: number, end: number | null, interrupted: boolean}} Span */

const MOST_SPANS = 40;
const MOST_LANES = 8;
/** Of a bar, in hundredths of its lane. */
const LEAST_WIDTH = 1.2;

/** @param {{time: number, stages: Span[]}} answer */
export function timeline({ time, stages }) {
  const spans = stages.slice(-MOST_SPANS);
  while (new Set(spans.map((span) => span.action)).size > MOST_LANES) spans.shift();
  if (spans.length === 0) return make("p", { className: "lens-muted" }, "It has been through no stage.");

  const from = spans[0].start;
  const actions = [...new Set(spans.map((span) => span.action))].sort();
  /** @param {number} t */
  const across = (t) => time > from ? 100 * (t - from) / (time - from) : 0;
  /** @param {Span} span */
  const bar = (span) => shape("g", { "data-seek": span.start },
    shape("title", {}, `${span.stage} of ${span.action}, from ${clockTime(span.start)}, ${length(span)}`),
    shape("rect", {
      "data-stage": span.stage,
      x: `${Math.min(across(span.start), 100 - LEAST_WIDTH)}%`,
      width: `${Math.max(across(span.end ?? time) - across(span.start), LEAST_WIDTH)}%`,
      height: "100%",
      fill: hue(actions.indexOf(span.action)),
    }),
    span.interrupted && shape("rect", { class: "timeline-cut", x: `${across(span.end ?? time)}%`, width: 2, height: "100%" }));

  return [
    make("div", { className: "timeline", "aria-hidden": "true" },
      actions.flatMap((action) => [
        make("code", { title: action }, action),
        shape("svg", {}, spans.filter((span) => span.action === action).map(bar)),
      ]),
      make("div", { className: "timeline-axis" }, make("span", {}, clockTime(from)), make("span", {}, clockTime(time)))),
    make("details", { className: "lens-table" },
      make("summary", {}, "As a list"),
      make("dl", { className: "lens-entries" }, spans.toReversed().flatMap((span) => [
        make("dt", {}, link("seek", span.start, clockTime(span.start))),
        make("dd", {}, `${span.stage} of `, make("code", {}, span.action), muted(` ${length(span)}`)),
      ]))),
  ];
}

/** @param {Span} span */
function length({ start, end, interrupted }) {
  if (end === null) return "under way";
  return `${interrupted ? "interrupted after" : "for"} ${roughTime(end - start)}`;
}
