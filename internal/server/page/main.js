// The viewer. This file joins its parts; docs/viewer.md says what they do.

import { showCharts } from "./charts.js";
import { setTheme, theme } from "./colours.js";
import { byID, Tabs, write } from "./dom.js";
import { Field } from "./field.js";
import { mount as mountInspector } from "./inspector.js";
import { listenForKeys } from "./keys.js";
import { Mirror } from "./mirror.js";
import { mount as mountNetworks } from "./networks.js";
import { toast, trouble } from "./notices.js";
import { Play } from "./play.js";
import { Scenery } from "./scenery.js";
import { Setup } from "./setup.js";
import { Study } from "./study.js";
import { Timeline } from "./timeline.js";
import { connect } from "./transport.js";

/** @import {Spot} from "./scenery.js" */
/** @import {Request, Scene} from "./types.js" */

/** The version of the protocol that the page speaks. */
const version = 1;

/**
 * Follows the system's theme until the user chooses one.
 * @param {() => void} changed
 */
function offerThemes(changed) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const use = (/** @type {boolean} */ dark) => {
    setTheme(dark);
    changed();
  };
  system.onchange = () => use(system.matches);
  byID("theme").onclick = () => use(!theme.dark);
  setTheme(system.matches);
}

/** @param {{name: string, about: string}} subject */
function entitle({ name, about }) {
  document.title = name ? `${name} · Folkwork` : "Folkwork";
  write(byID("name"), name || "Folkwork");
  write(byID("about"), about);
  byID("about").title = about;
}

/** The page for a world. */
class Viewer {
  /** @param {Mirror} mirror */
  constructor(mirror) {
    this.mirror = mirror;
    this.timeline = new Timeline(mirror);
    this.scenery = new Scenery(mirror, (spot, x, y) => this.click(spot, x, y));
    this.play = new Play(mirror, this.timeline);
    this.setup = new Setup(mirror);
    this.study = new Study(mirror);
    this.field = new Field(mirror, (seed) => this.watch(seed));
    this.views = new Tabs(byID("main-tabs"), () => this.viewChanged());
    this.panels = new Tabs(byID("side-tabs"), () => this.refresh());
    const host = {
      request: mirror.request,
      selected: () => mirror.selected,
      select: (/** @type {number | null} */ id) => mirror.select(id),
      seek: (/** @type {number} */ seconds) => this.timeline.seek(seconds),
    };
    this.inspector = mountInspector(byID("inspector"), host);
    this.networks = mountNetworks(byID("networks"), host);
    this.lookedForNetworks = -Infinity;

    mirror.on("scene", () => this.begin());
    mirror.on("frame", () => this.warn());
    mirror.on("change", () => this.refresh());
    mirror.on("select", () => (mirror.selected === null ? this.refresh() : this.panels.show("inspector")));
    listenForKeys(this.shortcuts(), (key) => this.play.press(key));
  }

  begin() {
    const { scene } = this.mirror;
    const playable = scene.inputs.length > 0 || (scene.map !== null && scene.tables.length > 0);
    entitle(scene);
    byID("tab-play").textContent = scene.inputs.some(({ about }) => about !== "row" || scene.map)
      ? "Play"
      : scene.map && scene.tables.length > 0
        ? "Tables"
        : "Events";
    if (this.panels.current === "")
      this.panels.show(playable ? "play-panel" : scene.measures.length > 0 ? "charts" : "setup");
    this.panels.offer({
      study: scene.studies && scene.measures.length > 0,
      charts: scene.measures.length > 0 || scene.kinds.length > 1,
    });
    this.offerViews({ field: scene.field > 0 && scene.studies });
    this.lookedForNetworks = -Infinity;
    if (scene.notes.length > 0) toast(scene.notes.slice(0, 6).join("\n"));
  }

  /** @param {Record<string, boolean>} views */
  offerViews(views) {
    this.views.offer(views);
    byID("main-tabs").hidden = this.views.offered().length < 2;
  }

  viewChanged() {
    if (this.views.current === "field") this.field.run();
    this.refresh();
  }

  /** Brings up to date the panels that show. */
  async refresh() {
    if (this.panels.current === "inspector") this.inspector.refresh();
    if (this.views.current === "networks") this.networks.refresh();
    if (this.panels.current === "charts") await showCharts(this.mirror, (time) => this.timeline.seek(time));
    if (performance.now() - this.lookedForNetworks > 5000) {
      this.lookedForNetworks = performance.now();
      this.offerViews({ networks: (await this.mirror.request("networks")).views.length > 0 });
    }
  }

  warn() {
    const { mirror } = this;
    const { problem, failure, warning = this.play.warning } = mirror.frame;
    const restart = { "Start again": () => mirror.command("reload", { restart: true }) };
    if (problem?.message.includes("--allow-loss")) {
      const drop = () => mirror.command("reload", { allow_loss: true });
      trouble("The edited files have no place for some of this world", problem.message, {
        "Drop it": drop,
        ...restart,
      });
    } else if (problem) {
      trouble("The edited files have a fault, so the world keeps the old ones", problem.message, restart);
    } else if (failure) {
      trouble("The run has failed. Mend the files, and it goes on from just before", failure.message, restart);
    } else {
      trouble(warning ? "The scenario's view has a fault" : "", warning?.message);
    }
  }

  /**
   * @param {Spot} spot
   * @param {number} x
   * @param {number} y
   */
  async click(spot, x, y) {
    const byKey = byID("canvas").matches(":focus-visible");
    this.mirror.select(spot.id ?? null);
    if (!(await this.play.offer(spot))) return;
    byID("hint").hidden = true;
    this.scenery.place(byID("offers"), x + 16, y + 12);
    if (byKey) byID("offers").querySelector("button")?.focus();
  }

  /** @param {number} seed */
  async watch(seed) {
    this.views.show("world");
    await this.mirror.command("restart", { seed });
    await this.timeline.play();
  }

  dismiss() {
    if (byID("offers").hidden) this.mirror.select(null);
    byID("offers").hidden = true;
    byID("overlays", HTMLDetailsElement).open = false;
    byID("canvas").focus();
  }

  /** @returns {import("./keys.js").Shortcut[]} */
  shortcuts() {
    const {
      timeline,
      scenery,
      scenery: { camera },
    } = this;
    const pan = (/** @type {number} */ right, /** @type {number} */ down) => () => camera.pan(60 * right, 60 * down);
    const closer = () => camera.zoom(1.5);
    return [
      { shown: "Space", about: "Play or pause", keys: { " ": () => timeline.toggle() } },
      { shown: ".", about: "Step one event", keys: { ".": () => byID("step").click() } },
      { shown: "[ ]", about: "Go back, or on", keys: { "[": () => timeline.skip(-2), "]": () => timeline.skip(2) } },
      {
        shown: "< >",
        about: "Slower, or faster",
        keys: { "<": () => timeline.changeSpeed(-1), ">": () => timeline.changeSpeed(1) },
      },
      {
        shown: "← ↑ → ↓",
        about: "Pan",
        keys: { ArrowLeft: pan(1, 0), ArrowUp: pan(0, 1), ArrowRight: pan(-1, 0), ArrowDown: pan(0, -1) },
      },
      { shown: "+ -", about: "Zoom", keys: { "+": closer, "=": closer, "-": () => camera.zoom(1 / 1.5) } },
      { shown: "0", about: "Show the whole map", keys: { 0: () => camera.fit() } },
      {
        shown: "N P",
        about: "Select the next agent, or the one before",
        keys: { n: () => scenery.selectNext(1), p: () => scenery.selectNext(-1) },
      },
      { shown: "F", about: "Follow the selected agent, or the player", keys: { f: () => scenery.toggleFollowing() } },
      { shown: "Enter", about: "Click the selected agent, or the middle", keys: { Enter: () => scenery.clickHere() } },
      { shown: "Esc", about: "Select nobody", keys: { Escape: () => this.dismiss() } },
    ];
  }
}

/**
 * Shows a society, which has no world.
 * @param {Request} request
 */
function showSociety(request) {
  document.body.classList.add("society");
  entitle({ name: "Society", about: "" });
  new Tabs(byID("main-tabs"), () => {}).offer({ world: false, networks: true });
  byID("main-tabs").hidden = true;
  const networks = mountNetworks(byID("networks"), { request, selected: () => null, select: () => {}, seek: () => {} });
  offerThemes(() => networks.refresh());
  networks.refresh();
}

async function start() {
  const { request } = await connect();
  await request("hello", { version });
  /** @type {Scene | null} */
  const scene = await request("scene").catch((error) => (error.code === "no_world" ? null : Promise.reject(error)));
  document.body.classList.remove("loading");
  if (!scene) return showSociety(request);
  const mirror = new Mirror(request, scene, await request("frame", { view: [-9, -9, -9, -9] }));
  const viewer = new Viewer(mirror);
  offerThemes(() => {
    viewer.scenery.restyle();
    viewer.refresh();
  });
  return mirror.follow();
}

// A refusal is news for the user, wherever the request was made. Anything else is a bug, for the console.
addEventListener("unhandledrejection", (event) => {
  if (!event.reason?.code) return;
  event.preventDefault();
  if (event.reason.code !== "closed" && event.reason.code !== "run_failed") toast(event.reason.message);
});

setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
start().catch((error) => {
  document.body.classList.remove("loading");
  trouble("The page has lost its world", error.message, { "Try again": () => location.reload() });
  throw error;
});
