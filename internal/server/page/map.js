// A world that has a map.

import { loadArt, loadImages } from "./art.js";
import { theme } from "./colours.js";
import { Ground, touches } from "./ground.js";
import { Lettering } from "./lettering.js";
import { Overlays } from "./overlays.js";
import { room } from "./patterns.js";
import { gauge, Stamps } from "./stamps.js";

/** @import {Art} from "./art.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Agent, Mirror, Style} from "./mirror.js" */
/** @import {Land} from "./types.js" */

/** With more agents in view than this, each is only a spot of its colour. */
const mostStamps = 2500;
/** The pixels to a tile from which agents have their bars, and their names. */
const barsFrom = 12;
const namesFrom = 26;
/** The pixels to a tile from which a building with somebody awake in it has its roof off. */
const openFrom = 20;
const mostBubbles = 8;

export class MapView {
  /**
   * @param {Mirror} mirror
   * @param {Land} land
   * @param {Camera} camera
   * @param {() => void} redraw
   */
  constructor(mirror, land, camera, redraw) {
    this.mirror = mirror;
    this.land = land;
    this.camera = camera;
    this.redraw = redraw;
    /** @type {Art | null} */
    this.art = null;
    /** @type {Ground | null} */
    this.ground = null;
    this.stamps = new Stamps("dot", new Map());
    /** For those under a roof. */
    this.dots = new Stamps("dot", null);
    this.overlays = this.makeOverlays();
    /** For each tile, one more than the place among the sites of the building on it. */
    this.roofs = new Uint32Array(land.sites.length > 0 ? land.width * land.height : 0);
    land.sites.forEach(({ roofed, area: [left, top, right, bottom] }, i) => {
      for (let y = top; roofed && y < bottom; y++)
        this.roofs.fill(i + 1, y * land.width + left, y * land.width + right);
    });
  }

  /** @param {Agent} agent */
  roofOver({ x, y }) {
    const place = this.roofs[Math.floor(y) * this.land.width + Math.floor(x)];
    return place ? this.land.sites[place - 1] : undefined;
  }

  /**
   * @param {CanvasRenderingContext2D} c Whose units are tiles.
   * @param {Ground} ground
   */
  openRoofs(c, ground) {
    const awake = [...this.mirror.agents.values()].filter((agent) => !agent.faint && !agent.style.of.object);
    for (const {
      area: [left, top, right, bottom],
    } of new Set(awake.flatMap((agent) => this.roofOver(agent) ?? []))) {
      const paint = ground.paints[ground.at(left, top)];
      c.translate(left, top);
      if (paint.pattern === "roof") room(c, paint, right - left, bottom - top);
      c.translate(-left, -top);
    }
  }

  /** Fetches the scenario's own pictures. */
  async load() {
    const { request, scene } = this.mirror;
    this.stamps.images = await loadImages(
      request,
      scene.kinds.flatMap((kind) => kind.sprite?.image ?? []),
    );
    this.art = await loadArt(request, scene.kinds.length === 1 && this.land.layers.length === 0);
    if (this.mirror.scene === scene) this.restyle();
  }

  /** Forgets all that was painted for another theme. */
  restyle() {
    this.ground = null;
    this.stamps = new Stamps("dot", this.stamps.images);
    this.dots = new Stamps("dot", null);
    this.overlays = this.makeOverlays();
    this.redraw();
  }

  makeOverlays() {
    return new Overlays(this.mirror, this.land, this.art !== null, (name) => {
      if (name === "page:art") this.ground = null;
      this.redraw();
    });
  }

  /**
   * An agent's width in CSS pixels. From afar it is more than life size, unless it is in a crowd.
   * @param {Style} style
   */
  sizeOf(style) {
    const least = this.mirror.agents.size > 600 ? 3 : 12;
    return (style.of.size || 1) * Math.max(this.camera.scale, least);
  }

  /**
   * Draws everything, and reports whether the next frame would differ.
   * @param {CanvasRenderingContext2D} c Whose units are CSS pixels.
   * @param {number} now
   */
  draw(c, now) {
    const { mirror, camera, land } = this;
    if (mirror.fresh) return false;
    let moving = false;
    for (const agent of mirror.agents.values()) moving = agent.glide(now) || moving;
    this.follow();

    if (this.ground?.tiles !== mirror.sheet("tiles")) this.ground = null;
    if (!this.ground) {
      this.ground = new Ground(mirror, land, this.overlays.shows("page:art") ? this.art : null);
      this.redraw(); // for the legend
    }
    this.overlays.fetchMesh(this.ground.update()).then((fetched) => fetched && this.redraw());
    const [left, top] = camera.toScreen(0, 0);
    c.save();
    c.translate(left, top);
    c.scale(camera.scale, camera.scale);
    c.lineWidth = 2 / camera.scale;
    c.strokeStyle = theme.line;
    c.strokeRect(0, 0, land.width, land.height);
    const unfinished = this.ground.draw(c, camera, mirror.frame.playing ? 7 : 60);
    if (camera.scale >= openFrom) this.openRoofs(c, this.ground);
    this.overlays.draw(c, 1 / camera.scale);
    c.restore();

    this.drawRings(c);
    if (mirror.agents.size > mostStamps) this.drawSpots(c);
    else this.drawStamps(c, mirror.frame.playing ? Math.floor(now / 160) : 0);
    this.drawTexts(c);
    return moving || unfinished;
  }

  follow() {
    const { agents, selected, frame } = this.mirror;
    const agent = agents.get(selected ?? frame.player ?? 0);
    const [x, y] = agent ? [agent.x, agent.y] : (frame.selected ?? []);
    if (this.camera.following && x !== undefined && y !== undefined && (x !== this.camera.x || y !== this.camera.y))
      this.camera.look(x, y);
  }

  /** @param {CanvasRenderingContext2D} c */
  drawRings(c) {
    const { agents, selected, frame } = this.mirror;
    const site = this.land.sites.find(({ id }) => id === selected);
    c.strokeStyle = theme.accent;
    c.lineWidth = 2;
    if (site) {
      const [left, top] = this.camera.toScreen(site.area[0], site.area[1]);
      const [right, bottom] = this.camera.toScreen(site.area[2], site.area[3]);
      c.strokeRect(left - 2, top - 2, right - left + 4, bottom - top + 4);
    }
    for (const id of new Set([frame.player, selected])) {
      const agent = agents.get(id ?? 0);
      if (!agent) continue;
      const [x, y] = this.camera.toScreen(agent.x, agent.y);
      c.beginPath();
      c.arc(x, y, 0.6 * this.sizeOf(agent.style) + 4, 0, 2 * Math.PI);
      c.fillStyle = `${theme.panel}90`;
      c.fill();
      if (id === selected) c.stroke();
    }
  }

  /**
   * Draws a crowd a colour at a time, which is many times as quick as a picture for each.
   * @param {CanvasRenderingContext2D} c
   */
  drawSpots(c) {
    const { scale } = this.camera;
    const [left, top] = this.camera.toScreen(0, 0);
    /** @type {Map<Style, Agent[]>} */
    const crowds = new Map(this.mirror.styles.map((style) => [style, []]));
    for (const agent of this.mirror.agents.values()) crowds.get(agent.style)?.push(agent);
    for (const [style, crowd] of crowds) {
      const side = Math.max(0.72 * this.sizeOf(style), 2);
      c.fillStyle = style.colour;
      for (const { x, y, faint } of crowd) {
        const width = faint ? side / 2 : side;
        c.fillRect(left + x * scale - width / 2, top + y * scale - width / 2, width, width);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} c
   * @param {number} beat
   */
  drawStamps(c, beat) {
    const { scale } = this.camera;
    const [left, top] = this.camera.toScreen(0, 0);
    const ratio = c.getTransform().a;
    const layer = (/** @type {Agent} */ agent) => (agent.style.of.object || agent.faint ? 0 : 1);
    const agents = [...this.mirror.agents.values()].sort((a, b) => layer(a) - layer(b) || a.y - b.y);
    c.save();
    c.resetTransform();
    for (const agent of agents) {
      const size = ratio * this.sizeOf(agent.style);
      const indoors = (scale < openFrom || agent.faint) && !agent.style.of.object && this.roofOver(agent) !== undefined;
      const [x, y] = [ratio * (left + agent.x * scale), ratio * (top + agent.y * scale)];
      if (indoors) this.dots.draw(c, agent, x, y, 0.45 * size, 0);
      else this.stamps.draw(c, agent, x, y, size, beat);
    }
    c.restore();
    for (const { bar, x, y, style } of scale >= barsFrom ? agents : []) {
      const size = this.sizeOf(style);
      if (bar >= 0) gauge(c, bar, left + x * scale, top + y * scale - 0.6 * size - 2, 0.8 * size);
    }
  }

  /** @param {CanvasRenderingContext2D} c */
  drawTexts(c) {
    const {
      camera,
      mirror: { agents, captions, selected, frame },
    } = this;
    const lettering = new Lettering(c, camera.width);
    const everyone = this.overlays.shows("page:names");
    const chief = [selected ?? 0, frame.player ?? 0];
    const speakers = [...new Set([...chief, ...(everyone ? captions.keys() : [])])].flatMap((id) => {
      const agent = agents.get(id);
      if (!agent) return [];
      const [x, y] = camera.toScreen(agent.x, agent.y);
      const inView = x > 0 && y > 0 && x < camera.width && y < camera.height;
      return inView ? { agent, x, y, half: 0.55 * this.sizeOf(agent.style), ...captions.get(id) } : [];
    });
    for (const { agent, x, y, half, label } of speakers) {
      if (chief.includes(agent.id) && label) lettering.name(label, x, y + half + 13, { style: "bold" });
    }
    for (const { x, y, half, speech = "" } of speakers.filter(({ speech }) => speech).slice(0, mostBubbles)) {
      lettering.speech(speech, x, y - half);
    }
    if (everyone) this.nameSites(lettering);
    for (const { agent, x, y, half, label } of camera.scale >= namesFrom ? speakers : []) {
      if (!label || agent.faint || lettering.full) continue;
      const crowded = speakers.some(
        (other) => other.agent !== agent && Math.abs(other.x - x) < 40 && Math.abs(other.y - y - half) < 1.5 * half,
      );
      if (!crowded) lettering.name(label, x, y + half + 7);
    }
    for (const { name, points } of this.overlays.shows("page:marks") && camera.scale >= barsFrom
      ? this.land.marks
      : []) {
      const [x, y] = camera.toScreen(points[0], points[1]);
      if (name && x > 0 && y > 0 && x < camera.width && y < camera.height) lettering.name(name, x, y - 9);
    }
  }

  /**
   * Names the sites that are wide enough to hold their names.
   * @param {Lettering} lettering
   */
  nameSites(lettering) {
    const { view, scale } = this.camera;
    for (const { name, area } of this.land.sites) {
      const [width, height] = [area[2] - area[0], area[3] - area[1]];
      if (Math.min(width, height) * scale < 30 || !touches(area, view)) continue;
      const [x, top] = this.camera.toScreen(area[0] + width / 2, area[1]);
      const y = Math.min(Math.max(top - 7, 9), top + height * scale - 9); // over the site, if there is no room above it
      lettering.name(name, x, y, { style: "italic", widest: (width * height >= 20 ? 1.6 : 1) * width * scale });
    }
  }

  /**
   * Returns what is at a point of the canvas.
   * @param {number} x
   * @param {number} y
   * @returns {import("./scenery.js").Spot}
   */
  spotAt(x, y) {
    const { camera, land, mirror } = this;
    const [u, v] = camera.toMap(x, y);
    let agent;
    let nearest = 1;
    for (const other of mirror.agents.values()) {
      const reach = (Math.hypot(other.x - u, other.y - v) * camera.scale) / Math.max(0.6 * this.sizeOf(other.style), 7);
      if (reach < nearest) [agent, nearest] = [other, reach];
    }
    if (u < 0 || v < 0 || u >= land.width || v >= land.height)
      return { id: agent?.id, words: agent ? [mirror.nameOf(agent)] : [] };
    const tile = [Math.floor(u), Math.floor(v)];
    const index = tile[1] * land.width + tile[0];
    const site = land.sites.findLast(({ area }) => touches(area, [u, v, u, v]));
    const ground = `${site?.name ?? land.types[mirror.sheet("tiles").bytes[index]].name} (${tile.join(", ")})`;
    const words = agent
      ? [mirror.nameOf(agent), agent.style.meaning ?? ""]
      : [ground, ...this.overlays.valuesAt(index)];
    return { id: agent?.id ?? site?.id, tile, words };
  }

  /** @param {Agent} agent */
  pointOf(agent) {
    return this.camera.toScreen(agent.x, agent.y);
  }

  /** Returns the legend's entries for the overlays, and for the types of tile unless the map's own pictures show. */
  key() {
    const tiles = (this.ground?.art ? [] : (this.ground?.used ?? [])).map((type) => {
      return /** @type {[string, string]} */ ([this.ground?.paints[type].colour, this.land.types[type].name]);
    });
    return [...this.overlays.key(), ...(tiles.length > 1 ? tiles : [])];
  }
}
