// One mind's picture of who is what to whom, beside how things really are.

import { make } from "./dom.js";
import { animate, Forces } from "./forces.js";
import { Graph } from "./graph.js";
import { count, mention } from "./lens.js";
import { tieKey } from "./life.js";

/** @import {Pen} from "./graph.js" */
/** @import {Edge, Point} from "./layouts.js" */
/** @import {Actor} from "./lens.js" */
/** @import {Member} from "./networks.js" */

/** @typedef {{from: number, to: number, strength: number, wrong: boolean, seen: number, tellers: Actor[]}} Belief */
/** @typedef {{layer: string, nodes: Member[], beliefs: Belief[], omitted: number, truth: [number, number][] | null}} Comparison */

/** @satisfies {Record<string, Pen>} */
const PENS = {
  held: { colour: "--accent", width: 1.2 },
  right: { colour: "--good", width: 1.2 },
  wrong: { colour: "--bad", width: 1.6, dash: [5, 3] },
  denied: { colour: "--muted", width: 1, dash: [1, 3] },
  unknown: { colour: "--muted", width: 0.6, faint: true },
};

export class Minds {
  /** @type {Map<number, Point>} */
  #places = new Map();
  #owner = 0;
  #stop = () => {};

  constructor() {
    const choose = (/** @type {number} */ node) => {
      for (const graph of this.graphs) {
        graph.chosen = node;
        graph.draw(false);
      }
    };
    this.graphs = [new Graph("What is believed", choose), new Graph("What is true", choose)];
    this.titles = [make("figcaption"), make("figcaption")];
    this.figures = this.graphs.map((graph, i) => make("figure", {}, this.titles[i], graph.element));
    this.element = make("div", { className: "minds" }, this.figures);
    for (const graph of this.graphs) graph.twins = this.graphs;
  }

  /** @param {Comparison} comparison */
  show({ nodes, beliefs, truth }) {
    if (this.#owner !== nodes[0].id) {
      this.#owner = nodes[0].id;
      this.#places.clear();
      this.graphs[0].fit();
    }
    const believed = new Set(beliefs.filter((b) => b.strength > 0).map((b) => `${b.from} ${b.to}`));
    const lines = [
      beliefs.toSorted((a, b) => Number(a.wrong) - Number(b.wrong)).map((b) => ({
        from: Math.min(b.from, b.to), // so that the dashes of a pair fall together
        to: Math.max(b.from, b.to),
        pen: b.wrong ? PENS.wrong : b.strength < 0 ? PENS.denied : truth ? PENS.right : PENS.held,
      })),
      (truth ?? []).map(([from, to]) => ({ from, to, pen: believed.has(`${from} ${to}`) ? PENS.right : PENS.unknown }))
        .sort((a, b) => Number(a.pen === PENS.right) - Number(b.pen === PENS.right)),
    ];
    this.titles[0].textContent = `As ${nodes[0].name} believes`;
    this.titles[1].textContent = "As it is, among the same people";
    this.figures[1].hidden = !truth;

    const edges = lines.flat().map(({ from, to, pen }) => /** @type {Edge} */ ([from, to, 0, pen === PENS.unknown ? 0 : 1]));
    const forces = new Forces(nodes.map((node) => this.#places.get(node.id)), edges);
    this.#places = new Map(nodes.map((node, i) => [node.id, forces.points[i]]));
    this.#stop();
    this.#stop = animate(forces, (settled) => this.graphs.forEach((graph, i) => {
      const chosen = graph.scene.nodes[graph.chosen];
      graph.chosen = nodes.findIndex((node) => node.name === chosen?.name);
      graph.show({ nodes, points: forces.points, lines: lines[i], form: "free", owned: true, moving: !settled });
    }));
  }
}

/** @param {Comparison} comparison */
export function legend({ truth, beliefs }) {
  /** @type {[string, Pen][]} */
  const keys = truth ? [["right", PENS.right], ["wrong", PENS.wrong], ["true, but not known", PENS.unknown]] : [["believed", PENS.held]];
  if (beliefs.some((b) => b.strength < 0)) keys.push(["believed to be at odds", PENS.denied]);
  return keys.map(([label, pen]) => make("span", {}, tieKey(`var(${pen.colour})`, Boolean(pen.dash)), label));
}

/**
 * Makes one of two beliefs that differ only in their direction.
 * @param {Belief[]} beliefs
 */
function paired(beliefs) {
  /** @type {Map<string, Belief & {mutual?: boolean}>} */
  const pairs = new Map();
  for (const b of beliefs) {
    const key = JSON.stringify([Math.min(b.from, b.to), Math.max(b.from, b.to), b.strength, b.seen, b.tellers]);
    pairs.set(key, { ...pairs.get(key) ?? b, mutual: pairs.has(key) });
  }
  return [...pairs.values()];
}

/** @param {Comparison} comparison */
export function account({ layer, nodes, beliefs, omitted, truth }) {
  const wrong = beliefs.filter((b) => b.wrong);
  const known = beliefs.filter((b) => !b.wrong && b.strength > 0).length;
  const name = (/** @type {number} */ node) => mention({ agent: nodes[node].id, name: nodes[node].name });
  /**
   * @param {string} title
   * @param {Belief[]} some
   */
  const list = (title, some) => some.length === 0 ? [] : [
    make("h3", {}, title),
    make("ul", { className: "beliefs" }, paired(some).slice(0, 100).map((b) => make("li", { "data-wrong": String(b.wrong) },
      name(b.from), b.mutual ? " ↔ " : " → ", name(b.to),
      make("p", { className: "lens-muted" },
        `${b.strength < 0 ? "At odds" : "Strength"} ${Number(Math.abs(b.strength).toPrecision(2))}`,
        b.seen > 0 && `, from ${count(b.seen, "sighting")}`,
        b.tellers.flatMap((teller, i) => [i === 0 ? ", told by " : ", ", mention(teller)]))))),
  ];
  return [
    make("h2", {}, nodes[0].name),
    make("p", { className: "life-portrait" },
      beliefs.length === 0 ? `Believes nothing of ${layer} yet.` : [
        `Holds ${count(beliefs.length, "belief")} of ${layer} among these people`,
        truth ? `, ${wrong.length} of them wrong, and knows ${known} of their ${count(truth.length, "true tie")}.` : ".",
      ],
      omitted > 0 && ` ${count(omitted, "fainter one is", "fainter ones are")} left out.`),
    !truth && make("p", { className: "lens-muted" }, `To see which are wrong, say what is true under view.truth.${layer} in world.yaml.`),
    ...list("Wrong", wrong),
    ...list(truth ? "Right" : "Beliefs", beliefs.filter((b) => !b.wrong)),
  ];
}
