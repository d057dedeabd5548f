// The page's copy of the world, which it keeps up to date by asking for frames.

import { colourOf, hue } from "./colours.js";
import { decode } from "./dom.js";
import { clamp } from "./format.js";

/** @import {Box, Caption, Frame, Kind, Look, Request, Scene} from "./types.js" */

/** @typedef {Look & {colour: string, of: Kind}} Style A look, with its colour worked out. */

/**
 * @typedef {object} Sheet A byte for each tile.
 * @property {Uint8Array} bytes
 * @property {number | null} low
 * @property {number | null} high
 * @property {[number, number][]} changes The offsets and lengths that whoever draws it has yet to take.
 */

const glyphBytes = 20;
const noBar = 255;

/** The milliseconds between frames while the world plays, and while it does not. */
const playingGap = 32;
const pausedGap = 300;
/** The least milliseconds between "change" events. */
const changeGap = 250;

/** An agent that is in view. It glides from where it was drawn to where it is. */
export class Agent {
  /**
   * @param {number} id
   * @param {Style} style
   */
  constructor(id, style) {
    this.id = id;
    this.style = style;
    /** Where it is drawn: in tiles on a map, and in pixels on a stage. */
    this.x = NaN;
    this.y = NaN;
    this.fromX = NaN;
    this.fromY = NaN;
    this.toX = NaN;
    this.toY = NaN;
    this.left = 0;
    this.takes = 0;
    /** In 256ths of a turn. */
    this.heading = 0;
    this.progress = 0;
    /** From 0 to 1, or below 0 for none. */
    this.bar = -1;
    this.frame = 0;
    this.faint = false;
    this.walking = false;
  }

  /**
   * Brings x and y up to date, and reports whether it is still on its way.
   * @param {number} now
   */
  glide(now) {
    const share = this.takes > 0 ? clamp((now - this.left) / this.takes, 0, 1) : 1;
    this.x = this.fromX + (this.toX - this.fromX) * share;
    this.y = this.fromY + (this.toY - this.fromY) * share;
    return share < 1;
  }

  /**
   * Sets out for a point, to arrive at about the time of its next move.
   * @param {number} x
   * @param {number} y
   * @param {number} now
   * @param {number} leap The distance beyond which it is there at once.
   */
  aim(x, y, now, leap) {
    if (x === this.toX && y === this.toY) return;
    this.glide(now);
    const glides = Math.abs(x - this.x) < leap && Math.abs(y - this.y) < leap;
    this.takes = glides ? Math.min(1.2 * (now - this.left), 240) : 0;
    this.fromX = glides ? this.x : x;
    this.fromY = glides ? this.y : y;
    this.toX = x;
    this.toY = y;
    this.left = now;
    this.glide(now);
  }
}

/**
 * It raises "scene" for a new world, "frame" for each frame, "select" for a new selection, and
 * "change" a few times a second at most, after the world has changed.
 */
export class Mirror extends EventTarget {
  /**
   * @param {Request} request
   * @param {Scene} scene
   * @param {Frame} frame One that has nothing in view.
   */
  constructor(request, scene, frame) {
    super();
    this.request = request;
    this.scene = scene;
    this.frame = frame;
    /** @type {Map<number, Agent>} */
    this.agents = new Map();
    /** @type {Style[]} */
    this.styles = [];
    /** @type {Map<number, Caption>} */
    this.captions = new Map();
    /** @type {Map<string, Sheet>} */
    this.sheets = new Map();
    /** @type {number[][]} */
    this.paths = [];
    /** @type {number | null} */
    this.selected = null;
    /** @type {Set<string>} */
    this.overlays = new Set();
    /** @type {Box | undefined} */
    this.view = undefined;
    this.fresh = true;
    this.stale = true;
    this.hurried = false;
    this.wake = () => {};
  }

  /**
   * @param {"scene" | "frame" | "select" | "change"} type
   * @param {() => void} listener
   */
  on(type, listener) {
    this.addEventListener(type, listener);
  }

  /**
   * Makes a request that may change the world, and shows the outcome soon.
   * @type {Request}
   */
  async command(op, args) {
    try {
      return await this.request(op, args);
    } finally {
      this.stale = true;
      this.hurry();
    }
  }

  /** @param {number | null} id */
  select(id) {
    this.selected = id;
    this.dispatchEvent(new Event("select"));
    this.hurry();
  }

  /** Has the next frame come as soon as it can. */
  hurry() {
    this.hurried = true;
    this.wake();
  }

  /** Follows the world until a request fails. */
  async follow() {
    this.dispatchEvent(new Event("scene"));
    for (let changed = 0; ;) {
      const asked = performance.now();
      this.hurried = false;
      await this.pull();
      if (this.stale && !this.frame.skipped && (asked - changed > changeGap || !this.frame.playing)) {
        [this.stale, changed] = [false, asked];
        this.dispatchEvent(new Event("change"));
      }
      await sleep(Math.max(Math.min(this.frame.wait, pausedGap), asked + playingGap - performance.now()));
      if (!this.hurried && (!this.frame.playing || document.hidden)) {
        await Promise.race([sleep(pausedGap), new Promise((resolve) => (this.wake = () => resolve(0)))]);
      }
    }
  }

  async pull() {
    /** @type {Frame} */
    const frame = await this.request("frame", {
      view: this.view,
      overlays: [...this.overlays],
      selected: this.selected ?? 0,
      fresh: this.fresh,
    });
    this.fresh = frame.epoch !== this.scene.epoch;
    if (!this.fresh) {
      this.take(frame);
      return;
    }
    this.scene = await this.request("scene");
    this.frame = frame;
    this.forget();
    this.dispatchEvent(new Event("scene"));
    this.stale = this.hurried = true;
  }

  forget() {
    this.agents.clear();
    this.captions.clear();
    this.sheets.clear();
    this.styles = [];
    this.paths = [];
  }

  /** @param {Frame} frame */
  take(frame) {
    if (frame.skipped) {
      this.frame = { ...this.frame, wait: frame.wait, playing: true, skipped: true };
      return;
    }
    if (frame.fresh) this.forget();
    const last = this.frame;
    this.frame = frame;
    this.stale ||= frame.time !== last.time || frame.events !== last.events || frame.playing !== last.playing;
    this.styles.push(...(frame.looks ?? []).map((look) => styleOf(look, this.scene)));
    this.takeAgents(frame, frame.playing && frame.time >= last.time);
    for (const caption of frame.captions ?? []) {
      if (caption.label || caption.speech) this.captions.set(caption.id, caption);
      else this.captions.delete(caption.id);
    }
    for (const [name, { runs, low, high }] of Object.entries(frame.sheets ?? {})) {
      patch(Object.assign(this.sheet(name), { low, high }), decode(runs));
    }
    this.paths = frame.paths ?? this.paths;
    this.dispatchEvent(new Event("frame"));
  }

  /**
   * @param {Frame} frame
   * @param {boolean} smoothly
   */
  takeAgents(frame, smoothly) {
    const {
      agents,
      styles,
      scene: { map },
    } = this;
    const gone = new DataView(decode(frame.gone).buffer);
    for (let at = 0; at < gone.byteLength; at += 4) agents.delete(gone.getUint32(at, true));

    const now = performance.now();
    const leap = map && smoothly ? Math.min(map.width, map.height) / 3 : 0; // or it would cross the map to wrap round
    const glyphs = new DataView(decode(frame.agents).buffer);
    for (let at = 0; at < glyphs.byteLength; at += glyphBytes) {
      const id = glyphs.getUint32(at, true);
      const style = styles[glyphs.getUint16(at + 12, true)];
      let agent = agents.get(id);
      if (!agent) agents.set(id, (agent = new Agent(id, style)));
      if (map) agent.aim(glyphs.getFloat32(at + 4, true), glyphs.getFloat32(at + 8, true), now, leap);
      const bar = glyphs.getUint8(at + 16);
      const flags = glyphs.getUint8(at + 18);
      agent.style = style;
      agent.heading = glyphs.getUint8(at + 14);
      agent.progress = glyphs.getUint8(at + 15) / 254;
      agent.bar = bar === noBar ? -1 : bar / 254;
      agent.frame = glyphs.getUint8(at + 17);
      agent.faint = (flags & 1) !== 0;
      agent.walking = (flags & 2) !== 0;
    }
  }

  /** @param {string} name */
  sheet(name) {
    let sheet = this.sheets.get(name);
    if (!sheet) {
      const { width = 0, height = 0 } = this.scene.map ?? {};
      this.sheets.set(name, (sheet = { bytes: new Uint8Array(width * height), low: null, high: null, changes: [] }));
    }
    return sheet;
  }

  /** @param {Agent} agent */
  nameOf(agent) {
    return this.captions.get(agent.id)?.label || `${agent.style.of.name} ${agent.id}`;
  }
}

/**
 * @param {Look} look
 * @param {Scene} scene
 * @returns {Style}
 */
export function styleOf(look, scene) {
  const kind = scene.kinds[look.kind];
  let n = look.hue;
  scene.kinds.slice(1).forEach((other, own) => {
    if (n !== undefined && own <= n && !other.colour && !other.varies) n++; // past a hue that stands for a kind
  });
  return { ...look, of: kind, colour: colourOf({ ...look, hue: n }, kind, hue(look.kind - 1)) };
}

/**
 * @param {Sheet} sheet
 * @param {Uint8Array} runs
 */
function patch(sheet, runs) {
  const words = new DataView(runs.buffer);
  for (let at = 0; at < runs.length;) {
    const offset = words.getUint32(at, true);
    const length = words.getUint32(at + 4, true);
    sheet.bytes.set(runs.subarray(at + 8, (at += 8 + length)), offset);
    sheet.changes.push([offset, length]);
  }
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
