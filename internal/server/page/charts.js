// Small charts: of the measures as they run, and of a study's results.

import { byID, fill, make, shape } from "./dom.js";
import { figure, roughTime, spaced } from "./format.js";

/** @import {Mirror} from "./mirror.js" */
/** @import {Summary} from "./types.js" */

/** A chart's size and its margins, in its own units. */
const [width, height] = [320, 84];
const [left, right, top, bottom] = [40, 316, 8, 68];

/**
 * Widens a span of values to round ends.
 * @param {number[]} values
 */
function roundSpan(values) {
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const low = least > 0 && least < most / 2 ? 0 : least;
  if (low === most) return low === 0 ? [0, 1] : [Math.min(0, 2 * low), Math.max(0, 2 * low)];
  const unit = 10 ** Math.floor(Math.log10(most - low)) / 2;
  return [Math.floor(low / unit) * unit, Math.ceil(most / unit) * unit];
}

/** @param {number} x */
function tick(x) {
  return Math.abs(x) >= 1e4 ? x.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 }) : figure(x);
}

/**
 * Makes a chart's frame, and the functions that place values in it.
 * @param {string} title
 * @param {string} value
 * @param {number[]} across
 * @param {number[]} up
 * @param {(x: number) => string} [label] Of the values across.
 */
function chart(title, value, [first, last], [low, high], label = tick) {
  const x = (/** @type {number} */ at) => left + ((right - left) * (at - first)) / (last - first || 1);
  const y = (/** @type {number} */ at) => bottom + ((top - bottom) * (at - low)) / (high - low);
  const svg = shape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${title}: ${value}` },
    shape("path", { class: "rule", d: `M${left} ${top}H${right}M${left} ${bottom}H${right}` }),
    shape("text", { x: left - 5, y: top + 3, "text-anchor": "end" }, tick(high)),
    shape("text", { x: left - 5, y: bottom + 3, "text-anchor": "end" }, tick(low)),
    shape("text", { x: left, y: bottom + 12 }, label(first)),
    shape("text", { x: right, y: bottom + 12, "text-anchor": "end" }, label(last)),
  );
  const caption = make("figcaption", {}, spaced(title), make("strong", {}, value));
  return { element: make("figure", { className: "chart" }, caption, svg), svg, x, y };
}

/**
 * @param {string} name
 * @param {[number, number | null][]} points Times, and values that may be missing.
 * @param {[number, number | null]} now
 * @param {number[]} times
 */
function course(name, points, [time, value], times) {
  const { element, svg, x, y } = chart(
    name,
    figure(value),
    times,
    roundSpan(points.flatMap(([, v]) => v ?? [])),
    roughTime,
  );
  /** @type {[number, number][][]} */
  const stretches = [[]];
  for (const [t, v] of points) {
    if (v === null) stretches.push([]);
    else stretches[stretches.length - 1].push([x(t), y(v)]);
  }
  for (const stretch of stretches.filter(({ length }) => length > 0)) {
    const d = `M${stretch.map((point) => point.map((part) => part.toFixed(1)).join(" ")).join("L")}`;
    svg.append(
      shape("path", { class: "area", d: `${d}V${bottom}H${stretch[0][0]}z` }),
      shape("path", { class: "line", d }),
    );
  }
  svg.append(shape("path", { class: "cursor", d: `M${x(time)} ${top}V${bottom}` }));
  if (value !== null) svg.append(shape("circle", { class: "mark", cx: x(time), cy: y(value), r: 2.5 }));
  return element;
}

/** @param {Summary} summary */
export function interval({ mean, low, high }) {
  return low === null || low === high ? figure(mean) : `${figure(mean)} (${figure(low)} to ${figure(high)})`;
}

/** @param {Summary} summary */
export function histogram(summary) {
  const bins = summary.bins ?? [];
  const across = bins.length > 0 ? [bins[0][0], bins[bins.length - 1][1]] : [0, 1];
  const { element, svg, x, y } = chart(
    summary.name,
    interval(summary),
    across,
    roundSpan([0, ...bins.map((bin) => bin[2])]),
  );
  for (const [low, high, count] of bins) {
    svg.append(
      shape("rect", {
        class: "bin",
        x: x(low),
        y: y(count),
        width: Math.max(x(high) - x(low) - 1, 2),
        height: bottom - y(count),
      }),
    );
  }
  if (bins.length < 2) svg.remove();
  if (summary.missing > 0)
    element.append(make("p", { className: "note" }, `Missing in ${figure(summary.missing)} of the runs.`));
  return element;
}

/**
 * Charts the values that a tuning tried, with their intervals, against its goal.
 * @param {string} title
 * @param {{value: number, summary: Summary}[]} trials
 * @param {number} target
 */
export function trialChart(title, trials, target) {
  const ends = trials.flatMap(({ summary }) => [summary.low ?? target, summary.high ?? target]);
  const { element, svg, x, y } = chart(
    title,
    "",
    roundSpan(trials.map(({ value }) => value)),
    roundSpan([target, ...ends]),
  );
  svg.append(shape("path", { class: "cursor", d: `M${left} ${y(target)}H${right}` }));
  for (const {
    value,
    summary: { mean, low, high },
  } of trials) {
    if (mean === null) continue;
    svg.append(
      shape("path", { class: "line", d: `M${x(value)} ${y(low ?? mean)}V${y(high ?? mean)}` }),
      shape("circle", { class: "mark", cx: x(value), cy: y(mean), r: 2.5 }),
    );
  }
  return element;
}

/**
 * Shows the course of the measures. A press on a chart goes to that moment.
 * @param {Mirror} mirror
 * @param {(time: number) => void} seek
 */
export async function showCharts(mirror, seek) {
  /** @type {{names: string[], samples: (number | null)[][], now: (number | null)[]}} */
  const { names, samples, now } = await mirror.request("series");
  const rows = [...samples, now].sort((a, b) => Number(a[0]) - Number(b[0]));
  const times = [
    Number(rows[0][0]),
    Math.max(Number(rows[rows.length - 1][0]), Number(rows[0][0]) + 10 * mirror.scene.speed),
  ];
  fill(
    byID("charts"),
    names.length === 0 && make("p", { className: "note" }, "The scenario has no measures."),
    ...names.map((name, i) => {
      const element = course(
        name,
        rows.map((row) => [Number(row[0]), row[i + 1]]),
        [Number(now[0]), now[i + 1]],
        times,
      );
      element.onpointerdown = ({ clientX, target }) => {
        const box = element.getBoundingClientRect();
        const share = (((clientX - box.left) * width) / box.width - left) / (right - left);
        if (target instanceof SVGElement && share >= 0)
          seek(Math.min(times[0] + share * (times[1] - times[0]), mirror.frame.horizon));
      };
      return element;
    }),
  );
}
