// Small tools for making and finding elements. Text is always put in as text.

/** @typedef {Node | string | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */

/**
 * Makes an element with some properties, or attributes where a name has a hyphen.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> & Record<`${string}-${string}`, string>} [properties]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.includes("-")) element.setAttribute(name, String(value));
    else Reflect.set(element, name, value);
  }
  fill(element, ...children);
  return element;
}

/**
 * Makes an SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, leaving out those that are false or missing.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => child || []));
}

/**
 * Changes an element's text only if it differs, which leaves a selection in it alone.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Finds one of index.html's elements.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byID(id, type) {
  const element = document.getElementById(id);
  if (!element || (type && !(element instanceof type))) throw new Error(`the page has no fitting #${id}`);
  return /** @type {any} */ (element);
}

/** @param {string} background A colour or a gradient. */
export function swatch(background) {
  const element = make("span", { className: background.startsWith("#") ? "swatch" : "swatch ramp" });
  element.style.background = background;
  return element;
}

/**
 * Makes a canvas that is not in the page, and returns its context.
 * @param {number} width
 * @param {number} height
 */
export function surface(width, height) {
  return contextOf(make("canvas", { width: Math.max(1, width), height: Math.max(1, height) }));
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the browser has no canvas to draw on");
  return context;
}

/** @param {string} [base64] */
export function decode(base64 = "") {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * Hands the user a file.
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A row of tabs, of which one shows its panel. */
export class Tabs {
  /**
   * @param {HTMLElement} list
   * @param {() => void} changed
   */
  constructor(list, changed) {
    this.tabs = [...list.querySelectorAll("button")];
    this.changed = changed;
    /** The id of the panel that shows. */
    this.current = "";
    for (const tab of this.tabs) {
      tab.addEventListener("click", () => this.show(panelOf(tab)));
      tab.addEventListener("keydown", (event) => {
        const offered = this.offered();
        const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        const next = way && offered.at((offered.indexOf(tab) + way) % offered.length);
        if (!next) return;
        event.preventDefault();
        this.show(panelOf(next));
        next.focus();
      });
    }
  }

  offered() {
    return this.tabs.filter((tab) => !tab.hidden);
  }

  /** @param {string} panel */
  show(panel) {
    this.current = panel;
    for (const tab of this.tabs) {
      const chosen = panelOf(tab) === panel;
      tab.ariaSelected = String(chosen);
      tab.tabIndex = chosen ? 0 : -1;
      byID(panelOf(tab)).hidden = !chosen;
    }
    this.changed();
  }

  /**
   * Adds or takes away some panels' tabs, and makes sure that one of those left shows.
   * @param {Record<string, boolean>} panels
   */
  offer(panels) {
    for (const tab of this.tabs) tab.hidden = !(panels[panelOf(tab)] ?? !tab.hidden);
    const offered = this.offered().map(panelOf);
    if (offered.length > 0 && !offered.includes(this.current)) this.show(offered[0]);
  }
}

/** @param {Element} tab */
function panelOf(tab) {
  return tab.getAttribute("aria-controls") ?? "";
}
