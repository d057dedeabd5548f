format: 1
name: Wolves and sheep
about: Sheep eat grass, wolves eat sheep, and the grass grows back.
script: wolfsheep.lua
params:
  size: [small, large]
map:
  size: params.size == "large" and 100 or 25
  layers: {regrowth: 0} # the steps until a tile's grass is ripe
kinds:
  animal: {fields: {energy: number}}
  sheep: {extend: animal}
  wolf: {extend: animal}
lockstep: {phases: [sheep.live, wolf.live, world.grow]}
until: 100
measures:
  sheep: count("sheep")
  wolves: count("wolf")
record:
  herds: {every: 1}
view:
  speed: 3
  layers:
    regrowth: {colours: ["#9cc47c", "#d9cd9c", "#d2b98c"]}
  kinds:
    animal: {shape: animal}
    sheep: {colour: white, size: 0.85}
    wolf: {colour: "#4a4d55"}
