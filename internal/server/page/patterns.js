// How each sort of ground is painted. All is drawn in tiles, with the origin at a tile's corner.

import { hue, lighten, lit, mix, theme } from "./colours.js";

/** @import {TileType} from "./types.js" */

/** @typedef {{pattern: string, colour: string, light: string, dark: string, deep: string}} Paint */

/**
 * @callback Brush
 * @param {CanvasRenderingContext2D} c
 * @param {Paint} paint
 * @param {(salt: number) => number} luck From 0 to 1, and always the same for one tile and salt.
 * @param {(dx: number, dy: number) => boolean} alike Whether a neighbour has the same type.
 * @returns {void}
 */

/** @type {Record<string, [string, RegExp]>} Each pattern's usual colour, and the names that suggest it. */
const usual = {
  water: ["#9ac6dc", /water|river|sea|lake|pond|ocean|stream/],
  trees: ["#a3c287", /tree|forest|wood|bush|hedge|jungle/],
  grass: ["#c5d7a1", /grass|meadow|lawn|pasture/],
  crops: ["#e2cf8c", /crop|field|wheat|farm/],
  road: ["#e9dcbc", /road|path|street|track|dirt/],
  paving: ["#dad4c6", /pav|square|plaza|cobble/],
  planks: ["#cdab80", /plank|bridge|deck|door/],
  sand: ["#efe1b4", /sand|beach|desert|ford/],
  mud: ["#b39a79", /mud|swamp|marsh|bog/],
  rock: ["#9d9b95", /rock|cliff|mountain|boulder/],
  roof: ["#b0785a", /roof|house|building/],
  fire: ["#ee8438", /fire|flame|lava|burning/],
  ash: ["#857f7a", /\bash|burnt|ruin/],
  wall: ["#777a83", /wall/],
  plain: ["#fbf8f0", /floor/],
};

/**
 * Decides how a type of tile looks, from what the scenario says or else from its name and costs.
 * @param {TileType} type
 * @param {number} index
 * @returns {Paint}
 */
export function paintFor(type, index) {
  const name = type.name.toLowerCase();
  const named = Object.keys(usual).find((pattern) => usual[pattern][1].test(name));
  const byCost = type.ground > 0 ? "plain" : type.water > 0 ? "water" : "wall";
  const pattern = type.pattern || (type.colour ? "plain" : named) || byCost;
  const nameless = !type.pattern && !named && pattern === "plain";
  const own = type.colour || (nameless ? mix(hue(index), usual.plain[0], 0.62) : usual[pattern][0]);
  const bare = own === usual.plain[0] && theme.dark;
  const colour = bare
    ? "#242832"
    : ["fire", "wall", "rock"].includes(pattern)
      ? lighten(own, theme.dark && pattern !== "fire" ? -0.05 : 0)
      : lit(own);
  const dim = theme.dark ? 0.45 : 1;
  return {
    pattern,
    colour,
    light: lighten(colour, 0.2 * dim),
    dark: lighten(colour, -0.12),
    deep: lighten(colour, -0.32),
  };
}

/**
 * @param {CanvasRenderingContext2D} c
 * @param {string} colour
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function disc(c, colour, x, y, radius, squash = 1) {
  c.fillStyle = colour;
  c.beginPath();
  c.ellipse(x, y, radius, radius * squash, 0, 0, 2 * Math.PI);
  c.fill();
}

/**
 * @param {CanvasRenderingContext2D} c
 * @param {number[]} points x and y in turn.
 */
export function trace(c, points) {
  c.moveTo(points[0], points[1]);
  for (let i = 2; i < points.length; i += 2) c.lineTo(points[i], points[i + 1]);
}

/**
 * @param {CanvasRenderingContext2D} c
 * @param {string} colour
 * @param {number} width
 * @param {...number} points
 */
export function line(c, colour, width, ...points) {
  c.strokeStyle = colour;
  c.lineWidth = width;
  c.beginPath();
  trace(c, points);
  c.stroke();
}

/**
 * @param {CanvasRenderingContext2D} c
 * @param {string} colour
 * @param {...number} points
 */
export function polygon(c, colour, ...points) {
  c.fillStyle = colour;
  c.beginPath();
  trace(c, points);
  c.fill();
}

/**
 * @param {CanvasRenderingContext2D} c
 * @param {string} colour
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
export function box(c, colour, x, y, width, height) {
  c.fillStyle = colour;
  c.fillRect(x, y, width, height);
}

export const shadow = "#1d1a2426";

/** @type {Brush} */
function specks(c, paint, luck) {
  for (let i = 0; i < 3; i++) {
    if (luck(i) < 0.45)
      disc(c, i === 1 ? paint.light : paint.dark, 0.15 + 0.7 * luck(i + 3), 0.15 + 0.7 * luck(i + 6), 0.035);
  }
}

/** @type {Record<string, Brush>} What lies flat on a tile, and is left out from afar. */
export const textures = {
  road: specks,
  sand: specks,
  ash: specks,
  mud(c, paint, luck) {
    if (luck(0) < 0.5) disc(c, paint.dark, 0.3 + 0.4 * luck(1), 0.3 + 0.4 * luck(2), 0.2, 0.45);
  },
  grass(c, paint, luck) {
    const [x, y] = [0.2 + 0.6 * luck(1), 0.3 + 0.6 * luck(2)];
    if (luck(0) < 0.2)
      line(c, paint.dark, 0.04, x - 0.1, y - 0.14, x - 0.03, y, x, y - 0.19, x + 0.03, y, x + 0.11, y - 0.13);
    else if (luck(0) > 0.975) disc(c, lit(luck(3) < 0.5 ? "#fffdf5" : "#f1d479"), x, y, 0.06);
  },
  crops(c, paint, luck, alike) {
    for (const y of [0.25, 0.75]) line(c, paint.dark, 0.12, alike(-1, 0) ? 0 : 0.25, y, alike(1, 0) ? 1 : 0.75, y);
  },
  paving(c, paint, luck) {
    for (let i = 0; i < 4; i++) {
      if (luck(i) < 0.6)
        box(
          c,
          luck(i) < 0.45 ? paint.light : mix(paint.colour, paint.dark, 0.5),
          0.06 + (i % 2) / 2,
          0.06 + (i >> 1) / 2,
          0.38,
          0.38,
        );
    }
  },
  planks(c, paint) {
    for (const x of [0.17, 0.5, 0.83]) line(c, paint.dark, 0.04, x, 0.05, x, 0.95);
  },
  water(c, paint, luck) {
    const [x, y] = [0.15 + 0.3 * luck(1), 0.3 + 0.4 * luck(2)];
    if (luck(0) < 0.3) line(c, paint.light, 0.06, x, y, x + 0.13, y - 0.05, x + 0.26, y, x + 0.39, y - 0.05);
  },
};

/** @type {Brush} */
function block(c, paint, luck, alike) {
  if (!alike(1, 0)) box(c, shadow, 1, alike(0, -1) ? 0 : 0.15, 0.15, alike(0, -1) ? 1 : 0.85);
  box(c, paint.colour, 0, 0, 1, 1);
  if (!alike(0, -1)) box(c, paint.light, 0, 0, 1, 0.125);
  if (!alike(0, 1)) box(c, paint.deep, 0, 0.75, 1, 0.25);
}

/** @type {Record<string, Brush>} What stands on a tile, and may lean over its neighbours. */
export const fixtures = {
  wall: block,
  roof: block,
  rock(c, paint, luck, alike) {
    const [x, y, size] = [0.44 + 0.12 * luck(1), 0.46 + 0.1 * luck(2), 0.5 + 0.1 * luck(3)];
    const corners = Array.from({ length: 7 }, (_, i) => {
      const angle = (2 * Math.PI * (i + 0.5 * luck(4 + i))) / 7;
      return [size * Math.cos(angle), size * Math.sin(angle)];
    });
    const outline = (/** @type {number} */ by, /** @type {number} */ dy) =>
      corners.flatMap(([u, v]) => [x + by * u, y + by * v + dy]);
    if (alike(0, -1) && alike(-1, 0) && alike(-1, -1)) disc(c, paint.deep, 0, 0, 0.2);
    polygon(c, paint.deep, ...outline(1.12, 0.08));
    polygon(c, paint.colour, ...outline(1, -0.04));
    polygon(c, paint.light, ...outline(0.55, -0.16));
  },
  trees(c, paint, luck, alike) {
    if (luck(0) < 0.4 && alike(-1, 0) && alike(1, 0) && alike(0, 1) && alike(0, -1)) return;
    const [x, y, size] = [0.3 + 0.4 * luck(1), 0.25 + 0.4 * luck(2), 0.36 + 0.2 * luck(3)];
    const leaves = mix(paint.colour, lit(luck(4) < 0.5 ? "#3f7d56" : "#5e8f45"), 0.45 + 0.35 * luck(5));
    disc(c, shadow, x + 0.12, y + 0.2, size, 0.85);
    disc(c, leaves, x, y, size);
    disc(c, mix(leaves, paint.light, 0.3), x - 0.2 * size, y - 0.24 * size, 0.6 * size);
  },
  fire(c, paint, luck) {
    for (const [colour, size] of /** @type {const} */ ([
      ["#d6452b", 1],
      ["#fbd064", 0.55],
    ])) {
      const [x, tall] = [0.35 + 0.3 * luck(1), size * (0.9 + 0.4 * luck(2))];
      c.fillStyle = colour;
      c.beginPath();
      c.moveTo(x + 0.2 * luck(3) - 0.1, 0.9 - tall);
      c.bezierCurveTo(x + 0.1 * size, 0.9 - 0.6 * tall, x + 0.75 * size, 0.9, x, 0.9);
      c.bezierCurveTo(x - 0.75 * size, 0.9, x - 0.1 * size, 0.9 - 0.6 * tall, x + 0.2 * luck(3) - 0.1, 0.9 - tall);
      c.fill();
    }
  },
};

/**
 * Paints a building: a hipped roof over a front wall. The origin is its top left corner.
 * @param {CanvasRenderingContext2D} c
 * @param {Paint} paint
 * @param {number} width
 * @param {number} height
 * @param {number} door How far along the front wall its door is, or -1 if it is elsewhere.
 * @param {(salt: number) => number} luck
 */
export function building(c, paint, width, height, door, luck) {
  const colour = lighten(paint.colour, 0.1 * luck(0) - 0.05);
  const [left, right, eaves, foot] = [0.06, width - 0.06, height - Math.min(0.62, 0.36 * height), height - 0.06];
  box(c, lit("#f3ead5"), left + 0.1, eaves, right - left - 0.2, foot - eaves);
  box(c, shadow, left + 0.1, eaves, right - left - 0.2, 0.1);
  for (let x = 0; x < width; x++) {
    if (x === door) box(c, lit("#6b4a34"), x + 0.34, eaves + 0.14, 0.32, foot - eaves - 0.14);
    else box(c, theme.dark ? "#e9bd62" : "#7f93a3", x + 0.39, eaves + 0.17, 0.22, 0.19);
  }
  const top = 0.06;
  const hip = 0.36 * Math.min(width, eaves);
  const [ridgeLeft, ridgeRight] = width >= height ? [left + hip, right - hip] : [width / 2, width / 2];
  const [ridgeTop, ridgeBottom] = width >= height ? [0.42 * eaves, 0.42 * eaves] : [hip, eaves - 1.3 * hip];
  polygon(c, colour, left, top, right, top, right, eaves, left, eaves);
  polygon(
    c,
    lighten(colour, theme.dark ? 0.08 : 0.2),
    left,
    top,
    right,
    top,
    ridgeRight,
    ridgeTop,
    ridgeLeft,
    ridgeTop,
  );
  polygon(
    c,
    lighten(colour, theme.dark ? 0.04 : 0.1),
    left,
    top,
    ridgeLeft,
    ridgeTop,
    ridgeLeft,
    ridgeBottom,
    left,
    eaves,
  );
  polygon(c, lighten(colour, -0.17), right, top, ridgeRight, ridgeTop, ridgeRight, ridgeBottom, right, eaves);
  for (let y = ridgeBottom + 0.3; y < eaves - 0.1; y += 0.3) {
    const share = (eaves - y) / (eaves - ridgeBottom);
    line(c, "#1d1a2414", 0.035, left + (ridgeLeft - left) * share, y, right + (ridgeRight - right) * share, y);
  }
  line(c, lighten(colour, -0.25), 0.06, ridgeLeft, ridgeTop, ridgeRight, ridgeBottom);
  if (luck(1) < 0.7) {
    const x = ridgeLeft + (ridgeRight - ridgeLeft - 0.24) * luck(2);
    box(c, lit("#8c8279"), x, ridgeTop - 0.3, 0.24, 0.36);
    box(c, lit("#4d4743"), x + 0.03, ridgeTop - 0.27, 0.18, 0.09);
  }
}

/**
 * Paints a building with its roof off. The origin is its top left corner.
 * @param {CanvasRenderingContext2D} c
 * @param {Paint} paint
 * @param {number} width
 * @param {number} height
 */
export function room(c, paint, width, height) {
  const floor = lit("#ecdfc3");
  box(c, paint.deep, 0.04, 0.04, width - 0.08, height - 0.08);
  box(c, floor, 0.16, 0.16, width - 0.32, height - 0.32);
  for (let y = 0.5; y < height - 0.2; y += 0.5) box(c, "#1d1a2410", 0.16, y, width - 0.32, 0.04);
  box(c, shadow, 0.16, 0.16, width - 0.32, 0.16);
}
