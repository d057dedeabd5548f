import { fromBase64 } from "./base64.js";
import { FolkError } from "./error.js";

/**
 * What a field holds, a message carries or a function answers. An agent is `{agent: id}`: see {@link ref}.
 * @typedef {null | boolean | number | string | Value[] | {[key: string]: Value}} Value
 */

/**
 * An agent's id, 0 or "world" for the world, or a field of the world that holds an agent.
 * @typedef {number | string} Who
 */

/** @typedef {{seed: number, time: number, events: number, done: boolean}} State */

/**
 * What it takes to draw an agent.
 * @typedef {object} Pose
 * @property {number} id
 * @property {string} kind
 * @property {string} action
 * @property {string} stage
 * @property {number} x In tiles, or NaN off the map.
 * @property {number} y
 * @property {number} faceX With faceY, the way that it faces, of length 1.
 * @property {number} faceY
 * @property {number} progress The share of its stage that has gone by.
 * @property {number} frame Of its sprite.
 */

/**
 * @typedef {"spawn" | "remove" | "stage" | "end" | "interrupt" | "suspend" | "resume" | "message" | "emit" | "print"
 *   | "fault" | "lost"} EventType
 */

/**
 * Something that has happened.
 * @typedef {object} WorldEvent
 * @property {number} time
 * @property {EventType} type
 * @property {number} agent
 * @property {number} [from] Who sent a message.
 * @property {string} [name] Of the action, the message or what is emitted.
 * @property {string} [stage]
 * @property {string} [text] An outcome, a printed line or an error.
 * @property {Value[]} [args]
 */

/**
 * Stands for an agent among arguments.
 * @param {number} agent
 */
export const ref = (agent) => ({ agent });

// The packets of internal/protocol, for the calls of each frame. Numbers are little-endian.
const asks = { advance: 1, poses: 2, numbers: 3, names: 5 };
const poseSize = 48;

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const scratch = new DataView(new ArrayBuffer(8));

/** @type {FinalizationRegistry<{runtime: import("./runtime.js").Runtime, handle: number}>} */
const forgotten = new FinalizationRegistry(({ runtime, handle }) => runtime.free(handle));

/**
 * One run of a scenario, from an engine's `open` or `load`. Times are in seconds. Every change is
 * logged, so that `folk run --input` can replay it.
 */
export class World {
  #runtime;
  #handle;
  /** @type {string[]} */
  #names = [];

  /**
   * @param {import("./runtime.js").Runtime} runtime
   * @param {object} opening The request that gives the session its world.
   */
  constructor(runtime, opening) {
    this.#runtime = runtime;
    this.#handle = runtime.create();
    try {
      /** @type {string[]} How a save was fitted to its patch. */
      this.changes = runtime.request(this.#handle, opening).changes ?? [];
    } catch (error) {
      this.free();
      throw error;
    }
    forgotten.register(this, { runtime, handle: this.#handle }, this);
  }

  /** Gives the world's memory back to the engine. Any later call but this one throws. */
  free() {
    forgotten.unregister(this);
    this.#runtime.free(this.#handle);
    this.#handle = 0;
  }

  /**
   * Returns the result of any request of the protocol.
   * @param {string} op
   * @param {object} [args]
   * @returns {any}
   */
  request(op, args) {
    return this.#runtime.request(this.#live(), { ...args, op });
  }

  #live() {
    if (this.#handle === 0) throw new FolkError("no_world", "the world has been freed");
    return this.#handle;
  }

  /**
   * Lets a slice of time pass, as a game does for each frame.
   * @param {number} seconds
   */
  advance(seconds) {
    scratch.setFloat64(0, seconds, true);
    this.#runtime.exchange(this.#live(), asks.advance, new Uint8Array(scratch.buffer));
  }

  /**
   * Runs to a time, or to the scenario's own end. It ends sooner if nothing is pending.
   * @param {number | string} [until] Seconds, or text such as "2h".
   * @returns {State}
   */
  run(until) {
    return this.request("run", { until });
  }

  /** @returns {State} */
  state() {
    return this.request("state");
  }

  /**
   * Hashes the state. Worlds with the same digest and input have the same future.
   * @returns {string}
   */
  digest() {
    return this.request("digest").digest;
  }

  /** @returns {Record<string, Value>} */
  measures() {
    return this.request("measures").measures;
  }

  /**
   * Returns the world with its scenario's files and its input, for an engine's `load` or `folk resume`.
   * @returns {Uint8Array}
   */
  save() {
    return fromBase64(this.request("save").save);
  }

  /**
   * Returns every change so far, as a file for `folk run --input`.
   * @returns {string}
   */
  inputLog() {
    return this.request("input_log").log;
  }

  /**
   * Chooses the events that are kept for {@link poll}. Faults and losses always are.
   * @param {...EventType} types
   */
  listen(...types) {
    this.request("listen", { types });
  }

  /**
   * Returns the events since the last call.
   * @returns {WorldEvent[]}
   */
  poll() {
    const events = [];
    for (let more = true; more; ) {
      const batch = this.request("poll");
      events.push(...batch.events);
      more = batch.more;
    }
    return events;
  }

  /**
   * Returns the agents of a kind, or all of them, in id order.
   * @param {string} [kind]
   * @param {Pose[]} [into] An earlier result, whose objects are reused.
   * @returns {Pose[]}
   */
  poses(kind = "", into = []) {
    const view = this.#runtime.exchange(this.#live(), asks.poses, encoder.encode(kind));
    const names = this.#names;
    into.length = view.byteLength / poseSize;
    for (let i = 0, at = 0; i < into.length; i++, at += poseSize) {
      const kindName = names[view.getInt32(at + 4, true)];
      const action = names[view.getInt32(at + 8, true)];
      const stage = names[view.getInt32(at + 12, true)];
      if (kindName === undefined || action === undefined || stage === undefined) {
        this.#learnNames(); // which overwrites the view
        return this.poses(kind, into);
      }
      const pose = (into[i] ??= /** @type {Pose} */ ({}));
      pose.id = view.getUint32(at, true);
      pose.kind = kindName;
      pose.action = action;
      pose.stage = stage;
      pose.x = view.getFloat64(at + 16, true);
      pose.y = view.getFloat64(at + 24, true);
      pose.faceX = view.getFloat32(at + 32, true);
      pose.faceY = view.getFloat32(at + 36, true);
      pose.progress = view.getFloat32(at + 40, true);
      pose.frame = view.getInt32(at + 44, true);
    }
    return into;
  }

  #learnNames() {
    scratch.setUint32(0, this.#names.length, true);
    const texts = this.#runtime.exchange(this.#live(), asks.names, new Uint8Array(scratch.buffer, 0, 4));
    this.#names = this.#names.concat(decoder.decode(texts).split("\0").slice(0, -1));
  }

  /**
   * Returns one field of each agent of a kind, in id order. A bool is 0 or 1, a choice is its place
   * from 0, and an agent is its id or 0.
   * @param {string} kind
   * @param {string} field
   * @returns {Float64Array}
   */
  numbers(kind, field) {
    const view = this.#runtime.exchange(this.#live(), asks.numbers, encoder.encode(`${kind}\0${field}`));
    const numbers = new Float64Array(view.byteLength / 8);
    for (let i = 0; i < numbers.length; i++) numbers[i] = view.getFloat64(8 * i, true);
    return numbers;
  }

  /**
   * Returns a field, or what else a script can read, such as "action" or "x". Agent 0 is the world.
   * @param {number} agent
   * @param {string} field
   * @returns {Value}
   */
  get(agent, field) {
    return this.request("get", { agent, field }).value;
  }

  /**
   * Returns the answer of one of the script's functions or the engine's words, which may only read.
   * @param {string} name
   * @param {...Value} args
   * @returns {Value}
   */
  call(name, ...args) {
    return this.request("call", { function: name, args }).value;
  }

  /**
   * Returns the value of a Lua expression, which may only read.
   * @param {string} expression
   * @returns {Value}
   */
  query(expression) {
    return this.request("query", { expression }).value;
  }

  /**
   * Returns somebody in the society: their attributes, `agent`, `story` and `ties`.
   * @param {number} person What an agent's "person" holds.
   * @returns {Record<string, Value>}
   */
  person(person) {
    return this.request("get_person", { person }).value;
  }

  /**
   * Returns the ties of a layer that an agent believes in.
   * @param {number} agent
   * @param {string} layer
   * @returns {{from: {agent: number}, to: {agent: number}, strength: number}[]}
   */
  beliefs(agent, layer) {
    return this.request("get_beliefs", { agent, layer }).value;
  }

  /**
   * Returns the turning points of the walk that an agent of a kind would take, after its start, or none
   * if there is no way, and the seconds that it takes at a speed of 1.
   * @param {string} kind
   * @param {[number, number]} from
   * @param {[number, number]} to
   * @returns {{points: [number, number][], cost: number}}
   */
  path(kind, from, to) {
    return this.request("find_path", { kind, from, to });
  }

  /**
   * Sends a message now. One that is addressed to a kind goes to all of its agents.
   * @param {Who} to
   * @param {string} message
   * @param {...Value} args
   */
  tell(to, message, ...args) {
    this.request("apply", { to, message, args });
  }

  /**
   * Writes a field. Null gives it its type's first value.
   * @param {Who} agent
   * @param {string} field
   * @param {Value} value
   */
  set(agent, field, value) {
    this.#edit(agent, "set", field, value);
  }

  /**
   * Adds an agent, and returns its id.
   * @param {string} kind
   * @param {Record<string, Value>} [fields]
   * @param {[number, number]} [at] A point on the map. A tile's centre is half a tile in.
   * @returns {number}
   */
  spawn(kind, fields = {}, at) {
    return this.#edit(kind, "spawn", fields, ...(at ?? [])).agent;
  }

  /** @param {Who} agent */
  remove(agent) {
    this.#edit(agent, "remove");
  }

  /**
   * Changes a tile's type. Walkers whose way it cuts find another.
   * @param {number} x
   * @param {number} y
   * @param {string} type
   */
  setTile(x, y, type) {
    this.#edit("world", "tile", x, y, type);
  }

  /**
   * Has an agent stand, and take its course from the host alone. Others sense it as before.
   * @param {Who} agent
   */
  drive(agent) {
    this.#edit(agent, "drive");
  }

  /**
   * Puts an agent at a point, facing the way that it has moved.
   * @param {Who} agent
   * @param {number} x
   * @param {number} y
   */
  place(agent, x, y) {
    this.#edit(agent, "place", x, y);
  }

  /**
   * Drives an agent along a cheapest way to a point, at its own speed.
   * @param {Who} agent
   * @param {number} x
   * @param {number} y
   */
  walk(agent, x, y) {
    this.#edit(agent, "walk", x, y);
  }

  /**
   * Starts an agent on one of its actions. A driven one does it once, and then stands.
   * @param {Who} agent
   * @param {string} action
   * @param {...Value} args
   */
  act(agent, action, ...args) {
    this.#edit(agent, "start", action, ...args);
  }

  /**
   * Starts a driven or suspended agent afresh.
   * @param {Who} agent
   */
  release(agent) {
    this.#edit(agent, "release");
  }

  /** Has a script error suspend only its agent from now on. {@link poll} reports each as a fault. */
  isolate() {
    this.#edit("world", "isolate");
  }

  /**
   * @param {Who} to
   * @param {string} edit
   * @param {...Value} args
   */
  #edit(to, edit, ...args) {
    return this.request("apply", { to, edit, args });
  }
}
