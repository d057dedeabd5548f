// What the inspector and the network views have in common.

import { make } from "./dom.js";

/** @import {Child} from "./dom.js" */

/**
 * @typedef {object} Host
 * @property {(op: string, args?: object) => Promise<any>} request
 * @property {() => number | null} selected
 * @property {(agent: number) => void} select
 * @property {(seconds: number) => void} seek
 */

/** @typedef {{agent: number, name: string, gone?: boolean}} Actor */

/**
 * Gives an element new contents, but keeps each node that has a like one in its place. So a click that has begun,
 * the focus and whatever the user has unfolded all outlast a refresh. Listeners belong on the element itself.
 * @param {Element} element
 * @param {...Child} children
 */
export function update(element, ...children) {
  const wanted = [...make("div", {}, ...children).childNodes];
  while (element.childNodes.length > wanted.length) element.lastChild?.remove();
  wanted.forEach((next, i) => {
    const old = element.childNodes[i];
    if (!old) {
      element.append(next);
    } else if (old.nodeName !== next.nodeName) {
      old.replaceWith(next);
    } else if (old instanceof Element && next instanceof Element) {
      for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
        const value = next.getAttribute(name);
        if (name === "open" || value === old.getAttribute(name)) continue;
        if (value === null) old.removeAttribute(name);
        else if (name === "style" && old instanceof HTMLElement) old.style.cssText = value; // the page's policy forbids the attribute
        else old.setAttribute(name, value);
      }
      update(old, [...next.childNodes]);
    } else if (old.nodeValue !== next.nodeValue) {
      old.nodeValue = next.nodeValue;
    }
  });
}

/**
 * Calls a function when anything within an element that has some data attribute is clicked or pressed.
 * @param {HTMLElement} element
 * @param {string} key
 * @param {(value: string) => void} action
 */
export function onChoice(element, key, action) {
  /** @param {Event} event */
  const choose = (event) => {
    const value = event.target instanceof Element && event.target.closest(`[data-${key}]`)?.getAttribute(`data-${key}`);
    if (typeof value !== "string") return;
    if (event instanceof KeyboardEvent) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      event.stopPropagation(); // the page has its own use for those keys
    }
    action(value);
  };
  element.addEventListener("click", choose);
  element.addEventListener("keydown", choose);
}

/**
 * Returns a way to ask for some work, such as a request, as often as one likes. It is done once at a time, only
 * while an element is on show, and with rests that leave the world most of its time.
 * @param {HTMLElement} element
 * @param {number} rest The least, in milliseconds.
 * @param {() => Promise<void>} work
 * @returns {(atOnce?: boolean) => void}
 */
export function paced(element, rest, work) {
  let wanted = false;
  let urgent = false;
  let busy = false;
  let resting = 0;
  const next = async () => {
    if (busy || !wanted || resting && !urgent || !element.checkVisibility()) return;
    clearTimeout(resting);
    [wanted, urgent, busy] = [false, false, true];
    const began = performance.now();
    try {
      await work();
    } finally {
      busy = false;
      resting = setTimeout(() => {
        resting = 0;
        next();
      }, Math.max(rest, Math.min(2 * (performance.now() - began), 2000)));
      next();
    }
  };
  new ResizeObserver(next).observe(element);
  return (atOnce = false) => {
    wanted = true;
    urgent ||= atOnce;
    next();
  };
}

/** @param {unknown} error */
export function fault(error) {
  return make("p", { className: "lens-fault", role: "status" }, error instanceof Error ? error.message : String(error));
}

/**
 * Makes some words that can be chosen; see onChoice.
 * @param {string} key
 * @param {number} value
 * @param {string} text
 */
export function link(key, value, text) {
  const element = make("a", { className: `lens-link lens-${key}`, role: "button", tabIndex: 0 }, text);
  element.dataset[key] = String(value);
  return element;
}

/** @param {...Child} children */
export function muted(...children) {
  return make("span", { className: "lens-muted" }, ...children);
}

/**
 * Makes an agent's name, which selects it.
 * @param {Actor} actor
 */
export function mention({ agent, name, gone }) {
  return gone ? muted(name) : link("agent", agent, name);
}

/**
 * @param {number} n
 * @param {string} one
 */
export function count(n, one, many = `${one}s`) {
  return `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
}
