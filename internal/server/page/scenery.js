// The canvas: it shows a map or a stage, and tells what the user points at.

import { Camera } from "./camera.js";
import { gradient, usualRamp } from "./colours.js";
import { byID, contextOf, fill, make, swatch, write } from "./dom.js";
import { figure, spaced } from "./format.js";
import { MapView } from "./map.js";
import { StageView } from "./stage.js";

/** @import {Mirror} from "./mirror.js" */

/** @typedef {{id?: number, tile?: number[], words: string[]}} Spot The agent and the tile at a point, and what to call them. */

/** The share of the view's size beyond each edge that is fetched too, so that panning finds it there. */
const foresight = 0.15;

export class Scenery {
  /**
   * @param {Mirror} mirror
   * @param {(spot: Spot, x: number, y: number) => void} clicked
   */
  constructor(mirror, clicked) {
    this.mirror = mirror;
    this.clicked = clicked;
    this.canvas = byID("canvas", HTMLCanvasElement);
    this.context = contextOf(this.canvas);
    this.camera = new Camera(() => this.cameraMoved());
    /** @type {MapView | StageView} */
    this.view = new StageView(mirror, this.camera);
    this.due = false;
    this.legend = "";

    const { camera, canvas } = this;
    camera.listen(canvas, (x, y) => clicked(this.view.spotAt(x, y), x, y));
    canvas.addEventListener("pointermove", (event) => this.hint(event));
    canvas.addEventListener("pointerleave", () => (byID("hint").hidden = true));
    byID("zoom-in").onclick = () => camera.zoom(1.5);
    byID("zoom-out").onclick = () => camera.zoom(1 / 1.5);
    byID("zoom-fit").onclick = () => camera.fit();
    byID("follow").onclick = () => this.toggleFollowing();
    new ResizeObserver(() => this.resize()).observe(canvas);
    mirror.on("scene", () => this.begin());
    mirror.on("frame", () => this.redraw());
    mirror.on("change", () => this.explain());
  }

  begin() {
    const { camera, mirror } = this;
    const { map } = mirror.scene;
    byID("map-tools").hidden = !map;
    mirror.overlays = new Set();
    this.view = map ? new MapView(mirror, map, camera, () => this.refresh()) : new StageView(mirror, camera);
    if (map && (map.width !== camera.across || map.height !== camera.down)) {
      [camera.across, camera.down] = [map.width, map.height];
      camera.fit();
    }
    mirror.view = undefined; // at first all of it, so that there is ground wherever the user pans
    this.view.load();
  }

  resize() {
    const { camera, canvas } = this;
    if (canvas.clientWidth === 0 || canvas.clientHeight === 0) return;
    [camera.width, camera.height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [camera.width, camera.height].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    if (camera.fitted) camera.fit();
    else this.cameraMoved();
    this.draw();
  }

  cameraMoved() {
    byID("follow").ariaPressed = String(this.camera.following);
    if (!this.camera.following) byID("offers").hidden = true;
    this.mirror.hurry();
    this.redraw();
  }

  toggleFollowing() {
    this.camera.following = !this.camera.following;
    this.cameraMoved();
  }

  restyle() {
    this.view.restyle();
    this.refresh();
  }

  refresh() {
    this.redraw();
    this.explain();
  }

  redraw() {
    if (!this.due) requestAnimationFrame(() => this.draw());
    this.due = true;
  }

  draw() {
    const { context: c, camera, canvas, mirror } = this;
    this.due = false;
    if (canvas.clientWidth === 0 || mirror.fresh) return;
    const [left, top, right, bottom] = camera.view;
    const beyond = foresight * Math.max(right - left, bottom - top);
    mirror.view = [left - beyond, top - beyond, right + beyond, bottom + beyond];
    c.setTransform(canvas.width / camera.width, 0, 0, canvas.width / camera.width, 0, 0);
    c.clearRect(0, 0, camera.width, camera.height + 1);
    if (this.view.draw(c, performance.now())) this.redraw();
  }

  /** @param {PointerEvent} event */
  hint({ offsetX: x, offsetY: y, buttons }) {
    const hint = byID("hint");
    const spot = this.view.spotAt(x, y);
    write(hint, spot.words.filter(Boolean).join("\n"));
    hint.hidden = buttons !== 0 || spot.words.length === 0;
    this.canvas.style.cursor = spot.id ? "pointer" : this.mirror.scene.map ? "grab" : "";
    this.place(hint, x + 14, y + 16);
  }

  /**
   * Puts a card at a point of the canvas, or as near as keeps it within.
   * @param {HTMLElement} card
   * @param {number} x
   * @param {number} y
   */
  place(card, x, y) {
    card.style.left = card.style.top = "0";
    card.style.left = `${Math.max(4, Math.min(x, this.camera.width - card.offsetWidth - 4))}px`;
    card.style.top = `${Math.max(4, Math.min(y, this.camera.height - card.offsetHeight - 4))}px`;
  }

  /** Fills in the legend, with how many of each colour are in view. */
  explain() {
    /** @type {Map<import("./mirror.js").Style, number>} */
    const counts = new Map();
    for (const { style } of this.mirror.agents.values()) counts.set(style, (counts.get(style) ?? 0) + 1);
    /** @type {Map<string, {colour: string, words: string, count: number}>} */
    const entries = new Map();
    for (const [style, count] of [...counts].sort(
      ([a], [b]) => a.kind - b.kind || (a.meaning ?? "").localeCompare(b.meaning ?? ""),
    )) {
      const { of: kind, meaning, share } = style;
      const own = share === undefined ? style.colour : gradient(kind.ramp.length > 0 ? kind.ramp : usualRamp);
      const colour = kind.sprite ? "" : own; // a sprite has colours of its own
      const bare = !meaning || /^(true|false|[-\d.]+)$/.test(meaning);
      const words = spaced(bare ? `${kind.name}${meaning ? `: ${meaning}` : ""}` : meaning);
      entries.set(colour + words, { colour, words, count: count + (entries.get(colour + words)?.count ?? 0) });
    }
    const all = [...entries.values(), ...this.view.key().map(([colour, words]) => ({ colour, words, count: 0 }))];
    if (this.legend === (this.legend = JSON.stringify(all))) return;
    fill(
      byID("legend"),
      ...all.map(({ colour, words, count }) => {
        return make("li", {}, colour !== "" && swatch(colour), words, count > 1 && make("small", {}, figure(count)));
      }),
    );
  }

  /**
   * Selects the next agent in view, or the one before.
   * @param {number} way
   */
  selectNext(way) {
    const ids = [...this.mirror.agents.keys()].sort((a, b) => way * (a - b));
    const { selected } = this.mirror;
    this.mirror.select(ids.find((id) => selected !== null && way * (id - selected) > 0) ?? ids[0] ?? null);
  }

  /** Clicks on the selected agent, or else on the middle of the view. */
  clickHere() {
    const agent = this.mirror.agents.get(this.mirror.selected ?? 0);
    const [x, y] = agent ? this.view.pointOf(agent) : [this.camera.width / 2, this.camera.height / 2];
    this.clicked({ ...this.view.spotAt(x, y), ...(agent && { id: agent.id }) }, x, y);
  }
}
