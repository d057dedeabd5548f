format: 1
name: Evacuation
about: Smoke fills a building. Those who notice it shout, and the doors let one through at a time.
script: main.lua
until: 10m

params:
  map: {type: path, about: "Typical_TopDown_example.ldtk, one of LDtk's samples"}
  people: {default: 40, type: integer, min: 1}
  voice: {default: 6, min: 0, about: "how many tiles a shout carries"}

map:
  file: params.map
  types: {exit: {cost: 1}}
  layers: {smoke: 0}
  spawn:
    - {kind: doorway, class: Door}

senses:
  sound: {through: 0.3, speech: true}

kinds:
  person:
    fields: {state: [unaware, fleeing], dose: 0, speed: 1.2}
    body: {speed: speed}

objects:
  doorway: {resources: {gap: 1}}

lockstep: {every: 1s, phases: [world.burn, person.breathe]}
tallies: [time_out]
stop: count("person") == 0

measures:
  safe: tallies.time_out.count / params.people
  slowest_tenth: quantile(tallies.time_out, 0.9)
  outside_smoke: layers.smoke:get(15, 0) + layers.smoke:get(20, 14)

view:
  layers: {smoke: {colour: grey, range: [0, 1]}}
  kinds: {person: {shape: person, colour_by: state}}
