// Names and speech on the canvas. Whatever would cover earlier text is left out.

import { theme } from "./colours.js";
import { clamp } from "./format.js";

/** @import {Box} from "./types.js" */

const bubbleWidth = 200;
const lineHeight = 15;
const mostLines = 5;
const mostTexts = 150;

export class Lettering {
  /**
   * @param {CanvasRenderingContext2D} c Whose units are CSS pixels.
   * @param {number} width
   */
  constructor(c, width) {
    this.c = c;
    this.width = width;
    /** @type {Box[]} */
    this.taken = [];
    c.textAlign = "center";
    c.textBaseline = "middle";
    c.lineJoin = "round";
  }

  get full() {
    return this.taken.length >= mostTexts;
  }

  /** @param {Box} box */
  claim(box) {
    const free =
      !this.full && !this.taken.some((t) => t[0] < box[2] && box[0] < t[2] && t[1] < box[3] && box[1] < t[3]);
    if (free) this.taken.push(box);
    return free;
  }

  /**
   * Writes a name that is centred on a point.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {{style?: string, widest?: number}} [options] The font's weight or slant, and the width beyond which it is left out.
   */
  name(text, x, y, { style = "", widest = Infinity } = {}) {
    const { c } = this;
    const short = text.length > 60 ? `${text.slice(0, 59)}…` : text;
    c.font = `${style} 11px ${theme.font}`;
    const half = c.measureText(short).width / 2 + 3;
    if (2 * half > widest || !this.claim([x - half, y - 8, x + half, y + 8])) return;
    c.lineWidth = 3.5;
    c.strokeStyle = `${theme.panel}d0`;
    c.strokeText(short, x, y);
    c.fillStyle = theme.text;
    c.fillText(short, x, y);
  }

  /**
   * Draws a bubble whose tail ends at a point.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   */
  speech(text, x, y) {
    const { c } = this;
    c.font = `11.5px ${theme.font}`;
    const lines = this.wrap(text);
    const width = Math.min(Math.max(...lines.map((line) => c.measureText(line).width)), bubbleWidth) + 16;
    const height = lines.length * lineHeight + 9;
    const left = clamp(x - width / 2, 4, this.width - width - 4);
    const top = y - 7 - height;
    if (!this.claim([left - 4, top - 4, left + width + 4, y])) return;
    c.beginPath();
    c.roundRect(left, top, width, height, 8);
    c.moveTo(x + 5, y - 8);
    c.lineTo(x, y);
    c.lineTo(x - 5, y - 8);
    c.lineWidth = 2;
    c.strokeStyle = theme.dark ? theme.muted : "#2b2d3340";
    c.stroke();
    c.fillStyle = theme.panel;
    c.fill();
    c.fillStyle = theme.text;
    lines.forEach((line, i) => c.fillText(line, left + width / 2, top + 5 + (i + 0.5) * lineHeight, bubbleWidth));
  }

  /** @param {string} text */
  wrap(text) {
    const lines = [""];
    for (const word of text.slice(0, 400).split(/\s+/)) {
      const longer = `${lines[lines.length - 1]} ${word}`.trim();
      if (longer === word || this.c.measureText(longer).width <= bubbleWidth) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines.length > mostLines ? [...lines.slice(0, mostLines - 1), `${lines[mostLines - 1]}…`] : lines;
  }
}
