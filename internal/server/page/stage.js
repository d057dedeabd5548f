// A world with no map: its agents stand in rows, a kind at a time, and act out their stages.

import { theme } from "./colours.js";
import { drawFigure } from "./figure.js";
import { figure, spaced } from "./format.js";
import { gauge, Stamps } from "./stamps.js";

/** @import {Camera} from "./camera.js" */
/** @import {Agent, Mirror} from "./mirror.js" */

/** In CSS pixels: the room round the rows, that of a kind's heading, and the heights from which figures have more. */
const edge = { side: 28, top: 62, bottom: 62 };
const heading = 26;
const jointedFrom = 24;
const captionedFrom = 96;
/** A place's width, as a share of its height. */
const narrowness = 0.8;

export class StageView {
  /**
   * @param {Mirror} mirror
   * @param {Camera} camera Of which only the size counts.
   */
  constructor(mirror, camera) {
    this.mirror = mirror;
    this.camera = camera;
    this.stamps = new Stamps("dot", new Map());
    /** The height of each agent's place. */
    this.size = 0;
    this.drawn = 0;
  }

  async load() {}

  restyle() {
    this.stamps = new Stamps("dot", new Map());
  }

  /** Returns the agents of each kind that has any, oldest first. */
  troupes() {
    /** @type {Agent[][]} */
    const troupes = this.mirror.scene.kinds.map(() => []);
    for (const agent of this.mirror.agents.values()) troupes[agent.style.kind].push(agent);
    return troupes.filter((troupe) => troupe.length > 0).map((troupe) => troupe.sort((a, b) => a.id - b.id));
  }

  /**
   * Lays troupes out like words in a paragraph, at the greatest size at which all fit.
   * @param {Agent[][]} troupes
   */
  arrange(troupes) {
    const width = this.camera.width - 2 * edge.side;
    const room = this.camera.height - edge.top - edge.bottom;
    // Sizes go in steps, and one that comes and goes is small, so that the rows keep still.
    for (
      let size = troupes.length === 1 && this.mirror.frame.count === 2 && troupes[0][1]?.id === 2 ? 420 : 130;
      ;
      size /= 1.12
    ) {
      const pitch = size * narrowness;
      const across = Math.max(1, Math.floor(width / pitch));
      let [x, y, bottom, widest] = [0, 0, 0, 0];
      const blocks = troupes.map((troupe) => {
        const own = Math.max(Math.min(troupe.length, across) * pitch, 110);
        if (x > 0 && x + own > width) [x, y] = [0, bottom];
        const block = { troupe, x, y, across };
        bottom = Math.max(bottom, y + heading + Math.ceil(troupe.length / across) * size + 8);
        widest = Math.max(widest, x + own);
        x += own + edge.side;
        return block;
      });
      if (bottom <= room || size < 2) {
        return {
          size,
          blocks,
          left: edge.side + (size > 130 ? (width - widest) / 2 : 0),
          top: edge.top + (size > 130 ? (room - bottom) / 2 : 0),
        };
      }
    }
  }

  /**
   * Draws everything, and reports whether the next frame would differ.
   * @param {CanvasRenderingContext2D} c Whose units are CSS pixels.
   * @param {number} now
   */
  draw(c, now) {
    const { size, blocks, left, top } = this.arrange(this.troupes());
    const ease = size === this.size && this.mirror.frame.playing ? 1 - Math.exp((this.drawn - now) / 70) : 1;
    let moving = false;
    [this.size, this.drawn] = [size, now];
    c.beginPath();
    c.roundRect(12.5, 52.5, this.camera.width - 25, this.camera.height - 105, 9);
    c.fillStyle = theme.panel;
    c.strokeStyle = theme.line;
    c.lineWidth = 1;
    c.fill();
    c.stroke();
    c.textBaseline = "middle";
    if (blocks.length === 0)
      this.write(c, "Nobody is here now.", this.camera.width / 2, this.camera.height / 2, theme.muted, 14);
    for (const { troupe, x, y, across } of blocks) {
      c.textAlign = "left";
      c.font = `600 11px ${theme.font}`;
      c.fillStyle = theme.muted;
      const title = `${spaced(troupe[0].style.of.name).toUpperCase()}  ${figure(troupe.length)}`;
      if (size <= 130) c.fillText(title, left + x + 4, top + y + heading / 2);
      troupe.forEach((agent, i) => {
        const toX = left + x + ((i % across) + 0.5) * size * narrowness;
        const toY = top + y + heading + (Math.floor(i / across) + 0.5) * size;
        const far = Math.abs(toX - agent.x) + Math.abs(toY - agent.y) > 0.5;
        moving ||= far && ease < 1;
        agent.x = far ? agent.x + (toX - agent.x) * ease : toX;
        agent.y = far ? agent.y + (toY - agent.y) * ease : toY;
        this.drawAgent(c, agent, size > 130 && i === 1 ? -1 : 1);
      });
    }
    return moving;
  }

  /**
   * @param {CanvasRenderingContext2D} c
   * @param {Agent} agent
   * @param {number} facing
   */
  drawAgent(c, agent, facing) {
    const { size, mirror } = this;
    const { x, y, style } = agent;
    const captioned = size >= captionedFrom;
    const lettering = Math.min(size / 9, 16);
    const foot = y + size / 2 - (captioned ? 3.7 * lettering : 0.08 * size);
    const height = (foot - y + size / 2) * (agent.bar >= 0 ? 0.78 : 0.9) * Math.min(style.of.size || 1, 1.1);
    if (agent.id === mirror.selected || (agent.id === mirror.frame.player && mirror.agents.size > 2)) {
      c.beginPath();
      c.roundRect(x - (size * narrowness) / 2, y - size / 2, size * narrowness, size, Math.min(size / 8, 12));
      c.fillStyle = `${theme.accent}${agent.id === mirror.selected ? "30" : "10"}`;
      c.fill();
    }
    if (size >= jointedFrom && ["", "person"].includes(style.of.shape)) {
      c.globalAlpha = agent.faint ? 0.4 : 1;
      drawFigure(c, agent, x, foot, height, facing);
    } else if (size >= 8) {
      const shown = c.getTransform();
      c.resetTransform();
      this.stamps.draw(
        c,
        agent,
        shown.a * x,
        shown.a * (foot - height / 2),
        shown.a * (style.of.shape ? height : size),
        0,
      );
      c.setTransform(shown);
    } else {
      c.fillStyle = style.colour;
      c.fillRect(x - 0.33 * size, y - 0.4 * size, 0.66 * size, 0.8 * size);
    }
    c.globalAlpha = 1;
    if (agent.bar >= 0 && size >= jointedFrom) gauge(c, agent.bar, x, y - 0.44 * size, 0.45 * size);
    if (captioned) {
      const numbered = style.meaning && style.stage?.startsWith("step "); // which says less than its colour does
      const doing =
        style.action && !numbered ? `${spaced(style.action)} · ${style.stage ?? ""}` : (style.meaning ?? "");
      this.write(c, mirror.nameOf(agent), x, foot + 1.8 * lettering, theme.text, lettering);
      this.write(c, doing, x, foot + 2.95 * lettering, theme.muted, 0.85 * lettering);
    }
  }

  /**
   * Writes centred text, cut to the width of a place.
   * @param {CanvasRenderingContext2D} c
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {string} colour
   * @param {number} pixels
   */
  write(c, text, x, y, colour, pixels) {
    c.font = `${Math.min(pixels, Math.max(12, this.size / 26))}px ${theme.font}`;
    c.textAlign = "center";
    c.fillStyle = colour;
    const widest = this.mirror.agents.size > 0 ? this.size * narrowness : Infinity;
    const fitting = Math.floor((text.length * widest) / c.measureText(text).width);
    c.fillText(fitting < text.length ? `${text.slice(0, fitting - 1)}…` : text, x, y);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {import("./scenery.js").Spot}
   */
  spotAt(x, y) {
    for (const agent of this.mirror.agents.values()) {
      if (Math.abs(agent.x - x) > (this.size * narrowness) / 2 || Math.abs(agent.y - y) > this.size / 2) continue;
      const { action, stage, meaning = "" } = agent.style;
      return { id: agent.id, words: [this.mirror.nameOf(agent), meaning, action ? `${action} · ${stage ?? ""}` : ""] };
    }
    return { words: [] };
  }

  /** @param {Agent} agent */
  pointOf(agent) {
    return [agent.x, agent.y];
  }

  /** @returns {[string, string][]} */
  key() {
    return [];
  }
}
