// A network on canvas that can be panned, zoomed and pointed at, by mouse or by keyboard.

import { make } from "./dom.js";
import { HASTY_LINES, paintFocus, paintScene } from "./graph_paint.js";

/** @import {Arc, Point} from "./layouts.js" */

/** @typedef {{name: string, about: string, colour?: string, state?: string}} Member */
/** @typedef {{colour: string, width: number, dash?: number[], arrow?: boolean, faint?: boolean}} Pen A colour may name a variable. */
/**
 * @typedef {object} Scene
 * @property {Member[]} nodes
 * @property {Point[]} points
 * @property {{from: number, to: number, pen: Pen}[]} lines
 * @property {"circle" | "rings" | "free"} form
 * @property {Arc[]} [arcs]
 * @property {boolean} [owned] Makes the first node stand out.
 * @property {boolean} [moving] Has it drawn in haste.
 */
/** @typedef {{zoom: number, x: number, y: number}} Camera Its point is in pixels from the middle. */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Graph {
  /** @type {Scene} */
  scene = { nodes: [], points: [], lines: [], form: "free" };
  /** @type {Camera} */
  camera = { zoom: 1, x: 0, y: 0 };
  /** Those that share its camera and its pointer. @type {Graph[]} */
  twins = [this];
  /** Where each node is on the canvas. @type {Point[]} */
  spots = [];
  /** The node that the user has chosen, and the one that they point at. */
  chosen = -1;
  pointed = -1;
  #due = false;
  #stale = true;
  /** A timer that runs while the camera moves. */
  #panning = 0;

  /**
   * @param {string} label
   * @param {(node: number, again: boolean) => void} choose Is told of a click on a node, or on -1 for none.
   */
  constructor(label, choose) {
    // The whole is drawn below, and dimmed while the ties of one node are drawn above.
    this.below = make("canvas");
    this.above = make("canvas");
    this.caption = make("p", { className: "graph-caption", "aria-live": "polite" });
    this.element = make("div", { className: "graph",
      tabIndex: 0, role: "application",
      "aria-label": `${label}. Arrows move between people, Enter chooses, plus and minus zoom, and 0 shows all.`,
    }, this.below, this.above, this.caption);
    this.#followPointer(choose);
    this.element.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !this.#press(event.key, choose)) return;
      event.preventDefault();
      event.stopPropagation();
    });
    const redraw = () => this.draw();
    new ResizeObserver(redraw).observe(this.element);
    new MutationObserver(redraw).observe(document.documentElement, { attributeFilter: ["data-theme"] });
  }

  /** @param {Scene} scene */
  show(scene) {
    if (scene.nodes !== this.scene.nodes) this.pointed = -1;
    this.scene = scene;
    this.draw();
  }

  fit() {
    for (const graph of this.twins) {
      graph.camera = { zoom: 1, x: 0, y: 0 };
      graph.draw();
    }
  }

  /** @param {boolean} whole False if only the chosen or the pointed node has changed. */
  draw(whole = true) {
    this.#stale ||= whole;
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      if (this.element.clientWidth === 0) return;
      if (this.#stale) {
        this.spots = this.#project();
        const moving = this.scene.moving || this.#panning !== 0 && this.scene.lines.length > HASTY_LINES;
        paintScene(this.below, { ...this.scene, moving }, this.spots, this.#place({ x: 0, y: 0 }), this.camera.zoom);
      }
      this.#stale = false;
      const focus = this.scene.nodes[this.pointed] ? this.pointed : this.chosen;
      const node = this.scene.nodes[focus];
      paintFocus(this.above, this.scene, this.spots, this.#place({ x: 0, y: 0 }), this.camera.zoom, focus);
      this.element.dataset.focus = !node ? "none" : focus === this.chosen ? "chosen" : "pointed";
      this.element.dataset.settled = String(!this.scene.moving);
      this.caption.textContent = node ? [node.name, node.about, node.state].filter(Boolean).join(", ") : "";
    });
  }

  /** @type {(p: Point) => Point} */
  #place = (p) => p;

  #project() {
    const { points, form } = this.scene;
    const { clientWidth: width, clientHeight: height } = this.element;
    let [left, right, top, bottom] = form === "free" ? [-60, 60, -60, 60] : [-1, 1, -1, 1];
    for (const { x, y } of points) {
      [left, right, top, bottom] = [Math.min(left, x), Math.max(right, x), Math.min(top, y), Math.max(bottom, y)];
    }
    const named = form !== "free" && points.length <= 160;
    const [sides, ends] = named ? [125, form === "circle" || points.length > 40 ? 115 : 50] : [70, 40];
    const across = Math.max(width - 2 * sides, width / 2) / (right - left);
    const down = Math.max(height - 2 * ends, height / 2) / (bottom - top);
    const most = Math.min(across, down) * (form === "free" ? 1.7 : 1); // a free layout may stretch to fill the room
    const { zoom, x, y } = this.camera;
    this.#place = (p) => ({
      x: width / 2 + x + (p.x - (left + right) / 2) * zoom * Math.min(across, most),
      y: height / 2 + y + (p.y - (top + bottom) / 2) * zoom * Math.min(down, most),
    });
    return points.map(this.#place);
  }

  /** @param {Camera} camera */
  #moveCamera(camera) {
    for (const graph of this.twins) {
      graph.camera = camera;
      clearTimeout(graph.#panning);
      graph.#panning = setTimeout(() => {
        graph.#panning = 0;
        graph.draw();
      }, 200);
      graph.draw();
    }
  }

  /**
   * @param {number} factor
   * @param {Point} [about] The point that stays still.
   */
  #zoom(factor, about) {
    const { zoom, x, y } = this.camera;
    const by = Math.min(Math.max(zoom * factor, 0.5), 100) / zoom;
    const [u, v] = about ? [about.x - this.element.clientWidth / 2, about.y - this.element.clientHeight / 2] : [0, 0];
    this.#moveCamera({ zoom: zoom * by, x: u + (x - u) * by, y: v + (y - v) * by });
  }

  /** @param {number} node */
  #point(node) {
    for (const graph of node === this.pointed ? [] : this.twins) {
      graph.pointed = node;
      graph.draw(false);
    }
  }

  /**
   * Returns the node of least cost, or -1 if none is below a limit.
   * @param {(spot: Point) => number} cost
   */
  #best(cost, limit = Infinity) {
    let best = -1;
    this.spots.forEach((spot, i) => {
      if (cost(spot) < limit) [best, limit] = [i, cost(spot)];
    });
    return best;
  }

  /** @param {(node: number, again: boolean) => void} choose */
  #followPointer(choose) {
    const { element } = this;
    /** @param {MouseEvent} event */
    const under = ({ offsetX, offsetY }) => this.#best(({ x, y }) => Math.hypot(x - offsetX, y - offsetY), 14);
    let dragged = 0;
    element.addEventListener("pointerdown", (event) => {
      dragged = 0;
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => {
      if (!element.hasPointerCapture(event.pointerId)) {
        this.#point(under(event));
      } else if ((dragged += Math.hypot(event.movementX, event.movementY)) > 4) {
        this.#moveCamera({ ...this.camera, x: this.camera.x + event.movementX, y: this.camera.y + event.movementY });
      }
    });
    element.addEventListener("pointerleave", () => this.#point(-1));
    element.addEventListener("click", (event) => {
      if (dragged <= 4) choose(under(event), event.detail > 1);
    });
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#zoom(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 500)), { x: event.offsetX, y: event.offsetY });
    }, { passive: false });
  }

  /**
   * Reports whether a key means anything.
   * @param {string} key
   * @param {(node: number, again: boolean) => void} choose
   */
  #press(key, choose) {
    const node = this.pointed >= 0 ? this.pointed : this.chosen;
    if (key in ARROWS) this.#walk(node, ARROWS[key]);
    else if (key === "Enter") choose(node, node === this.chosen);
    else if (key === "+" || key === "=") this.#zoom(1.4, this.spots[node]);
    else if (key === "-") this.#zoom(1 / 1.4, this.spots[node]);
    else if (key === "0") this.fit();
    else if (key !== "Escape") return false;
    else if (this.pointed >= 0) this.#point(-1);
    else choose(-1, false);
    return true;
  }

  /**
   * Points at the next node in a direction, and keeps it in view.
   * @param {number} node
   * @param {[number, number]} direction
   */
  #walk(node, [dx, dy]) {
    const from = this.spots[node];
    const next = !from ? 0 : this.#best(({ x, y }) => {
      const along = (x - from.x) * dx + (y - from.y) * dy;
      return along > 0.01 ? along + 2 * Math.abs((x - from.x) * dy - (y - from.y) * dx) : Infinity;
    });
    if (!this.spots[next]) return;
    this.#point(next);
    const [{ x, y }, { clientWidth: width, clientHeight: height }] = [this.spots[next], this.element];
    if (x < 0 || y < 0 || x > width || y > height) {
      this.#moveCamera({ ...this.camera, x: this.camera.x + width / 2 - x, y: this.camera.y + height / 2 - y });
    }
  }
}
