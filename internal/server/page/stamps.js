// Agents' small pictures. Each is drawn once for its look, size and bearing, and then copied.

import { isDark, lighten, theme } from "./colours.js";
import { surface } from "./dom.js";
import { disc, line, shadow, trace } from "./patterns.js";

/** @import {Agent, Style} from "./mirror.js" */

/** How much wider than its agent a stamp is. */
const room = 1.5;

/**
 * Draws an agent a unit wide about the origin, facing right. The context has its colour and its edge's.
 * @callback Shape
 * @param {CanvasRenderingContext2D} c
 * @param {string} edge
 * @param {number} stride -1 or 1 in a walk, and otherwise 0.
 * @returns {void}
 */

/**
 * Fills a path over its own edge, so that parts which overlap have one outline.
 * @param {CanvasRenderingContext2D} c
 * @param {() => void} path
 */
function solid(c, path) {
  c.beginPath();
  path();
  c.closePath();
  c.stroke();
  c.fill();
}

/**
 * @param {CanvasRenderingContext2D} c
 * @param {() => void} draw
 */
function aside(c, draw) {
  c.save();
  draw();
  c.restore();
}

/** @type {Record<string, Shape>} */
const shapes = {
  dot: (c) => solid(c, () => c.arc(0, 0, 0.34, 0, 2 * Math.PI)),
  square: (c) => solid(c, () => c.roundRect(-0.37, -0.37, 0.74, 0.74, 0.14)),
  diamond: (c) => solid(c, () => trace(c, [0, -0.36, 0.29, 0, 0, 0.36, -0.29, 0])),
  bird: (c) => solid(c, () => trace(c, [0.48, 0, -0.36, 0.34, -0.16, 0, -0.36, -0.34])),
  star: (c) =>
    solid(c, () =>
      trace(
        c,
        Array.from({ length: 10 }, (_, i) => {
          const reach = i % 2 ? 0.2 : 0.44;
          return [reach * Math.sin((i * Math.PI) / 5), -reach * Math.cos((i * Math.PI) / 5)];
        }).flat(),
      ),
    ),
  fish: (c) =>
    solid(c, () => {
      c.ellipse(0.1, 0, 0.34, 0.17, 0, 0, 2 * Math.PI);
      trace(c, [-0.15, 0, -0.46, 0.2, -0.46, -0.2]);
    }),
  person(c, edge, stride) {
    aside(c, () => {
      disc(c, shadow, 0.03, 0.42, 0.3, 0.36);
      for (const side of [-1, 1]) line(c, "#4a4038", 0.12, 0.08 * side, 0.2, 0.08 * side + 0.07 * stride * side, 0.4);
    });
    solid(c, () => c.roundRect(-0.21, -0.17, 0.42, 0.45, [0.19, 0.19, 0.06, 0.06]));
    c.fillStyle = "#f0d3b0";
    solid(c, () => c.arc(0.02, -0.31, 0.15, 0, 2 * Math.PI));
  },
  animal(c, edge, stride) {
    aside(c, () => {
      disc(c, shadow, 0, 0.36, 0.42, 0.24);
      for (const x of [-0.24, 0.14]) {
        for (const side of [-1, 1]) line(c, edge, 0.07, x + 0.04 * side, 0.05, x + side * (0.04 + 0.06 * stride), 0.34);
      }
    });
    solid(c, () => {
      c.roundRect(-0.38, -0.17, 0.64, 0.34, 0.16);
      c.moveTo(0.5, -0.16);
      c.ellipse(0.32, -0.2, 0.18, 0.12, 0.3, 0, 2 * Math.PI);
      trace(c, [0.18, -0.22, 0.2, -0.43, 0.32, -0.26]);
      trace(c, [-0.33, -0.02, -0.49, -0.2, -0.28, -0.14]);
    });
  },
};

const turning = ["bird", "fish"];
const walking = ["person", "animal"];

export class Stamps {
  /**
   * @param {string} usual The shape of a kind that has none.
   * @param {Map<string, ImageBitmap> | null} images The sprites, or null for all to have the usual shape.
   */
  constructor(usual, images) {
    this.usual = usual;
    this.images = images;
    /** @type {WeakMap<Style, {pixels: number, made: HTMLCanvasElement[]}>} */
    this.kept = new WeakMap();
  }

  /** @param {Style} style */
  shapeOf({ of: kind }) {
    if (!this.images) return this.usual;
    return kind.shape || (kind.object ? "diamond" : this.usual);
  }

  /**
   * Draws an agent about a point of the canvas.
   * @param {CanvasRenderingContext2D} c With no transform.
   * @param {Agent} agent
   * @param {number} x
   * @param {number} y
   * @param {number} size
   * @param {number} beat Which steps a walk along.
   */
  draw(c, agent, x, y, size, beat) {
    const pixels = Math.ceil(size);
    let kept = this.kept.get(agent.style);
    if (kept?.pixels !== pixels) this.kept.set(agent.style, (kept = { pixels, made: [] }));
    const shape = this.shapeOf(agent.style);
    const sprite = agent.style.of.sprite && this.images?.get(agent.style.of.sprite.image);
    const turns = !sprite && turning.includes(shape);
    const leftwards = (sprite || walking.includes(shape)) && agent.heading > 66 && agent.heading < 190;
    const bearing = turns ? ((agent.heading + 4) >> 3) & 31 : leftwards ? 16 : 0;
    const step = sprite ? agent.frame : agent.walking && walking.includes(shape) ? 1 + ((beat + agent.id) & 1) : 0;
    const stamp = (kept.made[32 * step + bearing] ??= this.make(agent.style, pixels, bearing, step));
    c.globalAlpha = agent.faint ? 0.4 : 1;
    c.drawImage(stamp, x - stamp.width / 2, y - stamp.height / 2);
  }

  /**
   * @param {Style} style
   * @param {number} pixels
   * @param {number} bearing In 32nds of a turn.
   * @param {number} step
   */
  make(style, pixels, bearing, step) {
    const side = Math.ceil(room * pixels);
    const c = surface(side, side);
    const sprite = style.of.sprite;
    const image = sprite && this.images?.get(sprite.image);
    c.setTransform(pixels, 0, 0, pixels, side / 2, side / 2);
    if (!image && turning.includes(this.shapeOf(style))) c.rotate((bearing * Math.PI) / 16);
    else if (bearing > 0) c.scale(-1, 1);
    if (image) {
      const width = image.width / sprite.frames;
      const [across, down] = [width, image.height].map((length) => length / Math.max(width, image.height));
      c.imageSmoothingEnabled = pixels < width;
      c.drawImage(image, step * width, 0, width, image.height, -across / 2, -down / 2, across, down);
      return c.canvas;
    }
    const edge = theme.dark && isDark(style.colour) ? lighten(style.colour, 0.55) : lighten(style.colour, -0.55);
    c.lineCap = c.lineJoin = "round";
    c.fillStyle = style.colour;
    c.strokeStyle = edge;
    c.lineWidth = Math.min(Math.max(1.4 / pixels, 0.06), 0.14);
    shapes[this.shapeOf(style)](c, edge, [0, 1, -1][step]);
    return c.canvas;
  }
}

/**
 * Draws a bar that is centred on a point.
 * @param {CanvasRenderingContext2D} c
 * @param {number} share
 * @param {number} x
 * @param {number} y
 * @param {number} width
 */
export function gauge(c, share, x, y, width, colour = share < 0.3 ? theme.bad : theme.good) {
  const thickness = Math.min(Math.max(2, width / 14), 7);
  c.lineCap = "round";
  line(c, "#8b909855", thickness, x - width / 2, y, x + width / 2, y);
  if (share > 0) line(c, colour, thickness, x - width / 2, y, x + width * (share - 0.5), y);
}
