import { ref, start } from "folkwork";

const engine = await start();
const world = engine.open("village", { seed: 1, params: { people: 60 } });
for (let frame = 0; frame < 60; frame++) world.advance(120);

const [first] = world.poses("villager");
console.log(`${world.get(first.id, "name")} is at ${first.x.toFixed(1)}, ${first.y.toFixed(1)}`);
console.log(world.call("answer", ref(first.id)));

const resumed = engine.load(world.save());
world.free();
console.log("digest", resumed.digest());
