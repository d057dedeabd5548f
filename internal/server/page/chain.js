// Why: a chain of causes, from the latest back.

import { make } from "./dom.js";
import { clockTime } from "./format.js";
import { link, mention } from "./lens.js";

/** @typedef {{text: string, agent?: number, term?: boolean}} Part */
/** @typedef {{time: number, clock?: string, type: string, parts: Part[], source?: string}} Step */

/** The steps after so many are folded away. */
const UNFOLDED = 9;

/** @param {{chain: Step[]}} explanation */
export function chain({ chain: steps }) {
  const items = steps.map((step, i) => make("li", { "data-type": step.type },
    step.time !== steps[i - 1]?.time && link("seek", step.time, step.clock ?? clockTime(step.time)),
    make("p", {}, step.parts.map(part), step.source && make("span", { className: "chain-source" }, ` ${step.source}`))));
  const folded = items.length > UNFOLDED + 1 ? items.splice(UNFOLDED) : [];
  return [
    make("ol", { className: "chain" }, items),
    folded.length > 0 && make("details", { className: "lens-table" },
      make("summary", {}, `${folded.length} earlier steps`), make("ol", { className: "chain" }, folded)),
  ];
}

/** @param {Part} part */
function part({ text, agent, term }) {
  if (agent !== undefined) return mention({ agent, name: text });
  return term ? make("code", {}, text) : text;
}
