// The page's way to a world that runs in a worker, with no server.

/** @returns {Promise<import("../../server/page/transport.js").Connection>} */
export async function connect() {
  const worker = new Worker(new URL("engine/worker.js", import.meta.url), { type: "module" });
  /** @type {{resolve: (result: any) => void, reject: (error: Error) => void}[]} The worker answers in order. */
  const waiting = [];
  /** @type {Error | undefined} */
  let closed;

  /** @param {string} message */
  function close(message) {
    closed = Object.assign(new Error(message), { code: "closed" });
    worker.terminate();
    for (const asker of waiting.splice(0)) asker.reject(closed);
  }

  worker.addEventListener("error", (event) => close(event.message || "The engine cannot be started."));
  worker.addEventListener("message", (event) => {
    const { result, error, fatal } = JSON.parse(event.data);
    if (fatal) close(fatal);
    else if (error) waiting.shift()?.reject(Object.assign(new Error(error.message), error));
    else waiting.shift()?.resolve(result);
  });

  await new Promise((resolve, reject) => waiting.push({ resolve, reject })); // its first answer is to loading the world
  return {
    request: (op, args) => new Promise((resolve, reject) => {
      if (closed) throw closed;
      worker.postMessage(JSON.stringify({ ...args, op }));
      waiting.push({ resolve, reject });
    }),
  };
}
