// The tab that shows who is what to whom: in the society, in the world's networks, and in an agent's mind.

import { account, legend, Minds } from "./beliefs.js";
import { make, swatch } from "./dom.js";
import { finder } from "./finder.js";
import { count, fault, muted, onChoice, paced, update } from "./lens.js";
import { story, tieKey, tree } from "./life.js";
import { coloursOf, Ties } from "./ties.js";
import { table } from "./values.js";

/** @import {Child} from "./dom.js" */
/** @import {Host} from "./lens.js" */
/** @import {Excerpt} from "./ties.js" */

/** @typedef {{agent?: number, person?: number}} Someone */
/** @typedef {Someone & {id: number, name: string, about: string, group: string, steps: number, colour?: string, state?: string}} Member */
/** @typedef {{name: "society" | "links" | "beliefs", title: string, kinds: string[]}} View */

const HINT = "Click someone to pick out their ties, or twice to see them alone. Drag to move, and scroll to zoom.";
const VIEWS = { society: "Society", links: "Links", beliefs: "Beliefs" };
/** @type {Record<string, string>} */
const LAYOUTS = { circle: "Circle", forces: "Forces", person: "One person", family: "Family tree" };
/** How much is drawn: people, or for one person the steps out from them. */
const SIZES = { many: [100, 500, 2000, 5000], person: [1, 2], beliefs: [20, 50, 100, 200] };

/**
 * @param {HTMLElement} element
 * @param {Host} host
 */
export function mount(element, host) {
  const networks = new Networks(host);
  element.replaceChildren(networks.root);
  networks.refresh();
  return { refresh: () => networks.refresh() };
}

class Networks {
  /** @type {View[]} */
  views = [];
  viewName = "";
  layout = "circle";
  layer = "";
  sizes = { many: 500, person: 1, beliefs: 50 };
  /** The kinds of tie that are left out, each after the name of its view. @type {Set<string>} */
  hidden = new Set();
  /** Whom the user has chosen, and whom a network too large to draw is drawn around. @type {Someone} */
  chosen = {};
  /** @type {Someone} */
  anchor = {};
  /** The host's selection, when it was last followed. @type {number | null} */
  selected = null;
  /** What the stage shows, so that the same is not drawn again. */
  drawn = "";

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.ties = new Ties((member, again) => {
      if (again && member) this.layout = "person";
      if (member || this.layout !== "person") this.choose(member ?? {});
    });
    this.minds = new Minds();
    this.family = make("div", { className: "family" });
    this.message = make("div", { className: "networks-message" });
    this.finder = finder((text) => host.request("find_members", { view: this.view.name, text }), (member) => this.choose(member));
    this.controls = make("div", { className: "networks-controls" });
    this.legend = make("div", { className: "networks-legend" });
    this.status = make("p", { className: "lens-muted", role: "status" });
    this.aside = make("div", { className: "networks-aside", role: "complementary" });
    this.stages = [this.ties.element, this.minds.element, this.family, this.message];
    this.root = make("div", { className: "lens networks" }, make("div", { className: "networks-grid" },
      make("div", { className: "networks-head" }, this.controls, this.finder.element),
      make("div", { className: "networks-stage" }, this.stages),
      make("div", { className: "networks-foot" }, this.legend, this.status),
      this.aside));
    this.load = paced(this.root, 1500, () => this.draw().catch((error) => this.say(fault(error))));
    this.listen();
  }

  get view() {
    return this.views.find((view) => view.name === this.viewName) ?? this.views[0];
  }

  get scope() {
    return this.view.name === "beliefs" ? "beliefs" : this.layout === "person" ? "person" : "many";
  }

  /** @param {Someone} someone */
  idOf(someone) {
    return this.view.name === "society" ? someone.person : someone.agent;
  }

  refresh() {
    this.load(this.selected !== this.host.selected());
  }

  listen() {
    /** @type {Record<string, (value: string) => void>} */
    const choices = {
      view: (name) => this.viewName = name,
      layout: (name) => this.layout = name,
      layer: (name) => this.layer = name,
      kind: (key) => this.hidden.delete(key) || this.hidden.add(key),
      size: (size) => this.sizes[this.scope] = Number(size),
      person: (id) => this.choose({ person: Number(id) }),
      agent: (id) => this.host.select(Number(id)),
    };
    for (const [key, change] of Object.entries(choices)) {
      onChoice(this.root, key, (value) => {
        change(value);
        this.load(true);
      });
    }
  }

  /** @param {Someone} someone */
  choose({ agent, person }) {
    this.chosen = { agent, person };
    this.aside.scrollTop = 0;
    if (agent) this.host.select(this.selected = agent);
    this.load(true);
  }

  /** Takes up any new selection of the host's, and finds the life of whoever is chosen. */
  async follow() {
    const agent = this.host.selected();
    if (agent !== this.selected) {
      this.selected = agent;
      if (agent) this.chosen = { agent, person: (await this.host.request("inspect", { agent })).person };
    }
    const { chosen } = this;
    const life = chosen.person && await this.host.request("life", { person: chosen.person }).catch(() => null);
    if (life?.agent && !chosen.agent && chosen === this.chosen) {
      this.host.select(this.selected = chosen.agent = life.agent);
    }
    return life;
  }

  async draw() {
    this.views = (await this.host.request("networks")).views;
    this.root.classList.toggle("networks-none", !this.view);
    if (!this.view) return this.say("This world has no society, networks or beliefs.");
    if (this.view.name !== "society" && this.layout === "family") this.layout = "person";
    if (!this.view.kinds.includes(this.layer) && this.view.name === "beliefs") this.layer = this.view.kinds[0];
    this.drawControls();

    let life = await this.follow();
    if (!this.idOf(this.chosen) && (this.scope !== "many" || this.layout === "family")) {
      const [first] = (await this.host.request("find_members", { view: this.view.name, text: "" })).nodes;
      if (!first) return this.say("There is nobody to show yet.");
      this.chosen = { agent: first.agent, person: first.person };
      life = await this.follow();
    }
    if (this.view.name === "beliefs") return this.drawBeliefs();
    update(this.aside, life ? story(life) : await this.sketch());
    if (this.layout === "person" && life?.person.living === false) return this.say(`${life.person.name} is gone, and has no ties.`);
    return this.layout === "family" ? this.drawFamily() : this.drawTies();
  }

  /** Tells of a chosen agent who has no life story, or else says what to do. */
  async sketch() {
    const agent = this.chosen.agent && await this.host.request("inspect", { agent: this.chosen.agent });
    if (!agent || agent.gone) return muted(HINT);
    return [make("h2", {}, agent.name), muted(`${agent.kind} ${agent.agent}`), make("h3", {}, "Fields"), table(agent.fields)];
  }

  /**
   * Puts one thing on the stage, and reports whether what it is to show is news.
   * @param {HTMLElement} stage
   * @param {unknown} contents
   */
  present(stage, contents) {
    for (const other of this.stages) other.hidden = other !== stage;
    const before = this.drawn;
    this.drawn = JSON.stringify(contents);
    return this.drawn !== before;
  }

  /** @param {Child} message */
  say(message) {
    this.present(this.message, null);
    update(this.message, message);
    for (const part of [this.legend, this.status]) update(part);
  }

  drawControls() {
    const { view, scope } = this;
    const layouts = Object.keys(LAYOUTS).filter((name) => name !== "family" || view.name === "society");
    const sizes = options("size", "How much to draw", SIZES[scope].map((n) => [n, n.toLocaleString("en")]), this.sizes[scope]);
    sizes.append(muted(scope === "person" ? "steps out" : "people"));
    update(this.controls,
      this.views.length > 1 && options("view", "Network", this.views.map(({ name }) => [name, VIEWS[name]]), view.name),
      view.name === "beliefs"
        ? options("layer", "Layer", view.kinds.map((kind) => [kind, kind]), this.layer)
        : options("layout", "Layout", layouts.map((name) => [name, LAYOUTS[name]]), this.layout),
      (scope === "beliefs" || this.layout !== "family") && sizes);
    this.finder.box.placeholder = view.name === "society" ? "A name, or age > 60, married" : "A name or an id";
  }

  async drawTies() {
    const { view, layout } = this;
    const id = this.idOf(this.chosen);
    if (layout === "person") this.anchor = this.chosen;
    const kinds = view.kinds.filter((kind) => !this.hidden.has(`${view.name} ${kind}`));
    const request = { view: view.name, kinds, around: this.idOf(this.anchor) };
    /** @type {Excerpt} */
    const excerpt = layout === "person"
      ? await this.host.request("ties", { ...request, steps: this.sizes.person })
      : await this.host.request("ties", { ...request, limit: this.sizes.many })
        .catch(() => this.host.request("ties", { ...request, around: undefined, limit: this.sizes.many })); // they may have died
    if (id && id !== request.around && !excerpt.nodes.some((node) => node.id === id)) {
      this.anchor = this.chosen;
      return this.load(true);
    }
    if (this.present(this.ties.element, [view.name, layout, excerpt])) this.ties.show(view.name, layout, excerpt);
    this.ties.mark(layout === "person" ? undefined : id);

    const { nodes, edges, members, omitted } = excerpt;
    const colours = coloursOf(view.name, view.kinds);
    const states = new Map(nodes.flatMap(({ state, colour }) => colour ? [[state, colour]] : []));
    update(this.legend, view.kinds.map((kind, i) => make("button", {
      "data-kind": `${view.name} ${kind}`, "aria-pressed": String(kinds.includes(kind)), title: "Show or hide these ties",
    }, tieKey(colours[i]), kind === "child" && view.name === "society" ? "parent and child" : kind)),
    [...states].sort().map(([state, colour]) => make("span", {}, swatch(colour), ` ${state}`)));
    const who = nodes.length === members ? `all ${members.toLocaleString("en")}`
      : `${nodes.length.toLocaleString("en")} of ${members.toLocaleString("en")}, around ${nodes[0].name}`;
    update(this.status, `${view.title}: ${who}, with ${count(edges.length, "tie")}`,
      omitted > 0 && ` and ${count(omitted, "other")} not drawn`);
  }

  async drawFamily() {
    const family = await this.host.request("family", { person: this.chosen.person });
    if (this.present(this.family, family)) {
      const focused = this.family.contains(document.activeElement);
      this.family.replaceChildren(tree(family));
      const own = /** @type {SVGElement} */ (this.family.querySelector("[aria-current]"));
      own.scrollIntoView({ block: "nearest", inline: "center" });
      if (focused) own.focus();
    }
    update(this.legend, ["married", "unmarried or divorced"].map((label, i) => make("span", {}, tieKey("var(--muted)", i > 0), label)));
    update(this.status, `${this.view.title}: the family of ${family.boxes[0].name}`);
  }

  async drawBeliefs() {
    update(this.status);
    const comparison = await this.host.request("beliefs", { agent: this.chosen.agent, layer: this.layer, limit: this.sizes.beliefs })
      .catch((error) => {
        update(this.aside);
        throw error;
      });
    const signs = comparison.beliefs.map((/** @type {any} */ b) => [b.from, b.to, b.wrong, b.strength > 0]);
    if (this.present(this.minds.element, [comparison.nodes, signs, comparison.truth])) this.minds.show(comparison);
    update(this.legend, legend(comparison));
    update(this.aside, account(comparison));
  }
}

/**
 * Makes a row of buttons, of which one is pressed.
 * @param {string} key
 * @param {string} label
 * @param {(string | number)[][]} choices A value and a label for each.
 * @param {string | number} current
 */
function options(key, label, choices, current) {
  return make("div", { className: "networks-options", role: "group", "aria-label": label, title: label }, choices.map(([value, text]) =>
    make("button", { [`data-${key}`]: String(value), "aria-pressed": String(value === current) }, String(text))));
}
