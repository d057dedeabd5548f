// The map's tiles. They are painted a chunk at a time, at about the size that they show, and kept.

import { channels, lit, theme } from "./colours.js";
import { surface } from "./dom.js";
import { clamp } from "./format.js";
import { box, building, fixtures, paintFor, shadow, textures } from "./patterns.js";

/** @import {Art} from "./art.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Mirror} from "./mirror.js" */
/** @import {Box, Land, Site} from "./types.js" */

/** @typedef {{context: CanvasRenderingContext2D, area: Box, stale: boolean}} Chunk */

const chunkPixels = 256;
const mostChunks = 600;
/** The pixels to a tile below which a tile is only its colour, and below which it has no texture. */
const plainBelow = 3;
const smoothBelow = 16;
const corners = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/**
 * Returns chance that depends only on a tile.
 * @param {number} x
 * @param {number} y
 */
function luckAt(x, y) {
  return (/** @type {number} */ salt) => {
    let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt + 1, 0x9e3779b9);
    bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
    return (Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
  };
}

/**
 * Reports whether two boxes come within a tile of each other.
 * @param {Box} a
 * @param {Box} b
 */
export function touches(a, b) {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

/** A sheet as a picture with a pixel for each tile. */
export class Mosaic {
  /**
   * @param {Land} land
   * @param {number[][]} colours The red, green, blue and alpha of each byte.
   * @param {Uint8Array} bytes
   */
  constructor(land, colours, bytes) {
    this.context = surface(land.width, land.height);
    this.image = this.context.createImageData(land.width, land.height);
    this.palette = new Uint32Array(256);
    this.palette.set(new Uint32Array(Uint8ClampedArray.from(colours.flat()).buffer));
    this.bytes = bytes;
    this.update([[0, bytes.length]]);
  }

  /** @param {[number, number][]} changes */
  update(changes) {
    const pixels = new Uint32Array(this.image.data.buffer);
    for (const [offset, length] of changes) {
      for (let i = offset; i < offset + length; i++) pixels[i] = this.palette[this.bytes[i]];
    }
    if (changes.length > 0) this.context.putImageData(this.image, 0, 0);
  }

  /**
   * @param {CanvasRenderingContext2D} c Whose units are tiles.
   * @param {boolean} smooth
   */
  draw(c, smooth) {
    c.imageSmoothingEnabled = smooth;
    c.drawImage(this.context.canvas, 0, 0);
    c.imageSmoothingEnabled = true;
  }
}

export class Ground {
  /**
   * @param {Mirror} mirror
   * @param {Land} land
   * @param {Art | null} art The map's own pictures, if it is to be drawn with them.
   */
  constructor(mirror, land, art) {
    this.land = land;
    this.art = art;
    this.tiles = mirror.sheet("tiles");
    this.edited = mirror.sheet("edited");
    this.paints = land.types.map(paintFor);
    this.mosaic = new Mosaic(
      land,
      this.paints.map((paint) => [...channels(paint.colour), 255]),
      this.tiles.bytes,
    );
    this.tiles.changes.length = 0;
    /** @type {Map<string, Chunk>} The least lately drawn come first. */
    this.chunks = new Map();
    const counts = this.paints.map(() => 0);
    for (const type of this.tiles.bytes) counts[type]++;
    const flat = counts.map((count, type) =>
      ["wall", "rock", "roof", "fire"].includes(this.paints[type].pattern) ? -1 : count,
    );
    /** The type that lies under all others. */
    this.base = flat.indexOf(Math.max(...flat));
    /** The types that are on the map. */
    this.used = counts.flatMap((count, type) => (count > 0 ? type : []));
  }

  /**
   * Returns a tile's type. The edge's types go on beyond it.
   * @param {number} x
   * @param {number} y
   */
  at(x, y) {
    const { width, height } = this.land;
    return this.tiles.bytes[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
  }

  /**
   * Reports whether a tile is one of a square of four that are alike, as in a wood and not a hedge.
   * @param {number} x
   * @param {number} y
   */
  wooded(x, y) {
    const type = this.at(x, y);
    return corners.some(([dx, dy]) =>
      [this.at(x + dx, y), this.at(x, y + dy), this.at(x + dx, y + dy)].every((other) => other === type),
    );
  }

  /** Takes in the tiles that have changed, and reports whether there were any. */
  update() {
    const changes = this.tiles.changes.splice(0);
    this.mosaic.update(changes);
    for (const [offset, length] of [...changes, ...this.edited.changes.splice(0)]) {
      const [x, y] = [offset % this.land.width, Math.floor(offset / this.land.width)];
      for (const chunk of this.chunks.values())
        chunk.stale ||= touches(chunk.area, [x - 1, y - 1, x + length + 1, y + 2]);
    }
    return changes.length > 0;
  }

  /**
   * Draws what is in view, and reports whether some is left to paint in a later frame.
   * @param {CanvasRenderingContext2D} c Whose units are tiles.
   * @param {Camera} camera
   * @param {number} paintingTime The milliseconds that may go on painting chunks.
   */
  draw(c, camera, paintingTime) {
    const onScreen = c.getTransform();
    this.mosaic.draw(c, onScreen.a < 1);
    if (onScreen.a < plainBelow) return false;
    const pixels = Math.min(2 ** Math.ceil(Math.log2(onScreen.a)), chunkPixels);
    const side = chunkPixels / pixels;
    const [left, top, right, bottom] = camera.view;
    const deadline = performance.now() + paintingTime;
    let unfinished = false;
    /** @type {Chunk[]} */
    const chunks = [];
    for (let y = Math.max(0, Math.floor(top / side) * side); y < Math.min(bottom, this.land.height); y += side) {
      for (let x = Math.max(0, Math.floor(left / side) * side); x < Math.min(right, this.land.width); x += side) {
        const chunk = this.chunk(x, y, side, performance.now() < deadline);
        unfinished ||= !chunk || chunk.stale;
        if (chunk) chunks.push(chunk);
      }
    }
    // Until all are painted, those of other sizes stand in.
    const others = unfinished
      ? [...this.chunks.values()].filter((chunk) => !chunk.stale && touches(chunk.area, camera.view))
      : [];
    c.resetTransform();
    for (const { area, context } of [...others.filter((chunk) => !chunks.includes(chunk)).slice(-64), ...chunks]) {
      // Whole pixels leave no seams.
      const [x0, y0, x1, y1] = area.map((edge, i) => Math.round(edge * onScreen.a + (i % 2 ? onScreen.f : onScreen.e)));
      c.drawImage(context.canvas, x0, y0, x1 - x0, y1 - y0);
    }
    c.setTransform(onScreen);
    return unfinished;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} side
   * @param {boolean} mayPaint
   */
  chunk(x, y, side, mayPaint) {
    const key = `${x} ${y} ${side}`;
    const pixels = chunkPixels / side;
    let chunk = this.chunks.get(key);
    if (!chunk && mayPaint) {
      /** @type {Box} */
      const area = [x, y, Math.min(x + side, this.land.width), Math.min(y + side, this.land.height)];
      chunk = { area, context: surface((area[2] - x) * pixels, (area[3] - y) * pixels), stale: true };
    }
    if (!chunk) return undefined;
    if (chunk.stale && mayPaint) this.paint(chunk, pixels);
    this.chunks.delete(key);
    this.chunks.set(key, chunk);
    if (this.chunks.size > mostChunks) this.chunks.delete(this.chunks.keys().next().value ?? "");
    return chunk;
  }

  /**
   * @param {Chunk} chunk
   * @param {number} pixels
   */
  paint(chunk, pixels) {
    const { context: c, area } = chunk;
    const origin = (/** @type {number} */ x, /** @type {number} */ y) => {
      c.setTransform(pixels, 0, 0, pixels, (x - area[0]) * pixels, (y - area[1]) * pixels);
    };
    /** Calls f for the tiles of the chunk and those round it, with the origin at each. */
    const each = (/** @type {(x: number, y: number, type: number) => void} */ f) => {
      for (let y = Math.max(area[1] - 1, 0); y < Math.min(area[3] + 1, this.land.height); y++) {
        for (let x = Math.max(area[0] - 1, 0); x < Math.min(area[2] + 1, this.land.width); x++) {
          origin(x, y);
          f(x, y, this.at(x, y));
        }
      }
    };
    const sites = this.land.sites.filter((site) => site.roofed && touches(site.area, area));
    chunk.stale = false;
    c.lineCap = c.lineJoin = "round";
    origin(area[0], area[1]);
    box(c, this.paints[this.base].colour, 0, 0, area[2] - area[0], area[3] - area[1]);
    each((x, y, type) => this.paintFloor(c, x, y, type, pixels));
    if (this.art) {
      origin(0, 0);
      this.art.draw(c, area);
      each((x, y, type) => {
        if (this.edited.bytes[y * this.land.width + x]) box(c, this.paints[type].colour, 0, 0, 1, 1);
        else if (theme.dark) box(c, "#171c2940", 0, 0, 1, 1);
      });
      return;
    }
    for (const site of sites) {
      origin(site.area[0], site.area[1]);
      this.paintSite(c, site);
    }
    each((x, y, type) => {
      const paint = this.paints[type];
      if (paint.pattern === "roof" && sites.some((site) => touches(site.area, [x + 0.5, y + 0.5, x + 0.5, y + 0.5])))
        return;
      fixtures[paint.pattern]?.(c, paint, luckAt(x, y), (dx, dy) => this.at(x + dx, y + dy) === type);
    });
  }

  /**
   * Paints a tile over the base, with its corners rounded where the two meet.
   * @param {CanvasRenderingContext2D} c
   * @param {number} x
   * @param {number} y
   * @param {number} type
   * @param {number} pixels
   */
  paintFloor(c, x, y, type, pixels) {
    const bare =
      ["roof", "rock"].includes(this.paints[type].pattern) ||
      (this.paints[type].pattern === "trees" && !this.wooded(x, y));
    if (bare && !this.art) type = this.base;
    const paint = this.paints[type];
    const natural = (/** @type {number} */ other) =>
      !["plain", "wall", "roof", "rock"].includes(this.paints[other].pattern);
    const radius = 0.45;
    if (type !== this.base) {
      const open = (/** @type {number[]} */ [dx, dy]) =>
        this.at(x + dx, y) === this.base && this.at(x, y + dy) === this.base;
      c.fillStyle = paint.colour;
      c.beginPath();
      c.roundRect(
        0,
        0,
        1,
        1,
        corners.map((way) => (natural(type) && open(way) && this.at(x + way[0], y + way[1]) !== type ? radius : 0)),
      );
      c.fill();
    } else {
      for (const [dx, dy] of corners) {
        const other = this.at(x + dx, y);
        if (other === type || other !== this.at(x, y + dy) || !natural(other) || this.paints[other].pattern === "trees")
          continue;
        const [cornerX, cornerY] = [(dx + 1) / 2, (dy + 1) / 2];
        c.fillStyle = this.paints[other].colour;
        c.beginPath();
        c.moveTo(cornerX, cornerY);
        c.lineTo(cornerX - dx * radius, cornerY);
        c.quadraticCurveTo(cornerX, cornerY, cornerX, cornerY - dy * radius);
        c.fill();
      }
    }
    if (pixels < smoothBelow) return;
    textures[paint.pattern]?.(c, paint, luckAt(x, y), (dx, dy) => this.at(x + dx, y + dy) === type);
    if (paint.pattern === "plain") {
      const rule = theme.dark ? "#ffffff0a" : "#5a4a2a0f";
      box(c, rule, 0, 0, 1, 1 / pixels);
      box(c, rule, 0, 0, 1 / pixels, 1);
    }
  }

  /**
   * Paints as much of a building as still has a roof.
   * @param {CanvasRenderingContext2D} c
   * @param {Site} site
   */
  paintSite(c, { area: [left, top, right, bottom], door }) {
    const standing = new Path2D();
    let paint;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (this.paints[this.at(x, y)].pattern !== "roof") continue;
        paint = this.paints[this.at(x, y)];
        standing.rect(x - left, y - top, 1, 1);
      }
    }
    if (!paint) return;
    const [width, height] = [right - left, bottom - top];
    const [stepX, stepY] = [clamp(door[0] - left + 0.5, 0, width), clamp(door[1] - top + 0.5, 0, height)];
    box(c, shadow, 0.3, 0.35, width - 0.1, height - 0.25);
    box(c, lit("#d8c9a6"), stepX - 0.25, stepY - 0.25, 0.5, 0.5);
    c.save();
    c.clip(standing);
    building(c, paint, width, height, door[1] >= bottom ? door[0] - left : -1, luckAt(left, top));
    c.restore();
  }
}
