import "../wasm_exec.js";
import { FolkError, codes } from "./error.js";

/**
 * The functions of cmd/folk-wasm.
 * @typedef {object} Exports
 * @property {(paced: boolean) => number} create
 * @property {(handle: number) => void} free
 * @property {(handle: number, text: string) => string} request
 * @property {(handle: number, buffer: Uint8Array, length: number) => number} exchange
 * @property {(buffer: Uint8Array) => number} copy
 */

/** @typedef {{importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}} Loader */

const shared = /** @type {{Go: new () => Loader, folkwork?: Exports}} */ (/** @type {unknown} */ (globalThis));
const { Go } = shared; // before another version of Go's loader can take the name
const decoder = new TextDecoder();

/** One instance of the WebAssembly module, with a session of the protocol for each handle. */
export class Runtime {
  #exports;
  #memory;
  #buffer = new Uint8Array(1 << 16);
  /** @type {FolkError | undefined} */
  #crash;

  /** @param {WebAssembly.Module} module */
  static async start(module) {
    const go = new Go();
    const instance = await WebAssembly.instantiate(module, go.importObject);
    const running = go.run(instance); // which returns once main waits
    const exports = shared.folkwork;
    delete shared.folkwork;
    if (!exports) {
      await Promise.race([running, undefined]);
      throw new FolkError("invalid", "the WebAssembly module is not Folkwork's");
    }
    return new Runtime(exports, /** @type {WebAssembly.Memory} */ (instance.exports.mem));
  }

  /**
   * @param {Exports} exports
   * @param {WebAssembly.Memory} memory
   */
  constructor(exports, memory) {
    this.#exports = exports;
    this.#memory = memory;
  }

  get memory() {
    return this.#memory.buffer.byteLength;
  }

  create() {
    return this.#enter(() => this.#exports.create(false));
  }

  /** @param {number} handle */
  free(handle) {
    if (!this.#crash) this.#enter(() => this.#exports.free(handle));
  }

  /**
   * Returns the result of a request.
   * @param {number} handle
   * @param {object} request
   * @returns {any}
   */
  request(handle, request) {
    const text = JSON.stringify(request, refuseLoss);
    const { result, error } = JSON.parse(this.#enter(() => this.#exports.request(handle, text)));
    if (error) throw new FolkError(error.code, error.message, error.problems);
    return result;
  }

  /**
   * Returns the answer to a packet, which is valid until the next.
   * @param {number} handle
   * @param {number} ask
   * @param {Uint8Array} body
   */
  exchange(handle, ask, body) {
    this.#fit(1 + body.length);
    this.#buffer[0] = ask;
    this.#buffer.set(body, 1);
    const length = this.#enter(() => this.#exports.exchange(handle, this.#buffer, 1 + body.length));
    if (this.#fit(length)) this.#enter(() => this.#exports.copy(this.#buffer));
    const answer = new DataView(this.#buffer.buffer, 1, length - 1);
    if (this.#buffer[0] !== 0) throw new FolkError(codes[this.#buffer[0] - 1] ?? "internal", decoder.decode(answer));
    return answer;
  }

  /**
   * Makes room in the buffer, and reports whether it had to.
   * @param {number} length
   */
  #fit(length) {
    const short = length > this.#buffer.length;
    if (short) this.#buffer = new Uint8Array(2 * length);
    return short;
  }

  /**
   * Calls Go. It throws, or gives no answer, only once it has run out of memory or stack.
   * @template T
   * @param {() => T} call
   */
  #enter(call) {
    if (this.#crash) throw this.#crash;
    try {
      const result = call();
      if (result === undefined) throw new Error("it has exited");
      return result;
    } catch (cause) {
      this.#crash = new FolkError("internal", `the engine has stopped, and its worlds are lost: ${cause}`);
      throw this.#crash;
    }
  }
}

/**
 * Refuses what JSON would silently turn into something else.
 * @param {string} _key
 * @param {unknown} value
 */
function refuseLoss(_key, value) {
  const plain = typeof value === "number" ? Number.isFinite(value) : !["function", "symbol", "bigint"].includes(typeof value);
  if (!plain || value instanceof Map || value instanceof Set || ArrayBuffer.isView(value)) {
    throw new FolkError("bad_request", `an argument cannot be ${typeof value === "number" ? value : kindOf(value)}`);
  }
  return value;
}

/** @param {unknown} value */
const kindOf = (value) => `a ${Object(value).constructor.name}`;
