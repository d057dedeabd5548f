// Estimating and tuning, from the page.

import { histogram, interval, trialChart } from "./charts.js";
import { byID, fill, make } from "./dom.js";
import { figure, spaced } from "./format.js";
import { spanOf } from "./forms.js";
import { sleep } from "./mirror.js";

/** @import {Mirror} from "./mirror.js" */
/** @import {Summary} from "./types.js" */

/**
 * @typedef {{
 *   param: string, target: number, found: boolean, decided: boolean, monotonic: boolean, value: number, runs: number,
 *   summary: Summary, trials: {value: number, summary: Summary}[],
 * }} Tuned
 */

/**
 * @param {string} text
 * @param {HTMLElement} field
 */
function labelled(text, field) {
  return make("label", { className: "param" }, text, field);
}

/** @param {string} name */
function numberField(name, value = "") {
  return make("input", { name, type: "number", step: "any", required: true, value });
}

/** @param {string[]} names */
function choice(names) {
  return make("select", {}, ...names.map((value) => make("option", { value }, spaced(value))));
}

export class Study {
  /** @param {Mirror} mirror */
  constructor(mirror) {
    this.mirror = mirror;
    this.outcome = make("div", { id: "outcome", ariaLive: "polite" });
    /** Counts the studies, so that only the last is followed. */
    this.begun = 0;
    this.shown = "";
    mirror.on("scene", () => this.show());
  }

  show() {
    const { params, measures } = this.mirror.scene;
    if (this.shown === (this.shown = JSON.stringify([params.map(({ name }) => name), measures]))) return; // and keep what is typed
    fill(byID("study"), this.estimateForm(), params.some(({ value }) => typeof value === "number") && this.tuneForm());
  }

  estimateForm() {
    const runs = Object.assign(numberField("runs", "200"), { min: "1", step: "1" });
    const form = make(
      "form",
      { id: "estimate" },
      make("h2", {}, "Estimate"),
      make("p", { className: "note" }, "What happens on average, over many seeds?"),
      labelled("runs", runs),
      make("button", { className: "primary" }, "Estimate"),
    );
    this.submits(
      form,
      "estimate",
      () => ({ runs: runs.valueAsNumber }),
      (/** @type {{runs: number, measures: Summary[]}} */ result) => [
        make("p", { className: "note" }, `Means of ${figure(result.runs)} runs, with 95% intervals.`),
        ...result.measures.map(histogram),
      ],
    );
    return form;
  }

  tuneForm() {
    const numbers = this.mirror.scene.params.filter(({ value }) => typeof value === "number");
    const [param, measure, bound] = [numbers.map(({ name }) => name), this.mirror.scene.measures, [">=", "<="]].map(
      choice,
    );
    const [low, high, step, target] = ["low", "high", "step", "target"].map((name) => numberField(name));
    param.name = "param";
    param.onchange = () => {
      const span = spanOf(numbers[param.selectedIndex]);
      [low.value, high.value, step.value] = [span.low, span.high, 5 * span.step].map((x) =>
        String(Number(x.toPrecision(10))),
      );
      if (numbers[param.selectedIndex].type === "integer") step.value = String(span.step);
    };
    param.dispatchEvent(new Event("change"));
    const form = make(
      "form",
      { id: "tune" },
      make("h2", {}, "Tune"),
      make("p", { className: "note" }, "What is the least value of a param that meets a goal?"),
      labelled("vary", param),
      labelled("from", low),
      labelled("to", high),
      labelled("in steps of", step),
      labelled("so that the mean of", measure),
      labelled("is", bound),
      labelled("the goal", target),
      make("button", { className: "primary" }, "Tune"),
    );
    this.submits(
      form,
      "tune",
      () => ({
        param: param.value,
        low: low.valueAsNumber,
        high: high.valueAsNumber,
        step: step.valueAsNumber,
        goal: `${measure.value} ${bound.value} ${target.value}`,
      }),
      (result) => this.tuned(result),
    );
    return form;
  }

  /** @param {Tuned} result */
  tuned({ param, value, summary, found, decided, monotonic, runs, trials, target }) {
    const setting = `${spaced(param)} = ${figure(value)}, where ${spaced(summary.name)} is ${interval(summary)}.`;
    const verdict = !decided
      ? "Undecided. The best guess is"
      : found
        ? "The least that meets the goal is"
        : "Out of reach. The best seen is";
    const use = () => this.mirror.command("restart", { params: { [param]: value } });
    return [
      make("p", {}, `${verdict} ${setting}`),
      trialChart(`${summary.name} by ${param}`, trials, target),
      make(
        "p",
        { className: "note" },
        `${figure(runs)} runs.`,
        !monotonic && " The measure rose and fell, so another value may do better.",
      ),
      make("button", { type: "button", onclick: use }, "Watch it"),
    ];
  }

  /**
   * Has a form start a study, follow its progress, and show its result.
   * @param {HTMLFormElement} form
   * @param {string} op
   * @param {() => object} args
   * @param {(result: any) => Node[]} present
   */
  submits(form, op, args, present) {
    const {
      outcome,
      mirror: { request },
    } = this;
    form.onsubmit = async (event) => {
      event.preventDefault();
      await request(op, args());
      const own = ++this.begun;
      const [bar, count] = [make("progress"), make("span", { className: "note" })];
      const cancel = make("button", { type: "button", onclick: () => request("study", { cancel: true }) }, "Cancel");
      form.append(outcome);
      fill(outcome, make("div", { className: "row" }, bar, count, cancel));
      for (let study = await request("study"); own === this.begun; study = await request("study")) {
        if (!study.running) {
          fill(
            outcome,
            ...(study.result ? present(study.result) : []),
            study.failure && make("pre", {}, study.failure.message),
          );
          outcome.scrollIntoView({ block: "nearest" });
          return;
        }
        if (study.expected > 0) Object.assign(bar, { max: study.expected, value: study.done });
        count.textContent = `${figure(study.done)} runs`;
        await sleep(150);
      }
    };
  }
}
