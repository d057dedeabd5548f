// A force-directed layout. Ties pull and all nodes push, far ones as a crowd (Barnes and Hut), while the whole cools.

import { polar } from "./layouts.js";

/** @import {Edge, Point} from "./layouts.js" */

const REST_LENGTH = 30;
const PUSH = 60;
const GRAVITY = 0.04;
const COOLING = 0.975;
const COLD = 0.01;

/** A node, and how fast it moves. */
class Body {
  dx = 0;
  dy = 0;
  degree = 0;

  /** @param {Point} place */
  constructor(place) {
    this.x = place.x;
    this.y = place.y;
  }
}

export class Forces {
  /**
   * @param {(Point | undefined)[]} places Where each node was before, if anywhere.
   * @param {Edge[]} edges
   */
  constructor(places, edges) {
    const golden = Math.PI * (3 - Math.sqrt(5));
    this.points = places.map((place, i) => new Body(place ?? polar(i * golden, 12 * Math.sqrt(i + 0.5))));
    this.springs = edges.map(([from, to, , strength]) => ({
      a: this.points[from], b: this.points[to], stiffness: 0.3 + 0.7 * Math.min(Math.abs(strength), 1),
    }));
    for (const { a, b } of this.springs) {
      a.degree++;
      b.degree++;
    }
    this.heat = places.filter(Boolean).length > 0.9 * places.length ? 3 * COLD : 1;
  }

  get settled() {
    return this.heat < COLD || this.points.length === 0;
  }

  step() {
    const { points, heat } = this;
    for (const { a, b, stiffness } of this.springs) {
      const x = b.x + b.dx - a.x - a.dx;
      const y = b.y + b.dy - a.y - a.dy;
      const length = Math.sqrt(x * x + y * y) || 1;
      // Hubs would fling themselves about if each of their ties pulled in full.
      const pull = heat * stiffness / Math.min(a.degree, b.degree) * (length - REST_LENGTH) / length;
      const share = b.degree / (a.degree + b.degree);
      a.dx += x * pull * share;
      a.dy += y * pull * share;
      b.dx -= x * pull * (1 - share);
      b.dy -= y * pull * (1 - share);
    }
    /** @type {number[]} */
    const cells = [];
    divide(cells, points, 0, 0, 2 * points.reduce((most, p) => Math.max(most, Math.abs(p.x), Math.abs(p.y)), 1));
    const tree = Float64Array.from(cells);
    for (const p of points) push(p, tree, heat * PUSH);
    for (const p of points) {
      p.x += p.dx = 0.6 * (p.dx - p.x * GRAVITY * heat);
      p.y += p.dy = 0.6 * (p.dy - p.y * GRAVITY * heat);
    }
    this.heat *= COOLING;
  }
}

/**
 * Appends a square of the plane and then its quarters. Each is five numbers: the x and y of its centre of mass, its mass,
 * the squared distance beyond which it counts as one body, and where the next square after its quarters begins.
 * @param {number[]} cells
 * @param {Body[]} bodies
 * @param {number} x The square's centre.
 * @param {number} y
 * @param {number} side
 */
function divide(cells, bodies, x, y, side) {
  const at = cells.length;
  const whole = bodies.length === 1 || side < 0.01;
  cells.push(0, 0, bodies.length, whole ? -1 : side * side, 0);
  for (const body of bodies) {
    cells[at] += body.x / bodies.length;
    cells[at + 1] += body.y / bodies.length;
  }
  for (let i = 0; i < 4 && !whole; i++) {
    const part = bodies.filter((body) => (body.x < x ? 0 : 1) + (body.y < y ? 0 : 2) === i);
    if (part.length > 0) divide(cells, part, x + (i & 1 ? side : -side) / 4, y + (i & 2 ? side : -side) / 4, side / 2);
  }
  cells[at + 4] = cells.length;
}

/**
 * @param {Body} body
 * @param {Float64Array} cells
 * @param {number} force
 */
function push(body, cells, force) {
  const { x, y } = body;
  let dx = 0;
  let dy = 0;
  for (let at = 0; at < cells.length;) {
    const u = x - cells[at];
    const v = y - cells[at + 1];
    const squared = u * u + v * v;
    if (squared <= cells[at + 3]) {
      at += 5;
      continue;
    }
    const scale = cells[at + 2] / (squared + 16);
    dx += u * scale;
    dy += v * scale;
    at = cells[at + 4] | 0;
  }
  body.dx += force * dx;
  body.dy += force * dy;
}

/**
 * Runs a layout for a part of each frame until it has settled, and returns a way to stop it.
 * @param {Forces} forces
 * @param {(settled: boolean) => void} draw
 */
export function animate(forces, draw) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let frame = requestAnimationFrame(function turn() {
    const began = performance.now();
    while (!forces.settled && performance.now() - began < 12) forces.step();
    if (forces.settled || !still) draw(forces.settled);
    if (!forces.settled) frame = requestAnimationFrame(turn);
  });
  return () => cancelAnimationFrame(frame);
}
