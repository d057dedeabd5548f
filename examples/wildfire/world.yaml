format: 1
name: Wildfire
about: A cell model burns a forest, and animals run for the meadow beyond the river.
script: wildfire.lua
params:
  deer: {default: 30, type: integer, min: 0, max: 200}
  hares: {default: 30, type: integer, min: 0, max: 200}
  alertness: {default: 4, min: 0, max: 40, about: how many tiles away a deer notices fire}
  pace: {default: 1, min: 0.1, max: 10, about: how fast the fire goes}
map:
  types:
    forest: {cost: 1}
    meadow: {cost: 1}
    ford: {cost: 2}
    fire: {cost: {}}
    ash: {cost: 1.5}
  legend: {".": forest, ",": meadow, "=": ford, "~": water, "#": wall}
  text: |
    .............................~~......,,,
    .............................~~......,,,
    ..............................~~.....,,,
    ..............................==.....,,,
    ...............................==....,,,
    .............#####.............~~....,,,
    .............#####.............~~....,,,
    .............#####............~~.....,,,
    ..............................~~.....,,,
    ..............................~~.....,,,
    .............................~~......,,,
    .............................~~......,,,
    ............................==.......,,,
    ............................~~.......,,,
    ...........................~~........,,,
    ...........................~~........,,,
    ..................#####....~~........,,,
    .................#######....~~.......,,,
    ..................#####.....~~.......,,,
    ............................==.......,,,
    .............................==......,,,
    .............................~~......,,,
    ..............................~~.....,,,
    ..............................~~.....,,,
  layers: {smoke: 0}
cells:
  fire:
    file: fire.ma
    scale: 1 / params.pace
    tiles: {1: fire, 2: ash}
kinds:
  animal: {}
  deer: {extend: animal, body: {speed: 0.9, feel: params.alertness}}
  hare: {extend: animal, reactive: {every: 1, weights: {smoke: 1}}}
world:
  fields: {burning: number, burnt: number}
  start: blow
stop: world.burnt > 0 and world.burning == 0
measures:
  deer: count("deer")
  hares: count("hare")
  burnt: world.burnt
record:
  course: {every: 5, measures: {burning: world.burning, deer: count("deer"), hares: count("hare")}}
view:
  speed: 2
  status: {burning: world.burning, burnt: world.burnt}
  tiles: {forest: trees, meadow: grass, ford: sand, wall: rock}
  layers:
    smoke: {colour: "#55525c", range: [0, 3]}
  kinds:
    animal: {shape: animal}
    deer: {colour: "#b9814a", size: 1.2}
    hare: {colour: white, size: 0.85}
