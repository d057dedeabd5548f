import assert from "node:assert/strict";
import { mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ref, start } from "folkwork";
import { readFolder } from "folkwork/node";
import { running, yard } from "./scenarios.js";

const engine = await start();

test("fields, messages and calls", () => {
  const world = engine.open(yard, { seed: 2 ** 53 - 1, params: { price: 5 } });
  const first = world.get(0, "first").agent;
  const second = world.spawn("hen", { eggs: 7, friend: ref(first) });
  world.advance(25);
  world.tell("hen", "feed", 0.5);
  world.set("first", "eggs", 4);
  assert.deepEqual(world.numbers("hen", "eggs"), Float64Array.of(4, 9.5));
  assert.deepEqual(world.get(second, "friend"), ref(first));
  assert.equal(world.get(first, "name"), "Zoë 🐔");
  assert.equal(world.call("cost", ref(first), 3), 60);
  world.remove(second);
  assert.deepEqual(world.measures(), { eggs: 4 });
  assert.equal(world.query("count('hen')"), 1);
  assert.equal(world.state().seed, 2 ** 53 - 1);
  assert.equal(world.run("1m").time, 60);
  assert.equal(world.inputLog().match(/"spawn"|"feed"|"set"|"remove"/g).length, 4);
});

test("a driven agent walks round a wall that the host has built", () => {
  const world = engine.open(yard);
  const hen = world.spawn("hen", {}, [0.5, 0.5]);
  assert.deepEqual(world.path("hen", [0.5, 0.5], [8.5, 0.5]), { points: [[8.5, 0.5]], cost: 8 });
  for (let y = 0; y < 4; y++) world.setTile(4, y, "wall");
  const { points, cost } = world.path("hen", [0.5, 0.5], [8.5, 0.5]);
  assert.ok(points.some(([, y]) => y >= 4));
  world.drive(hen);
  world.walk(hen, 8.5, 0.5);
  world.advance(cost / 2 - 0.01);
  assert.ok(Math.abs(Math.hypot(world.get(hen, "x") - 8.5, world.get(hen, "y") - 0.5) - 0.02) < 1e-4);
  world.advance(30);
  assert.deepEqual([world.poses()[1].x, world.get(hen, "eggs")], [8.5, 0]);
  world.place(hen, 6.5, 0.5);
  world.listen("emit");
  world.act(hen, "cluck", "hello");
  world.advance(5);
  assert.deepEqual(world.poll().map((e) => [e.type, e.name, e.args]), [["emit", "cluck", ["hello"]]]);
  world.release(hen);
  world.advance(2.5);
  assert.deepEqual(world.poses("hen")[1], {
    id: hen, kind: "hen", action: "lay", stage: "act", x: 6.5, y: 0.5, faceX: -1, faceY: 0, progress: 0.25, frame: 0,
  });
});

test("bulk reads of a crowd agree with the protocol's JSON", () => {
  const world = engine.open(yard);
  const poses = world.poses();
  const [reused] = poses;
  world.listen("spawn");
  for (let i = 0; i < 2500; i++) world.spawn("hen", { eggs: i }, [(i % 89) / 10, (i % 47) / 10]);
  world.advance(1);
  assert.equal(world.poses("hen", poses)[0], reused);
  const spelled = world.request("poses").poses.map(({ face_x, face_y, x, y, progress, ...rest }) => ({
    ...rest, x: x ?? NaN, y: y ?? NaN, faceX: Math.fround(face_x), faceY: Math.fround(face_y), progress: Math.fround(progress),
  }));
  assert.deepEqual(poses, spelled);
  assert.deepEqual(world.poll().map((e) => e.agent), poses.slice(1).map((pose) => pose.id));
  assert.deepEqual(world.poll(), []);
});

test("people and their beliefs", () => {
  const world = engine.open("village", { params: { people: 40 } });
  world.advance(2 * 86400);
  const ids = world.poses("villager").map((pose) => pose.id);
  assert.equal(world.person(world.get(ids[0], "person")).given_name, world.get(ids[0], "given_name"));
  const ties = ids.flatMap((id) => world.beliefs(id, "friendship"));
  assert.ok(ties.length > 0 && ties.every((tie) => ids.includes(tie.to.agent) && typeof tie.strength === "number"));
});

test("a save loads into an edited scenario", () => {
  const world = engine.open(yard);
  world.advance(35);
  const edit = (from, to) => ({ ...yard, "world.yaml": yard["world.yaml"].replace(from, to) });
  const richer = engine.load(world.save(), { scenario: edit("eggs: number", "eggs: number, age: 2"), params: { price: 10 } });
  assert.deepEqual([richer.query("world.first.age"), richer.query("cost(world.first, 1)")], [2, 30]);
  assert.match(richer.changes.join(), /age/);
  const poorer = edit(", friend: hen", "");
  assert.throws(() => engine.load(world.save(), { scenario: poorer }), { code: "bad_save", message: /friend/ });
  assert.equal(engine.load(world.save(), { scenario: poorer, allowLoss: true }).state().time, 35);
});

test("an isolated error suspends only its agent", () => {
  const world = engine.open(yard);
  const other = world.spawn("hen");
  world.isolate();
  world.tell(other, "trip");
  world.advance(25);
  assert.deepEqual(world.numbers("hen", "eggs"), Float64Array.of(2, 0));
  const [fault] = world.poll();
  assert.deepEqual([fault.type, fault.agent], ["fault", other]);
  assert.match(fault.text, /yard.lua:6.*a typo/);
});

test("no fault harms the engine or another world", () => {
  const bystander = engine.open(yard);
  const twin = engine.open(yard);
  const survives = (fault, error) => {
    assert.throws(fault, { name: "FolkError", ...error });
    bystander.advance(1);
  };

  const tall = " + n".repeat(1900);
  for (const lua of [
    "error('a typo')",
    "local function f(n) return 1 + f(n + 1) end f(1)",
    `local function f(n) return f(n + 1)${tall} end f(1)`,
    "local function f() local _, e = pcall(f) error(e, 0) end f()",
    "local function f(s) return (s:gsub('.', f)) end f('a')",
    "local function f() table.sort({1, 2, 3}, f) end f()",
    "return setmetatable({}, {__index = function(t, k) return t[k + 1] end})[1]",
    "return ('a'):rep(1e5):match(('a?'):rep(1e5))",
  ]) {
    const world = engine.open(running(lua));
    survives(() => (world.tell("world", "go"), world.advance(1)), { code: "run_failed" });
  }

  survives(() => engine.open(running("if")), { code: "bad_scenario", message: /^main.lua:1:/ });
  survives(() => engine.open({ "world.yaml": `kinds: ${"[".repeat(9000)}` }), { code: "bad_scenario" });
  survives(() => engine.open("vilage"), { code: "invalid", message: /village/ });
  const save = twin.save();
  for (const damaged of [new Uint8Array(), save.subarray(0, save.length - 9), save.with(save.length >> 1, ~save[save.length >> 1])]) {
    survives(() => engine.load(damaged), { code: "bad_save" });
  }
  survives(() => engine.load("text"), { code: "bad_request" });

  const freed = engine.open(yard);
  freed.free();
  freed.free();
  engine.open(yard);
  for (const use of [() => freed.advance(1), () => freed.poses(), () => freed.digest()]) survives(use, { code: "no_world" });

  for (const seconds of [-1, NaN]) survives(() => bystander.advance(seconds), { code: "invalid" });
  for (const value of [NaN, 1n, new Map(), () => 1]) survives(() => bystander.set("first", "eggs", value), { code: "bad_request" });
  survives(() => bystander.poses("hens"), { code: "invalid", message: /hen/ });
  survives(() => bystander.get(99, "eggs"), { code: "invalid" });

  twin.advance(bystander.state().time);
  assert.equal(bystander.digest(), twin.digest());
});

test("an error lists the faults in the files", () => {
  assert.throws(() => engine.open({ "world.yaml": "format: 1\nknids: {}\n" }), ({ problems: [{ file, line, text }] }) => {
    assert.deepEqual([file, line, text], ["world.yaml", 2, "knids: {}"]);
    return true;
  });
});

test("ten thousand loads and frees leak nothing", async () => {
  const fresh = await start();
  const save = fresh.open(running("")).save();
  const churn = (times) => {
    for (let i = 0; i < times; i++) fresh.load(save).free();
    globalThis.gc();
    return [fresh.memory, process.memoryUsage().heapUsed];
  };
  const before = churn(1000);
  const after = churn(9000);
  // A world that is not freed takes over 100 KB, and the engine's memory grows in steps of megabytes.
  assert.ok(after[0] - before[0] <= 8e6 && after[1] - before[1] <= 2e6, `${before} bytes became ${after}`);
});

test("a folder is read without what is hidden or outside it", async (t) => {
  const top = await mkdtemp(join(tmpdir(), "folkwork"));
  t.after(() => rm(top, { recursive: true }));
  const folder = join(top, "yard");
  await mkdir(join(folder, "lib"), { recursive: true });
  for (const name of ["yard/world.yaml", "yard/lib/a.lua", "yard/.hidden", "yard-outside"]) await writeFile(join(top, name), name);
  for (const [name, target] of Object.entries({ in: "lib/a.lua", out: "../yard-outside", "lib/loop": ".", dangling: "none" })) {
    await symlink(target, join(folder, name));
  }
  assert.deepEqual(Object.keys(await readFolder(folder)).sort(), ["in", "lib/a.lua", "world.yaml"]);
});
