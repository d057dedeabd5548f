// What can be laid over the map, and the menu that chooses it.

import { along, channels, gradient, theme, usualRamp } from "./colours.js";
import { byID, fill, make } from "./dom.js";
import { figure, spaced } from "./format.js";
import { Mosaic } from "./ground.js";
import { disc, trace } from "./patterns.js";

/** @import {Mirror, Sheet} from "./mirror.js" */
/** @import {Land, Layer, Outline} from "./types.js" */

/**
 * @typedef {object} Overlay
 * @property {string} name The protocol's, unless it is drawn by the page alone.
 * @property {string} label
 * @property {boolean} shown At first.
 * @property {number[][]} [colours] Of each byte, if it is a sheet.
 * @property {boolean} [smooth]
 * @property {[string, string][]} [key] The legend's colours and words.
 * @property {Layer} [layer]
 */

const clear = [0, 0, 0, 0];

/** @param {(share: number) => number[]} colourAt Of the bytes from 1 to 255. */
function spread(colourAt) {
  return [clear, ...Array.from({ length: 255 }, (_, i) => colourAt(i / 254))];
}

/**
 * @param {Layer} layer
 * @param {boolean} alone Whether the map has nothing else to show.
 * @returns {Overlay}
 */
function layerOverlay(layer, alone) {
  const overlay = { name: `layer:${layer.name}`, label: spaced(layer.name), shown: layer.shown, layer };
  const alpha = alone ? 255 : 190;
  if (layer.swatches.length > 0) {
    const colours = [clear, ...layer.swatches.map(([, colour]) => [...channels(colour), alpha])];
    return { ...overlay, colours, key: layer.swatches.map(([value, colour]) => [colour, value]) };
  }
  if (layer.colour) {
    const colours = spread((share) => [...channels(layer.colour), 225 * share ** 0.7]);
    return { ...overlay, colours, smooth: true, key: [[gradient([`${layer.colour}00`, layer.colour]), ""]] };
  }
  const ramp = layer.ramp.length > 0 ? layer.ramp : theme.dark ? ["#242832", ...usualRamp.toReversed()] : usualRamp;
  return {
    ...overlay,
    colours: spread((share) => [...channels(along(ramp, share)), alpha]),
    key: [[gradient(ramp), ""]],
  };
}

/**
 * @param {Mirror} mirror
 * @param {Land} land
 * @param {boolean} hasArt
 * @returns {Overlay[]}
 */
function overlaysFor(mirror, land, hasArt) {
  const lifeless = mirror.scene.kinds.length === 1;
  const [smell, danger, lure] = ["#8768b8", "#c8503f", "#2f8f5b"];
  /** @type {(Overlay | false)[]} */
  const all = [
    hasArt && { name: "page:art", label: "the map's own tiles", shown: true },
    ...land.layers.map((layer) => layerOverlay(layer, lifeless)),
    ...land.scents.map((scent) => ({
      name: `smell:${scent}`,
      label: `smell of ${scent}`,
      shown: false,
      smooth: true,
      colours: spread((share) => [...channels(smell), 220 * share ** 0.7]),
      key: /** @type {[string, string][]} */ ([[smell, `smell of ${scent}`]]),
    })),
    land.tactics && {
      name: "influence",
      label: "influence, of the selected",
      shown: false,
      smooth: true,
      colours: spread((share) => [...channels(share < 0.5 ? danger : lure), 400 * Math.abs(share - 0.5)]),
      key: [
        [lure, "draws it"],
        [danger, "repels it"],
      ],
    },
    land.sight && { name: "fog", label: "fog, for the selected", shown: false, colours: [clear, [20, 22, 32, 140]] },
    mirror.scene.kinds.some((kind) => kind.any_angle) && { name: "page:mesh", label: "navigation mesh", shown: false },
    !lifeless && { name: "paths", label: "paths", shown: false },
    land.marks.length > 0 && { name: "page:marks", label: "the map's objects", shown: lifeless },
    !lifeless && { name: "page:names", label: "names and speech", shown: true },
  ];
  return all.filter((overlay) => overlay !== false);
}

/** @type {Map<string, boolean>} What the user has ticked, which outlasts a restart. */
const choices = new Map();

export class Overlays {
  /**
   * @param {Mirror} mirror
   * @param {Land} land
   * @param {boolean} hasArt
   * @param {(name: string) => void} toggled
   */
  constructor(mirror, land, hasArt, toggled) {
    this.mirror = mirror;
    this.land = land;
    this.all = overlaysFor(mirror, land, hasArt);
    /** @type {WeakMap<Sheet, Mosaic>} */
    this.mosaics = new WeakMap();
    /** @type {{kind: string, cells: Outline[]}} */
    this.mesh = { kind: "", cells: [] };
    fill(
      byID("overlay-list"),
      ...this.all.map(({ name, label }) => {
        const box = make("input", { type: "checkbox", name, checked: this.shows(name) });
        box.addEventListener("change", () => {
          choices.set(name, box.checked);
          this.ask();
          toggled(name);
        });
        return make("label", {}, box, label);
      }),
    );
    byID("overlays").hidden = this.all.length === 0;
    this.ask();
  }

  /** @param {string} name */
  shows(name) {
    const overlay = this.all.find((overlay) => overlay.name === name);
    return overlay !== undefined && (choices.get(name) ?? overlay.shown);
  }

  shown() {
    return this.all.filter(({ name }) => this.shows(name));
  }

  ask() {
    const names = this.shown().map(({ name }) => (name === "page:art" ? "edited" : name));
    this.mirror.overlays = new Set(names.filter((name) => !name.startsWith("page:")));
    this.mirror.hurry();
  }

  /**
   * Fetches the mesh of the selected agent's kind, or of the first that has one, if that is not the one in hand.
   * @param {boolean} outdated
   */
  async fetchMesh(outdated) {
    const { agents, selected, scene } = this.mirror;
    const kind = [agents.get(selected ?? 0)?.style.of, ...scene.kinds].find((kind) => kind?.any_angle)?.name;
    if (outdated) this.mesh.kind = "";
    if (!kind || kind === this.mesh.kind || !this.shows("page:mesh")) return false;
    this.mesh.kind = kind;
    this.mesh.cells = (await this.mirror.request("mesh", { kind })).cells;
    return true;
  }

  /** @returns {[string, string][]} The colours and words that explain what shows. */
  key() {
    return this.shown().flatMap(({ name, label, key = [], layer }) =>
      key.slice(0, 16).map(([colour, words]) => {
        const { low, high } = this.mirror.sheet(name);
        return /** @type {[string, string]} */ ([
          colour,
          words || (layer ? `${label}, ${figure(low)} to ${figure(high)}` : label),
        ]);
      }),
    );
  }

  /**
   * Returns in words what the layers that show have at a tile.
   * @param {number} index
   */
  valuesAt(index) {
    return this.shown().flatMap(({ name, label, layer }) => {
      const { bytes, low, high } = this.mirror.sheet(name);
      if (!layer || bytes[index] === 0) return [];
      if (layer.swatches.length > 0) return `${label} ${layer.swatches[bytes[index] - 1][0]}`;
      const value = (low ?? 0) + (((high ?? 0) - (low ?? 0)) * (bytes[index] - 1)) / 254;
      return `${label} about ${Number(value.toPrecision(2))}`;
    });
  }

  /**
   * @param {CanvasRenderingContext2D} c Whose units are tiles.
   * @param {number} pixel A pixel's size, in tiles.
   */
  draw(c, pixel) {
    for (const { name, colours, smooth = false } of this.shown()) {
      if (!colours) continue;
      const sheet = this.mirror.sheet(name);
      const mosaic = this.mosaics.get(sheet) ?? new Mosaic(this.land, colours, sheet.bytes);
      this.mosaics.set(sheet, mosaic);
      mosaic.update(sheet.changes.splice(0));
      mosaic.draw(c, smooth || pixel > 1);
    }
    for (const area of this.land.areas)
      outline(c, [area], area.cost > 0 ? "#8d6546" : theme.text, 1.5 * pixel, area.cost > 0 ? 0.2 : 0.6);
    if (this.shows("page:mesh")) outline(c, this.mesh.cells, "#4a7fc1", pixel, 0.1);
    if (this.shows("page:marks")) outline(c, this.land.marks, "#8768b8", 1.5 * pixel, 0.15);

    c.setLineDash([5 * pixel, 4 * pixel]);
    outline(
      c,
      this.mirror.paths.map((points) => ({ points: backwards(points), open: true, cost: 0 })),
      theme.accent,
      1.5 * pixel,
      0,
    );
    c.setLineDash([]);
    for (const points of this.mirror.paths)
      disc(c, theme.accent, points[points.length - 2], points[points.length - 1], 3 * pixel);
  }
}

/**
 * Turns a path round, so that its dashes stay put as the walker uses it up.
 * @param {number[]} points
 */
function backwards(points) {
  return points.map((_, i) => points[points.length - 2 - i + 2 * (i % 2)]);
}

/**
 * @param {CanvasRenderingContext2D} c
 * @param {Outline[]} outlines
 * @param {string} colour
 * @param {number} width
 * @param {number} alpha Of the inside.
 */
function outline(c, outlines, colour, width, alpha) {
  c.fillStyle = c.strokeStyle = colour;
  c.lineWidth = width;
  for (const { points, open } of outlines) {
    c.beginPath();
    if (points.length === 2) c.arc(points[0], points[1], 3 * width, 0, 2 * Math.PI);
    else trace(c, points);
    if (!open) {
      c.closePath();
      c.globalAlpha = alpha;
      c.fill();
      c.globalAlpha = 1;
    }
    c.stroke();
  }
}
