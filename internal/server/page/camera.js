// Which part of a map shows, and the gestures that change it.

import { clamp } from "./format.js";

/** @import {Box} from "./types.js" */

const closest = 160;
/** The pixels that a pointer may move and still make a click. */
const slack = 4;

export class Camera {
  /** @param {() => void} moved */
  constructor(moved) {
    this.moved = moved;
    /** The sizes of the canvas in CSS pixels, and of the map in tiles. */
    this.width = 1;
    this.height = 1;
    this.across = 1;
    this.down = 1;
    /** The point at the middle, and the pixels to a tile. */
    this.x = 0;
    this.y = 0;
    this.scale = 1;
    /** Whether it keeps the whole map in view as the canvas changes. */
    this.fitted = true;
    this.following = false;
  }

  /** The scale at which the whole map shows, clear of the cards above and below it. */
  get whole() {
    const room = (/** @type {number} */ pixels, /** @type {number} */ edge) => Math.max(pixels - edge, 0.8 * pixels);
    return Math.min(room(this.width, 112) / this.across, room(this.height, 112) / this.down, closest);
  }

  /** @returns {Box} */
  get view() {
    const [left, top] = this.toMap(0, 0);
    const [right, bottom] = this.toMap(this.width, this.height);
    return [left, top, right, bottom];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  toMap(x, y) {
    return [this.x + (x - this.width / 2) / this.scale, this.y + (y - this.height / 2) / this.scale];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  toScreen(x, y) {
    return [(x - this.x) * this.scale + this.width / 2, (y - this.y) * this.scale + this.height / 2];
  }

  fit() {
    this.scale = this.whole;
    this.following = false;
    this.look(this.across / 2, this.down / 2);
    this.fitted = true;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  look(x, y) {
    this.x = clamp(x, 0, this.across);
    this.y = clamp(y, 0, this.down);
    this.fitted = false;
    this.moved();
  }

  /**
   * Slides the map by some pixels.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.following = false;
    this.look(this.x - right / this.scale, this.y - down / this.scale);
  }

  /**
   * Zooms about a point of the canvas, which stays where it is.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const [heldX, heldY] = this.toMap(x, y);
    this.scale = clamp(this.scale * factor, this.whole / 2, closest);
    this.look(heldX - (x - this.width / 2) / this.scale, heldY - (y - this.height / 2) / this.scale);
  }

  /**
   * Pans by dragging, and zooms by the wheel or two fingers.
   * @param {HTMLCanvasElement} canvas
   * @param {(x: number, y: number) => void} clicked
   */
  listen(canvas, clicked) {
    /** @type {Map<number, [number, number]>} */
    const pointers = new Map();
    let travelled = 0;
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      travelled = pointers.size > 0 ? Infinity : 0;
      pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
      const last = pointers.get(pointerId);
      if (!last) return;
      const other = [...pointers.values()].find((point) => point !== last);
      pointers.set(pointerId, [x, y]);
      travelled += Math.hypot(x - last[0], y - last[1]);
      if (other) {
        const spread =
          Math.hypot(x - other[0], y - other[1]) / Math.max(1, Math.hypot(last[0] - other[0], last[1] - other[1]));
        this.zoom(spread, other[0], other[1]);
      } else if (travelled > slack) {
        this.pan(x - last[0], y - last[1]);
      }
    });
    canvas.addEventListener("pointerup", (event) => {
      if (pointers.delete(event.pointerId) && travelled <= slack) clicked(event.offsetX, event.offsetY);
    });
    canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
        this.zoom(Math.exp(-clamp(pixels, -200, 200) * (event.ctrlKey ? 0.01 : 0.002)), event.offsetX, event.offsetY);
      },
      { passive: false },
    );
  }
}
