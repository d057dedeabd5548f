format: 1
name: The hole
about: Hungry creatures wander a hole, and pursue and attack whatever falls in.
script: hole.lua
params:
  falls: {default: 20, min: 1, about: "the mean seconds between one thing falling in and the next"}
map:
  file: hole.tmx
  types:
    mud: {cost: 3}
    ledge: {cost: 1}
  tiles:
    - {type: mud, class: mud}
    - {type: water, class: pond}
    - {type: wall, class: rock}
    - {type: ledge, layer: Ledges}
  spawn:
    - {kind: creature, class: creature}
    - {kind: swimmer, class: swimmer}
    - {kind: flier, class: flier}
    - {kind: mine, class: mine}
    - {kind: charm, class: charm}
kinds:
  being:
    fields: {name: string, health: 10}
  creature:
    extend: being
    body: {speed: 1.6, sight: 6, sprite: {image: creature.png, frames: 4}}
    start: wander
  swimmer: {extend: creature, body: {moves: water, sight: 3}}
  flier: {extend: creature, body: {moves: air, speed: 2.2}}
  stranger:
    extend: being
    body: {speed: 2, sight: 4}
    start: escape
objects:
  mine: {fields: {power: 12}}
  charm: {}
world:
  fields: {fallen: number, eaten: number, blown_up: number, escaped: number}
  start: rain
until: 5m
measures:
  fallen: world.fallen
  eaten: world.eaten
  blown_up: world.blown_up
  escaped: world.escaped
view:
  speed: 1
  status: {fallen: world.fallen, eaten: world.eaten, escaped: world.escaped}
  kinds:
    being: {bar: me.health / 10}
    creature: green
    swimmer: {colour: teal, shape: fish}
    stranger: {colour: purple, shape: person}
    mine: {colour: red, shape: dot, size: 0.6}
    charm: {colour: yellow, shape: star, size: 0.7}
