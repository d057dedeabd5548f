// A force-directed layout. Ties pull and all nodes push, far ones as a crowd (Barnes and Hut), while the whole cools.

import { polar } from "./layouts.js";

/** @import {Edge, Point} from "./layouts.js" */

const REST_LENGTH = 30;
const PUSH = 60;
const GRAVITY = 0.04;
const COOLING = 0.975;
const COLD = 0.01;

/**
 * A square of the plane: a few nodes, or else its quarters. Its point is the centre of its mass.
 * @typedef {Point & {mass: number, side: number, nodes: Point[], quarters: Cell[]}} Cell
 */

export class Forces {
  /**
   * @param {(Point | undefined)[]} places Where each node was before, if anywhere.
   * @param {Edge[]} edges
   */
  constructor(places, edges) {
    const golden = Math.PI * (3 - Math.sqrt(5));
    this.points = places.map((place, i) => ({ ...place ?? polar(i * golden, 12 * Math.sqrt(i + 0.5)), dx: 0, dy: 0 }));
    this.edges = edges;
    this.degrees = new Uint32Array(places.length);
    for (const [from, to] of edges) {
      this.degrees[from]++;
      this.degrees[to]++;
    }
    this.heat = places.filter(Boolean).length > 0.9 * places.length ? 3 * COLD : 1;
  }

  get settled() {
    return this.heat < COLD || this.points.length === 0;
  }

  step() {
    const { points, degrees, heat } = this;
    for (const [from, to, , strength] of this.edges) {
      const [a, b] = [points[from], points[to]];
      const [x, y] = [b.x + b.dx - a.x - a.dx, b.y + b.dy - a.y - a.dy];
      const length = Math.sqrt(x * x + y * y) || 1;
      // Hubs would fling themselves about if each of their ties pulled in full.
      const stiffness = (0.3 + 0.7 * Math.min(Math.abs(strength), 1)) / Math.min(degrees[from], degrees[to]);
      const pull = heat * stiffness * (length - REST_LENGTH) / length;
      const share = degrees[to] / (degrees[from] + degrees[to]);
      a.dx += x * pull * share;
      a.dy += y * pull * share;
      b.dx -= x * pull * (1 - share);
      b.dy -= y * pull * (1 - share);
    }
    const reach = points.reduce((most, p) => Math.max(most, Math.abs(p.x), Math.abs(p.y)), 1);
    const root = divide(points, 0, 0, 2 * reach);
    for (const p of points) push(p, root, heat * PUSH);
    for (const p of points) {
      p.x += p.dx = 0.6 * (p.dx - p.x * GRAVITY * heat);
      p.y += p.dy = 0.6 * (p.dy - p.y * GRAVITY * heat);
    }
    this.heat *= COOLING;
  }
}

/**
 * @param {Point[]} nodes
 * @param {number} x The square's centre.
 * @param {number} y
 * @param {number} side
 * @returns {Cell}
 */
function divide(nodes, x, y, side) {
  /** @type {Cell} */
  const cell = { x: 0, y: 0, mass: nodes.length, side, nodes: [], quarters: [] };
  /** @type {Point[][]} */
  const parts = [[], [], [], []];
  for (const node of nodes) {
    cell.x += node.x / cell.mass;
    cell.y += node.y / cell.mass;
    parts[Number(node.x >= x) + 2 * Number(node.y >= y)].push(node);
  }
  if (nodes.length <= 4 || side < 0.01) {
    cell.nodes = nodes;
    return cell;
  }
  parts.forEach((part, i) => {
    if (part.length > 0) cell.quarters.push(divide(part, x + (i & 1 ? side : -side) / 4, y + (i & 2 ? side : -side) / 4, side / 2));
  });
  return cell;
}

/**
 * @param {Point & {dx: number, dy: number}} p
 * @param {Cell} cell
 * @param {number} force
 */
function push(p, cell, force) {
  if ((p.x - cell.x) ** 2 + (p.y - cell.y) ** 2 > 1.2 * cell.side ** 2) {
    repel(p, cell, force * cell.mass);
    return;
  }
  for (const node of cell.nodes) repel(p, node, force);
  for (const quarter of cell.quarters) push(p, quarter, force);
}

/**
 * @param {Point & {dx: number, dy: number}} p
 * @param {Point} from
 * @param {number} force
 */
function repel(p, from, force) {
  const x = p.x - from.x;
  const y = p.y - from.y;
  const scale = force / Math.max(x * x + y * y, 16);
  p.dx += x * scale;
  p.dy += y * scale;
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
