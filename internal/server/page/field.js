// Many runs side by side, each coloured as it ends.

import { colourOf, theme } from "./colours.js";
import { byID, contextOf, fill, make, swatch } from "./dom.js";
import { drawFigure } from "./figure.js";
import { clockTime } from "./format.js";
import { sleep, styleOf } from "./mirror.js";
import { gauge } from "./stamps.js";

/** @import {Mirror} from "./mirror.js" */
/** @import {Colouring, Look, Shade} from "./types.js" */

/** @typedef {{seed: number, figures: (Look & {progress: number, bar: number})[], outcome?: Shade}} Plot */

const [width, height] = [160, 130];

export class Field {
  /**
   * @param {Mirror} mirror
   * @param {(seed: number) => void} chosen
   */
  constructor(mirror, chosen) {
    this.mirror = mirror;
    this.chosen = chosen;
    this.tally = make("ul", { className: "tally" });
    this.grid = make("div", { className: "plots" });
    /** Counts the times that it has been run, so that only the last goes on. */
    this.begun = 0;
    const again = make("button", { onclick: () => this.run() }, "Run again");
    fill(
      byID("field"),
      make(
        "div",
        { className: "row" },
        this.tally,
        make("span", { className: "note" }, "Click one to watch it."),
        again,
      ),
      this.grid,
    );
    new ResizeObserver(() => this.arrange()).observe(this.grid);
    mirror.on("scene", () => byID("field").hidden || this.run());
  }

  arrange() {
    const { clientWidth, clientHeight, children } = this.grid;
    const best = Math.max(
      1,
      Math.round(Math.sqrt((children.length * clientWidth * height) / (width * Math.max(clientHeight, 1)))),
    );
    const even = [best, best + 1, best - 1].find((across) => children.length % across === 0);
    this.grid.style.gridTemplateColumns = `repeat(${even ?? best}, minmax(0, 1fr))`;
  }

  /** Runs the field from the start, for as long as it shows. */
  async run() {
    const { request, scene } = this.mirror;
    const own = ++this.begun;
    const cells = Array.from({ length: scene.field }, () => {
      const canvas = make("canvas", { width, height });
      return { button: make("button", {}, canvas), c: contextOf(canvas), ended: false };
    });
    fill(this.grid, ...cells.map(({ button }) => button));
    this.arrange();
    for (
      let last = 0;
      own === this.begun && !byID("field").hidden && cells.some(({ ended }) => !ended);
      await sleep(30)
    ) {
      const now = performance.now();
      /** @type {{time: number, plots: Plot[], colouring: Colouring}} */
      const { time, plots, colouring } = await request("field", {
        restart: !last,
        by: last && (Math.min(now - last, 500) / 1000) * Math.max(scene.speed, 1),
      });
      if (own !== this.begun || plots.length !== cells.length) return;
      last = now;
      plots.forEach((plot, i) => {
        const cell = cells[i];
        if (cell.ended) return;
        cell.ended = plot.outcome !== undefined;
        cell.button.title = `Seed ${plot.seed}${plot.outcome?.meaning ? `: ${plot.outcome.meaning}` : ""}`;
        cell.button.onclick = () => this.chosen(plot.seed);
        if (plot.outcome)
          cell.button.style.background = `color-mix(in srgb, ${colourOf(plot.outcome, colouring, theme.accent)} 42%, var(--panel))`;
        this.draw(cell.c, plot);
      });
      this.count(plots, colouring, time);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} c
   * @param {Plot} plot
   */
  draw(c, { figures }) {
    c.clearRect(0, 0, width, height);
    figures.forEach((figure, i) => {
      const x = (width * (i + 1)) / (figures.length + 1) + (figures.length === 2 ? 20 * i - 10 : 0);
      const agent = { style: styleOf(figure, this.mirror.scene), progress: figure.progress / 254 };
      c.globalAlpha = figure.bar === 0 ? 0.3 : 1;
      drawFigure(c, agent, x, height - 14, 0.65 * height, i < figures.length / 2 ? 1 : -1);
      c.globalAlpha = 1;
      if (figure.bar < 255) gauge(c, figure.bar / 254, x, 15, 100 / figures.length);
    });
  }

  /**
   * @param {Plot[]} plots
   * @param {Colouring} colouring
   * @param {number} time
   */
  count(plots, colouring, time) {
    const outcomes = plots.flatMap(({ outcome }) => outcome ?? []);
    const items = [...new Set(outcomes.map(({ meaning }) => meaning))].sort().map((meaning) => {
      const alike = outcomes.filter((outcome) => outcome.meaning === meaning);
      return make(
        "li",
        {},
        swatch(colourOf(alike[0], colouring, theme.accent)),
        meaning ?? "ended",
        make("strong", {}, String(alike.length)),
      );
    });
    const going = plots.length - outcomes.length;
    fill(this.tally, ...items, going > 0 && make("li", {}, `${going} running at ${clockTime(time)}`));
  }
}
