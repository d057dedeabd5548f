/** Follows a play in Node or a browser, and returns the digest. */
export function play(engine, scenario, text) {
  let world = engine.open(scenario);
  for (const line of text.trim().split("\n")) {
    const [move, first, second, ...rest] = line.split(" ");
    if (move === "advance") {
      for (let i = 0; i < Number(first); i++) world.advance(Number(second));
    } else if (move === "message") {
      world.tell(first, second, ...JSON.parse(rest.join(" ")));
    } else if (move === "edit") {
      world.request("apply", { to: first, edit: second, args: JSON.parse(rest.join(" ")) });
    } else {
      const save = world.save();
      world.free();
      world = engine.load(save);
    }
  }
  return world.digest();
}
