// The side panel: what the selected agent is, does and senses, and why.

import { chain } from "./chain.js";
import { make } from "./dom.js";
import { count, fault, muted, onChoice, paced, update } from "./lens.js";
import { timeline } from "./spans.js";
import { inLine, table } from "./values.js";

/** @import {Child} from "./dom.js" */
/** @import {Host} from "./lens.js" */
/** @import {Entry} from "./values.js" */

/** @typedef {{name: string, args: any[]}} Task */
/** @typedef {Task & {stage: string, stages: string[], progress: number, callers: string[], suspended: number}} Activity */
/**
 * @typedef {object} Inspection
 * @property {number} agent
 * @property {string} name
 * @property {boolean} [gone]
 * @property {string} kind
 * @property {Activity | null} action
 * @property {Task[]} plan
 * @property {Entry[]} fields
 * @property {[string, number][]} needs
 * @property {Entry[]} body
 * @property {Entry[]} tactics
 */

/** The seconds that a replay may hold the world up at a time. */
const SLICE = 0.03;
/** The milliseconds after which a replay gives way to a world that is playing. */
const PATIENCE = 3000;

/**
 * @param {HTMLElement} element
 * @param {Host} host
 */
export function mount(element, host) {
  const head = make("div", { className: "inspector-head", tabIndex: -1 });
  const doing = make("div", { className: "inspector-doing" });
  const [why, stages, senses, tactics, needs, fields] = ["Why", "Timeline", "Senses", "Tactics", "Needs", "Fields"].map(section);
  const root = make("div", { className: "lens inspector" }, head, doing, [why, stages, senses, tactics, needs, fields].map((s) => s.box));
  element.replaceChildren(root);
  onChoice(root, "agent", (id) => host.select(Number(id)));
  onChoice(root, "seek", (time) => host.seek(Number(time)));

  let shown = -1;
  let name = "";
  const subject = () => host.selected() ?? 0;

  /** @param {Inspection} agent */
  function describe(agent) {
    name = agent.name || name || `Agent ${agent.agent}`;
    const about = agent.gone ? "gone" : agent.agent === 0 ? "Select an agent to look into it." : `${agent.kind} ${agent.agent}`;
    update(head, make("h2", {}, name), about !== name && make("p", { className: "lens-muted" }, about));
    update(doing, agent.action && activity(agent.action), agent.plan?.length > 1 && plan(agent.plan));
    senses.list(agent.body);
    tactics.list(agent.tactics);
    needs.list(agent.needs?.map(([need, level]) => [need, make("progress", { value: level, "aria-label": need })]));
    fields.list(agent.fields);
    why.box.hidden = agent.agent === 0 && !agent.action;
    stages.box.hidden = why.box.hidden;
  }

  const inspect = paced(root, 100, async () => {
    const agent = subject();
    try {
      const answer = await host.request("inspect", { agent });
      if (agent === subject()) describe(answer);
    } catch (error) {
      describe(/** @type {Inspection} */ ({ agent }));
      update(doing, fault(error));
    }
  });

  /**
   * Keeps a section up to date with a request that may need several turns.
   * @param {ReturnType<typeof section>} where
   * @param {string} op
   * @param {(answer: any) => Child} draw
   */
  function replayed({ body }, op, draw) {
    let waitingSince = 0;
    let lastTime = 0;
    /** The latest answer, which stays on show while there is no better. @type {any} */
    let known;
    const ask = paced(body, 300, async () => {
      const agent = subject();
      const answer = await host.request(op, { agent, within: SLICE }).catch((error) => ({ error }));
      if (agent !== subject()) return;
      if (answer.progress === undefined) {
        [waitingSince, known] = [0, answer];
        update(body, answer.error ? fault(answer.error) : make("div", {}, draw(answer)));
        return;
      }
      waitingSince ||= performance.now();
      const waited = performance.now() - waitingSince;
      const outrun = waited > PATIENCE && answer.time !== lastTime;
      [lastTime, known] = [answer.time, answer.so_far ?? known];
      if (answer.so_far || !body.hasChildNodes() || waited > 500) {
        update(body,
          known?.agent === agent && make("div", { className: known.time === answer.time ? "" : "inspector-stale" }, draw(known)),
          make("label", {}, muted("Replaying the run…", outrun && " Pause to let it catch up."),
            make("progress", { value: answer.progress })));
      }
      ask(!outrun);
    });
    return ask;
  }

  const parts = [inspect, replayed(why, "why", chain), replayed(stages, "timeline", timeline)];

  function refresh() {
    const changed = shown !== subject();
    if (changed) {
      if (root.contains(document.activeElement)) head.focus({ preventScroll: true });
      [shown, name] = [subject(), ""];
      for (const { body } of [why, stages, senses, tactics, fields]) body.replaceChildren();
      element.scrollTop = 0;
    }
    for (const part of parts) part(changed);
  }

  refresh();
  return { refresh };
}

/** @param {string} title */
function section(title) {
  const body = make("div");
  const box = make("details", { className: `inspector-section inspector-${title.toLowerCase()}`, open: true, hidden: true },
    make("summary", {}, title), body);
  return {
    box,
    body,
    /** @param {Entry[]} entries */
    list(entries = []) {
      box.hidden = entries.length === 0;
      update(body, table(entries));
    },
  };
}

/** @param {Task} task */
function call({ name, args }) {
  const given = args.slice(0, args.findLastIndex((arg) => arg !== null) + 1);
  return [make("code", {}, name), given.length > 0 && make("span", { className: "inspector-args" }, " (", inLine(given), ")")];
}

/** @param {Activity} action */
function activity(action) {
  const stages = action.stage === "recover" ? ["recover"] : action.stages;
  const at = stages.indexOf(action.stage);
  const first = Math.max(0, Math.min(at - 2, stages.length - 6));
  return make("div", {},
    make("p", { className: "inspector-action" }, action.callers.flatMap((caller) => [make("code", {}, caller), " › "]), call(action)),
    make("ol", { className: "inspector-stages", "aria-label": "Stages" }, stages.map((stage, i) =>
      make("li", { "aria-current": i === at ? "step" : "false", "data-stage": stage, title: stage },
        make("progress", { value: i === at ? action.progress : Number(i < at), "aria-hidden": "true" }),
        stage)).slice(first, first + 6)),
    action.suspended > 0 && make("p", { className: "lens-muted" }, `${count(action.suspended, "action")} set aside`));
}

/** @param {Task[]} tasks */
function plan(tasks) {
  return make("p", { className: "inspector-plan" }, muted("Then "),
    tasks.slice(1).flatMap((task, i) => [i > 0 && ", ", ...call(task)]));
}
