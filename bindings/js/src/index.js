export { Engine, start } from "./engine.js";
export { FolkError } from "./error.js";
export { World, ref } from "./world.js";

/** @typedef {import("./engine.js").Files} Files */
/** @typedef {import("./engine.js").Params} Params */
/** @typedef {import("./error.js").Code} Code */
/** @typedef {import("./error.js").Problem} Problem */
/** @typedef {import("./world.js").EventType} EventType */
/** @typedef {import("./world.js").Pose} Pose */
/** @typedef {import("./world.js").State} State */
/** @typedef {import("./world.js").Value} Value */
/** @typedef {import("./world.js").WorldEvent} WorldEvent */
