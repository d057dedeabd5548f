import { readFile } from "node:fs/promises";
import { start } from "folkwork";
import { readFolder } from "folkwork/node";
import { play } from "./play.js";

const [scenario, file] = process.argv.slice(2);
console.log(play(await start(), await readFolder(scenario), await readFile(file, "utf8")));
