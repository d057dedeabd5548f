// What a scenario declares for its player: status, buttons, forms, clicks and tables.

import { byID, fill, make, write } from "./dom.js";
import { clockTime, figure, inWords, spaced } from "./format.js";
import { fieldFor, valueOf } from "./forms.js";

/** @import {Mirror} from "./mirror.js" */
/** @import {Spot} from "./scenery.js" */
/** @import {Timeline} from "./timeline.js" */
/** @import {Failure, Panel, Table} from "./types.js" */

const mostEvents = 60;

/** One of the scenario's tables. Its rows are changed in place, so that a click or the focus is never lost. */
class Listing {
  /**
   * @param {Table} table
   * @param {boolean} choosable
   * @param {HTMLElement[]} forms
   * @param {() => void} changed
   */
  constructor(table, choosable, forms, changed) {
    this.table = table;
    this.choosable = choosable;
    this.changed = changed;
    /** The key of the chosen row. */
    this.chosen = "";
    this.search = make("input", {
      type: "search",
      placeholder: "Search",
      oninput: changed,
      "aria-label": `Search ${table.name}`,
    });
    this.body = make("tbody");
    this.note = make("p", { className: "note" });
    const head = make("thead", {}, make("tr", {}, ...table.columns.map((name) => make("th", {}, spaced(name)))));
    this.element = make(
      "section",
      { className: "table", "data-table": table.name },
      make("div", { className: "row" }, make("h2", {}, spaced(table.name)), table.search && this.search),
      make("div", { className: "rows" }, make("table", {}, head, this.body), this.note),
      forms.length > 0 && make("div", { className: "row" }, ...forms),
    );
  }

  /** @param {Panel["tables"][number]} filled */
  show({ rows, total }) {
    while (this.body.rows.length > rows.length) this.body.deleteRow(-1);
    rows.forEach(({ key, cells }, i) => {
      const row = this.body.rows[i] ?? this.addRow();
      row.dataset.key = key;
      row.ariaCurrent = String(key === this.chosen);
      cells.forEach((text, j) => write(row.cells[j], text));
    });
    write(this.note, total === 0 ? "None" : rows.length < total ? `${figure(rows.length)} of ${figure(total)}` : "");
    if (this.choosable && rows.length > 0 && !rows.some(({ key }) => key === this.chosen)) this.choose(rows[0].key);
  }

  addRow() {
    const row = make("tr", {}, ...this.table.columns.map(() => make("td")));
    if (this.choosable) {
      row.tabIndex = 0;
      row.onclick = row.onfocus = () => this.choose(row.dataset.key ?? "");
    }
    return this.body.appendChild(row);
  }

  /** @param {string} key */
  choose(key) {
    this.chosen = key;
    this.changed();
  }
}

export class Play {
  /**
   * @param {Mirror} mirror
   * @param {Timeline} timeline
   */
  constructor(mirror, timeline) {
    this.mirror = mirror;
    this.timeline = timeline;
    /** @type {Listing[]} */
    this.listings = [];
    /** @type {Map<number, HTMLButtonElement>} */
    this.buttons = new Map();
    /** @type {Failure | undefined} */
    this.warning = undefined;
    this.told = 0;
    mirror.on("scene", () => this.begin());
    mirror.on("change", () => Promise.all([this.refresh(), this.hear()]));
    mirror.request("listen", { types: ["emit", "print"] });
  }

  begin() {
    const { inputs, tables, map } = this.mirror.scene;
    this.buttons.clear();
    const forms = (/** @type {string} */ about, table = "") =>
      inputs.flatMap((input, i) => {
        return input.about === about && input.table === table ? this.form(i, () => ({})) : [];
      });
    const clicks = inputs.some(({ about }) => about === "tile" || about === "agent");
    fill(
      byID("inputs"),
      ...forms(""),
      clicks && make("p", { className: "note" }, "Click in the world for more that you can do."),
    );
    this.listings = tables.map((table) => {
      const own = forms("row", table.name);
      return new Listing(table, own.length > 0 || tables.some(({ of }) => of === table.name), own, () =>
        this.refresh(),
      );
    });
    const holder = byID("tables");
    fill(holder, ...this.listings.map(({ element }) => element));
    if (!map && tables.length > 0)
      byID("board").append(holder); // with no map, the tables are the world
    else byID("inputs").after(holder);
  }

  /**
   * Makes an input's button, with any fields that it asks for.
   * @param {number} index
   * @param {() => object} about Gives what the user has pointed at.
   */
  form(index, about) {
    const { label, key, form, about: sort } = this.mirror.scene.inputs[index];
    const fields = form.map(fieldFor);
    const button = make(
      "button",
      { className: fields.length > 0 ? "primary" : "" },
      label,
      key && make("kbd", {}, key.toUpperCase()),
    );
    const labels = fields.map((field, i) => make("label", { title: form[i].about }, spaced(field.name), field));
    const element = make("form", { className: "input", "data-input": label }, ...labels, button);
    element.onsubmit = (event) => {
      event.preventDefault();
      byID("offers").hidden = true;
      this.act(index, { ...about(), form: Object.fromEntries(fields.map((field) => [field.name, valueOf(field)])) });
    };
    if (sort === "" || sort === "row") this.buttons.set(index, button);
    return element;
  }

  chosen() {
    return Object.fromEntries(this.listings.map(({ table, chosen }) => [table.name, chosen]));
  }

  /**
   * @param {number} input
   * @param {object} about
   */
  async act(input, about) {
    const { frame } = this.mirror;
    const unbegun = !frame.playing && frame.horizon === frame.start;
    await this.mirror.command("act", { input, chosen: this.chosen(), ...about });
    if (unbegun) await this.timeline.play();
  }

  /**
   * Uses the input that a key stands for, and reports whether there is one.
   * @param {string} key As the browser calls it.
   */
  press(key) {
    const name = key === " " ? "space" : key.replace("Arrow", "").toLowerCase();
    const { scene, selected } = this.mirror;
    const index = scene.inputs.findIndex((input) => input.key.toLowerCase() === name);
    const button = this.buttons.get(index);
    if (button) button.click();
    else if (index >= 0) this.act(index, { agent: selected ?? 0 });
    return index >= 0;
  }

  /**
   * Lists what can be done with what the user has clicked, and reports whether there is anything.
   * @param {Spot} spot
   */
  async offer({ id: agent, tile }) {
    const card = byID("offers");
    card.hidden = true;
    /** @type {{inputs: number[]}} */
    const { inputs } = await this.mirror.request("offers", { agent, tile });
    fill(card, ...inputs.map((index) => this.form(index, () => ({ agent, tile }))));
    card.hidden = inputs.length === 0;
    return inputs.length > 0;
  }

  async refresh() {
    const { listings, mirror } = this;
    const search = Object.fromEntries(listings.map(({ table, search }) => [table.name, search.value]));
    /** @type {Panel} */
    const panel = await mirror.request("panel", { chosen: this.chosen(), search });
    if (listings !== this.listings || panel.tables.length !== listings.length) return; // it is of another scene
    this.warning = panel.warning;
    this.timeline.clock = panel.clock;
    this.timeline.show();
    fill(
      byID("status"),
      ...panel.status.map(([name, text]) => make("div", {}, make("dt", {}, spaced(name)), make("dd", {}, text))),
    );
    for (const [index, button] of this.buttons) button.disabled = !panel.usable.includes(index);
    listings.forEach((listing, i) => listing.show(panel.tables[i]));
  }

  /** Adds to the list of events, and takes from it those that have been wound back. */
  async hear() {
    const list = byID("events");
    const { time: now, events: count } = this.mirror.frame;
    if (count < this.told) {
      for (const item of list.querySelectorAll("li")) if (count === 0 || Number(item.dataset.time) > now) item.remove();
    }
    this.told = count;
    /** @type {{events: {time: number, type: string, name?: string, text?: string, agent: number, args?: unknown[]}[], more: boolean}} */
    const { events, more } = await this.mirror.request("poll");
    for (const { time, agent, name, text, args } of events.filter(({ type }) => type !== "lost").slice(-mostEvents)) {
      const speaker = name === "say" && this.mirror.captions.get(agent)?.label;
      const words = make(
        "span",
        {},
        name && make("strong", {}, `${speaker || spaced(name)} `),
        (text ?? inWords(args ?? [])).slice(0, 600),
      );
      list.prepend(make("li", { "data-time": String(time) }, make("time", {}, `+${clockTime(time)}`), words));
    }
    while (list.children.length > mostEvents) list.lastElementChild?.remove();
    this.mirror.stale ||= more;
  }
}
