import { toBase64 } from "./base64.js";
import { FolkError } from "./error.js";
import { Runtime } from "./runtime.js";
import { World } from "./world.js";

/**
 * A scenario in memory: a world.yaml and the files that it names, by their paths.
 * @typedef {Record<string, string | Uint8Array>} Files
 */

/** @typedef {Record<string, number | boolean | string>} Params */

/**
 * Starts an engine. One is enough for any number of worlds.
 * @param {string | URL | BufferSource | WebAssembly.Module} [wasm] Where folk.wasm is, or what it holds.
 *   By default it is the package's own.
 */
export async function start(wasm = new URL("../folk.wasm", import.meta.url)) {
  const source = typeof wasm === "string" || wasm instanceof URL ? await download(wasm) : wasm;
  const bytes = source instanceof ArrayBuffer || ArrayBuffer.isView(source);
  return new Engine(await Runtime.start(bytes ? await WebAssembly.compile(/** @type {BufferSource} */ (source)) : source));
}

/** @param {string | URL} where */
async function download(where) {
  if (String(where).startsWith("file:")) {
    const builtIn = "node:fs/promises"; // in a variable, so that bundlers leave it alone
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ builtIn);
    return /** @type {BufferSource} */ (await readFile(new URL(where)));
  }
  const response = await fetch(where);
  if (!response.ok) throw new FolkError("invalid", `cannot fetch ${where}: status ${response.status}`);
  return response.arrayBuffer();
}

/** Opens worlds. Get one from {@link start}. */
export class Engine {
  #runtime;

  /** @param {Runtime} runtime */
  constructor(runtime) {
    this.#runtime = runtime;
  }

  /** The bytes that the engine holds. It reuses those of freed worlds, and gives none back. */
  get memory() {
    return this.#runtime.memory;
  }

  /**
   * Starts a world at time 0.
   * @param {Files | string} scenario Its files, or the name of a built-in example.
   * @param {{seed?: number, params?: Params}} [options] The seed is 1 by default.
   */
  open(scenario, { seed, params } = {}) {
    return new World(this.#runtime, { op: "open", ...named(scenario), seed, params });
  }

  /**
   * Continues a save, in an edited scenario if one is given. {@link World.changes} tells how it was fitted.
   * @param {Uint8Array} save
   * @param {{scenario?: Files | string, params?: Params, allowLoss?: boolean}} [patch] With `allowLoss`,
   *   saved data that the edited scenario has no place for is dropped.
   */
  load(save, { scenario, params, allowLoss } = {}) {
    const patch = { ...(scenario === undefined ? {} : named(scenario)), params, allow_loss: allowLoss };
    return new World(this.#runtime, { op: "load", save: toBase64(bytesOf("a save", save)), ...patch });
  }
}

/** @param {Files | string} scenario */
function named(scenario) {
  if (typeof scenario === "string") return { scenario };
  const encoder = new TextEncoder();
  const entries = Object.entries(scenario).map(([name, data]) => [
    name, toBase64(typeof data === "string" ? encoder.encode(data) : bytesOf(name, data)),
  ]);
  return { binary: Object.fromEntries(entries) };
}

/**
 * @param {string} what
 * @param {unknown} data
 */
function bytesOf(what, data) {
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  throw new FolkError("bad_request", `${what} must be a Uint8Array`);
}
