// The page's only way to its world. A build with no server replaces this file.

/**
 * @typedef {object} Connection
 * @property {(op: string, args?: object) => Promise<any>} request Asks the protocol for something. A refusal
 *   rejects with an Error that has the protocol's `code` and `problems`; a lost connection has the code "closed".
 */

/** @returns {Promise<Connection>} */
export function connect() {
  const url = new URL(`socket${location.search}`, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const socket = new WebSocket(url);
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  const closed = () => Object.assign(new Error("The connection is closed."), { code: "closed" });
  let lastID = 0;

  /** @type {Connection["request"]} */
  const request = (op, args) => new Promise((resolve, reject) => {
    if (socket.readyState !== WebSocket.OPEN) {
      reject(closed());
      return;
    }
    waiting.set(++lastID, { resolve, reject });
    socket.send(JSON.stringify({ ...args, id: lastID, op }));
  });

  socket.addEventListener("message", (event) => {
    const { id, result, error } = JSON.parse(event.data);
    const asker = waiting.get(id);
    waiting.delete(id);
    if (error) asker?.reject(Object.assign(new Error(error.message), error));
    else asker?.resolve(result);
  });

  return new Promise((resolve, reject) => {
    socket.addEventListener("open", () => resolve({ request }));
    socket.addEventListener("close", () => {
      reject(closed());
      for (const asker of waiting.values()) asker.reject(closed());
      waiting.clear();
    });
  });
}
