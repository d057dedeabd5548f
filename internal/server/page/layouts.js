// Where a network's nodes go: round a circle, or round one of them. Units are arbitrary.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {[from: number, to: number, kind: number, strength: number]} Edge */
/** @typedef {{label: string, from: number, to: number}} Arc */

/**
 * @param {number} angle Clockwise from the top.
 * @param {number} radius
 */
export function polar(angle, radius) {
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

/**
 * Lists each node's neighbours, by kind of tie and then from the strongest.
 * @param {number} size
 * @param {Edge[]} edges
 */
function neighbours(size, edges) {
  /** @type {number[][]} */
  const all = Array.from({ length: size }, () => []);
  for (const [from, to] of edges.toSorted((a, b) => a[2] - b[2] || b[3] - a[3])) {
    all[from].push(to);
    all[to].push(from);
  }
  return all;
}

/**
 * Gives each group an arc of a circle of radius 1, within which close ties sit together.
 * @param {string[]} groups Of each node.
 * @param {Edge[]} edges
 * @returns {{points: Point[], arcs: Arc[]}}
 */
export function circle(groups, edges) {
  const near = neighbours(groups.length, edges);
  const seated = new Set();
  /** @type {Map<string, number[]>} */
  const rows = new Map();
  groups.forEach((group, first) => {
    const row = rows.get(group) ?? [];
    rows.set(group, row);
    for (const waiting = [first]; waiting.length > 0;) {
      const node = /** @type {number} */ (waiting.pop());
      if (seated.has(node) || groups[node] !== group) continue;
      seated.add(node);
      row.push(node);
      for (const other of near[node].toReversed()) waiting.push(other);
    }
  });

  const gap = rows.size > 1 ? Math.min(0.05, 1 / rows.size) : 0;
  const step = (2 * Math.PI - gap * rows.size) / groups.length;
  /** @type {Point[]} */
  const points = Array(groups.length);
  let angle = 0;
  const arcs = [...rows].map(([label, row]) => {
    const from = angle;
    row.forEach((node, i) => points[node] = polar(from + (i + 0.5) * step, 1));
    angle += row.length * step + gap;
    return { label, from, to: angle - gap };
  });
  return { points, arcs: rows.size > 1 ? arcs : [] };
}

/**
 * Puts the first node in the middle, its own ties in a ring by kind, and each of the rest beyond whoever
 * leads to them.
 * @param {number} size
 * @param {Edge[]} edges
 * @returns {Point[]}
 */
export function rings(size, edges) {
  const near = neighbours(size, edges);
  const inner = [...new Set(near[0])];
  const seated = new Set([0, ...inner]);
  const beyond = inner.map((node) => near[node].filter((other) => !seated.has(other) && seated.add(other)));
  const least = Math.max(1, (size - 1) / inner.length / 2);
  const widths = beyond.map((row) => Math.max(row.length, least));
  const step = 2 * Math.PI / widths.reduce((sum, width) => sum + width, 0);

  const points = Array.from({ length: size }, () => ({ x: 0, y: 0 }));
  let angle = -widths[0] * step / 2;
  inner.forEach((node, i) => {
    points[node] = polar(angle + widths[i] * step / 2, size > inner.length + 1 ? 0.55 : 1);
    beyond[i].forEach((other, j) => points[other] = polar(angle + (j + 0.5) * widths[i] * step / beyond[i].length, 1));
    angle += widths[i] * step;
  });
  return points;
}
