// A part of a society or of a world's networks, laid out in one of three ways.

import { hue } from "./colours.js";
import { animate, Forces } from "./forces.js";
import { Graph } from "./graph.js";
import { circle, rings } from "./layouts.js";
import { KIN_COLOURS } from "./life.js";

/** @import {Pen} from "./graph.js" */
/** @import {Edge, Point} from "./layouts.js" */
/** @import {Member} from "./networks.js" */

/** @typedef {{members: number, kinds: string[], nodes: Member[], edges: Edge[], omitted: number}} Excerpt */

/**
 * @param {string} view
 * @param {string[]} kinds
 */
export function coloursOf(view, kinds) {
  return kinds.map((kind, i) => view === "society" ? KIN_COLOURS[kind] : hue(i));
}

export class Ties {
  /** @type {Member[]} */
  nodes = [];
  /** @type {Map<number, Point>} */
  #places = new Map();
  #shown = "";
  #stop = () => {};

  /** @param {(member: Member | undefined, again: boolean) => void} choose */
  constructor(choose) {
    this.graph = new Graph("The network", (node, again) => choose(this.nodes[node], again));
    this.element = this.graph.element;
  }

  /** @param {number | undefined} id */
  mark(id) {
    this.graph.chosen = this.nodes.findIndex((node) => node.id === id);
    this.graph.draw(false);
  }

  /**
   * @param {string} view
   * @param {string} layout
   * @param {Excerpt} excerpt
   */
  show(view, layout, { nodes, edges, kinds }) {
    const shown = `${view} ${layout} ${layout === "person" ? nodes[0]?.id : ""}`;
    if (shown !== this.#shown) {
      this.#places.clear();
      this.graph.fit();
    }
    [this.#shown, this.nodes] = [shown, nodes];

    const pens = coloursOf(view, kinds).map((colour, kind) => [true, false].map((faint) => /** @type {Pen} */ ({
      colour, faint, width: faint ? 0.7 : 1.4, arrow: view === "society" && kinds[kind] === "child",
    })));
    // The commonest kind of tie would drown the others or the nodes, and so would those at a remove from one person.
    const coloured = nodes.some((node) => node.colour);
    const counts = kinds.map((_, kind) => edges.filter((edge) => edge[2] === kind).length);
    const minor = (/** @type {Edge} */ [from, to, kind]) => layout === "person"
      ? nodes[from].steps === nodes[to].steps
      : counts[kind] > edges.length / 2 && (counts[kind] < edges.length || coloured);
    const lines = edges.toSorted((a, b) => Number(minor(b)) - Number(minor(a)) || b[2] - a[2])
      .map((edge) => ({ from: edge[0], to: edge[1], pen: pens[edge[2]][minor(edge) ? 0 : 1] }));

    this.#stop();
    if (layout === "circle") {
      this.graph.show({ nodes, lines, form: "circle", ...circle(nodes.map((node) => node.group), edges) });
    } else if (layout === "person") {
      this.graph.show({ nodes, lines, form: "rings", owned: true, points: rings(nodes.length, edges) });
    } else {
      const forces = new Forces(nodes.map((node) => this.#places.get(node.id)), edges);
      this.#places = new Map(nodes.map((node, i) => [node.id, forces.points[i]]));
      const draw = (settled = false) => this.graph.show({ nodes, lines, form: "free", points: forces.points, moving: !settled });
      draw();
      this.#stop = animate(forces, draw);
    }
  }
}
