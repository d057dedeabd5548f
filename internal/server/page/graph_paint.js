// Draws a network whose nodes already have their places on the canvas.

import { theme } from "./colours.js";
import { contextOf } from "./dom.js";
import { polar } from "./layouts.js";

/** @import {Pen, Scene} from "./graph.js" */
/** @import {Point} from "./layouts.js" */

/** While a layout or the camera moves, no more lines than this are drawn. */
export const HASTY_LINES = 3000;
/** So few nodes have their names written large, and level. */
const FEW = 40;

/** @param {string} colour A colour, or one of the theme's variables. */
function ink(colour) {
  return colour.startsWith("--") ? Reflect.get(theme, colour.slice(2)) : colour;
}

class Painter {
  /** What a label must not cover: a left, a right, a middle and half a height. @type {number[][]} */
  taken = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scene} scene
   * @param {Point[]} spots
   * @param {Point} centre
   * @param {number} zoom
   */
  constructor(canvas, scene, spots, centre, zoom) {
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    [canvas.width, canvas.height] = [this.width * devicePixelRatio, this.height * devicePixelRatio];
    this.context = contextOf(canvas);
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.scene = scene;
    this.spots = spots;
    this.centre = centre;
    /** The circle's radius, and the room that each node has on it or on the plane. */
    this.reach = spots.reduce((most, spot) => Math.max(most, this.distance(spot)), 0);
    this.room = scene.form === "free"
      ? zoom * Math.min(this.width, this.height) / Math.sqrt(spots.length)
      : 2 * Math.PI * this.reach / spots.length;
    this.radius = Math.min(Math.max(this.room / (scene.form === "free" ? 8 : 3), 1.2), 6);
  }

  /** @param {Point} spot */
  distance(spot) {
    return Math.hypot(spot.x - this.centre.x, spot.y - this.centre.y);
  }

  /** @param {Point} spot */
  shows({ x, y }) {
    return x > -10 && y > -10 && x < this.width + 10 && y < this.height + 10;
  }

  /**
   * @param {Scene["lines"]} lines
   * @param {number} opacity
   * @param {boolean} close Whether they are few enough to be bold, and to have arrows.
   */
  lines(lines, opacity, close) {
    const { context, spots, centre } = this;
    /** @type {Pen | undefined} */
    let inHand;
    for (const { from, to, pen } of lines) {
      const [a, b] = [spots[from], spots[to]];
      if (this.scene.form === "free" && !this.shows(a) && !this.shows(b)) continue;
      if (pen !== inHand) {
        inHand = pen;
        context.strokeStyle = context.fillStyle = ink(pen.colour);
        context.lineWidth = close ? pen.width + 0.5 : Math.min(pen.width, 1);
        context.globalAlpha = pen.faint ? 0.5 * opacity : Math.min(1, 1.4 * opacity);
        context.setLineDash(pen.dash ?? []);
      }
      const bend = this.scene.form === "circle" ? Math.min(0.85, 0.08 + Math.hypot(a.x - b.x, a.y - b.y) / this.reach * 0.7) : 0;
      const by = { x: (a.x + b.x) / 2 * (1 - bend) + centre.x * bend, y: (a.y + b.y) / 2 * (1 - bend) + centre.y * bend };
      context.beginPath();
      context.moveTo(a.x, a.y);
      if (bend) context.quadraticCurveTo(by.x, by.y, b.x, b.y);
      else context.lineTo(b.x, b.y);
      context.stroke();
      if (pen.arrow && close) this.arrow(by, b);
    }
    context.globalAlpha = 1;
    context.setLineDash([]);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  arrow(from, to) {
    const { context } = this;
    context.save();
    context.translate(to.x, to.y);
    context.rotate(Math.atan2(from.y - to.y, from.x - to.x));
    context.beginPath();
    for (const [x, y] of [[2, 0], [10, 3.5], [10, -3.5]]) context.lineTo(this.radius + x, y);
    context.fill();
    context.restore();
  }

  /**
   * @param {number[]} nodes
   * @param {string} colour For those that have none of their own.
   */
  dots(nodes, colour, radius = this.radius) {
    const { context } = this;
    [context.strokeStyle, context.lineWidth] = [theme.bg, 1];
    for (const node of nodes.filter((node) => this.shows(this.spots[node]))) {
      const { x, y } = this.spots[node];
      context.fillStyle = this.scene.nodes[node].colour ?? colour;
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
      if (radius > 2.5) context.stroke();
    }
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {string} colour
   */
  write(text, x, y, colour) {
    const { context } = this;
    [context.fillStyle, context.strokeStyle, context.lineWidth] = [colour, theme.bg, 3];
    [context.lineJoin, context.textBaseline] = ["round", "middle"];
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }

  /** @param {number} node */
  name(node) {
    const letters = [...this.scene.nodes[node].name];
    return letters.length > 24 ? `${letters.slice(0, 23).join("")}…` : letters.join("");
  }

  /**
   * Reports whether a node is on a rim that has room for names as spokes.
   * @param {number} node
   */
  spoked(node) {
    const { form } = this.scene;
    return this.room >= 11 && this.onRim(node) && (form === "circle" || form === "rings" && this.spots.length > FEW);
  }

  /** @param {number} node */
  onRim(node) {
    return this.distance(this.spots[node]) > 0.99 * this.reach;
  }

  /** @param {number[]} nodes */
  keepClear(nodes) {
    for (const { x, y } of nodes.map((node) => this.spots[node]).filter((spot) => this.shows(spot))) {
      this.taken.push([x - this.radius, x + this.radius, y, this.radius - 2]);
    }
  }

  /**
   * Names the nodes in order, leaving out any that would cover another's name.
   * @param {number[]} nodes
   * @param {string} colour
   */
  labels(nodes, colour, weight = 400) {
    const { context, centre } = this;
    context.font = `${weight} ${this.spots.length > FEW || this.scene.form === "free" ? 11 : 13}px ${theme.font}`;
    for (const node of nodes.filter((node) => this.shows(this.spots[node]))) {
      const [{ x, y }, text, gap] = [this.spots[node], this.name(node), this.radius + 5];
      const width = context.measureText(text).width;
      const leftward = this.scene.form !== "free" && x < centre.x - 1;
      if (this.spoked(node)) {
        context.save();
        context.translate(x, y);
        context.rotate(Math.atan2(y - centre.y, x - centre.x) + (leftward ? Math.PI : 0));
        this.write(text, leftward ? -gap - width : gap, 0, colour);
        context.restore();
        continue;
      }
      const left = Math.min(Math.max(leftward ? x - gap - width : x + gap, 2), this.width - width - 2);
      const middle = this.scene.form === "rings" && Math.abs(y - centre.y) > 0.9 * this.reach ? y + Math.sign(y - centre.y) * 9 : y;
      if (this.taken.some(([l, r, m, half]) => left < r && left + width > l && Math.abs(middle - m) < half + 7)) continue;
      this.taken.push([left - 3, left + width + 3, middle, 7]);
      this.write(text, left, middle, colour);
    }
  }

  /** Marks the circle's groups, and names those that have room. */
  arcs() {
    const { context, centre } = this;
    const named = this.room >= 11;
    const radius = this.reach + (named ? -this.radius - 5 : 8);
    context.font = `600 11px ${theme.font}`;
    for (const { label, from, to } of this.scene.arcs ?? []) {
      [context.strokeStyle, context.lineWidth] = [theme.line, 3];
      context.beginPath();
      context.arc(centre.x, centre.y, Math.max(radius, 0), from - Math.PI / 2, to - Math.PI / 2);
      context.stroke();
      const [width, angle] = [context.measureText(label).width, (from + to) / 2];
      if (width > (to - from) * radius) continue;
      const at = polar(angle, radius + (named ? -13 : 13));
      context.save();
      context.translate(centre.x + at.x, centre.y + at.y);
      context.rotate(angle + (at.y > 0 ? Math.PI : 0));
      this.write(label, -width / 2, 0, theme.muted);
      context.restore();
    }
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {Point[]} spots
 * @param {Point} centre
 * @param {number} zoom
 */
export function paintScene(canvas, scene, spots, centre, zoom) {
  const painter = new Painter(canvas, scene, spots, centre, zoom);
  const skip = scene.moving ? Math.ceil(scene.lines.length / HASTY_LINES) : 1;
  const lines = scene.lines.filter((_, i) => i % skip === 0);
  const density = lines.length / (scene.form === "free" ? zoom * zoom : zoom);
  painter.lines(lines, Math.min(0.8, Math.max(0.04, 17 / Math.sqrt(density))), density < 150);
  const all = spots.map((_, node) => node);
  painter.dots(all, theme.muted);
  painter.arcs();
  if (scene.moving) return;
  if (scene.owned) {
    painter.dots([0], theme.accent, painter.radius + 2);
    painter.labels([0], theme.text, 700);
  }
  const rest = all.slice(scene.owned ? 1 : 0);
  if (scene.form !== "free") {
    painter.labels(rest.filter((node) => spots.length <= FEW || painter.spoked(node) || !painter.onRim(node)), theme.text);
  } else if (painter.room > 55) {
    painter.keepClear(all);
    painter.labels(rest, theme.text);
  }
}

/**
 * Draws one node, its ties and those whom they lead to. With -1 it draws nothing.
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {Point[]} spots
 * @param {Point} centre
 * @param {number} zoom
 * @param {number} node
 */
export function paintFocus(canvas, scene, spots, centre, zoom, node) {
  const painter = new Painter(canvas, scene, spots, centre, zoom);
  if (!spots[node]) return;
  const lines = scene.lines.filter(({ from, to }) => from === node || to === node);
  const others = [...new Set(lines.map(({ from, to }) => from + to - node))];
  painter.lines(lines.map((line) => ({ ...line, pen: { ...line.pen, faint: false } })), 1, true);
  painter.dots(others, theme.text, Math.max(painter.radius, 2.5));
  painter.dots([node], theme.accent, painter.radius + 3);
  painter.labels([node], theme.text, 700);
  painter.labels(others, theme.text);
}
