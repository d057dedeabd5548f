// Runs the site's world, and answers the page's requests.
// @ts-expect-error: Go's loader is put here by the export.
import "./wasm_exec.js";

/**
 * The functions of cmd/folk-wasm that a viewer needs.
 * @typedef {object} Engine
 * @property {(paced: boolean) => number} create
 * @property {(handle: number, text: string) => string} request
 * @property {(handle: number) => number} tick
 */

/** @param {string} path */
async function download(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${response.url} gives the status ${response.status}`);
  return response.blob();
}

/** @param {Blob} blob */
async function base64(blob) {
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.addEventListener("load", resolve);
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsDataURL(blob);
  });
  return String(reader.result).split(",").pop();
}

/** @returns {Promise<Engine>} */
async function startEngine() {
  const shared = /** @type {any} */ (globalThis);
  const go = new shared.Go();
  const { instance } = await WebAssembly.instantiate(await (await download("folk.wasm")).arrayBuffer(), go.importObject);
  go.run(instance).then(() => fail("it has run out of memory"), fail);
  return shared.folkwork;
}

/** @param {unknown} cause */
function fail(cause) {
  postMessage(JSON.stringify({ fatal: `The engine has stopped: ${cause instanceof Error ? cause.message : cause}.` }));
}

async function main() {
  const [engine, save] = await Promise.all([startEngine(), download("../world.folk").then(base64)]);
  const world = engine.create(true);
  let timer = 0;

  // A timer within a timer waits 4 ms at least, so a busy world goes on by a message instead.
  const { port1, port2 } = new MessageChannel();
  let hurried = false;
  port1.onmessage = () => {
    hurried = false;
    tick();
  };

  function tick() {
    if (hurried) return;
    clearTimeout(timer);
    const wait = engine.tick(world);
    hurried = wait === 0;
    if (hurried) port2.postMessage(null);
    else timer = setTimeout(tick, wait);
  }

  /** @param {string} request */
  function answer(request) {
    const text = engine.request(world, request);
    if (text === undefined) return; // the engine has exited, which is reported above
    postMessage(text);
    tick();
  }

  addEventListener("message", (event) => answer(event.data));
  answer(JSON.stringify({ op: "load", save }));
}

main().catch(fail);
