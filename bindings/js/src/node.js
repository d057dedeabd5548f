import { readFile, readdir, realpath, stat } from "node:fs/promises";
import { join, sep } from "node:path";

/**
 * Reads a scenario's folder, but for hidden files, node_modules and links that lead out of it.
 * @param {string | URL} folder
 * @returns {Promise<import("./engine.js").Files>}
 */
export async function readFolder(folder) {
  const root = await realpath(folder);
  /** @type {[string, Uint8Array][]} */
  const files = [];

  /**
   * @param {string} prefix
   * @param {string[]} above The real paths of the folder to read and of those that hold it.
   */
  async function visit(prefix, above) {
    for (const name of await readdir(above[0])) {
      if (name.startsWith(".") || name === "node_modules") continue;
      const path = await realpath(join(above[0], name)).catch(() => ""); // a link may dangle
      if (!path.startsWith(root + sep) || above.includes(path)) continue;
      const entry = await stat(path);
      if (entry.isDirectory()) await visit(`${prefix}${name}/`, [path, ...above]);
      else if (entry.isFile()) files.push([prefix + name, await readFile(path)]);
    }
  }

  await visit("", [root]);
  return Object.fromEntries(files);
}
