format: 1
name: Comfort
about: Reactive agents look for ground that suits them, with no rules to write.
script: comfort.lua
params:
  experiment:
    choices: [single, corners, trios, explorer, explorers]
    about: ten of one kind; three kinds, from two starts; one explorer, or nine
  agent:
    choices: [human, monster, alien, agent04, agent05, agent06, agent07]
    about: the kind, where there is only one
  drive: {default: 0, min: 0, max: 1, about: how much desire counts against discomfort}
  spread: {choices: [westward, crosswise, all_round], about: the way that desire leaves the goals}
  storm_typo: {default: false, about: "makes storms dry, as in the published runs"}
  steps: {default: 40, type: integer, min: 0}
map:
  wrap: true
  types:
    volcano: {attributes: {heat: 100, pressure: 50, wetness: 0}}
    lava: {attributes: {heat: 80, pressure: 30, wetness: 0}}
    heated: {attributes: {heat: 40, pressure: 20, wetness: 20}}
    tornado: {attributes: {heat: 0, pressure: 100, wetness: 40}}
    gust: {attributes: {heat: 0, pressure: 60, wetness: 20}}
    breeze: {attributes: {heat: 0, pressure: 30, wetness: 10}}
    river: {attributes: {heat: 0, pressure: 20, wetness: 100}}
    storm: {attributes: {heat: 20, pressure: 60, wetness: params.storm_typo and 0 or 70}}
    drizzle: {attributes: {heat: 0, pressure: 10, wetness: 40}}
  legend: {v: volcano, l: lava, h: heated, t: tornado, g: gust, b: breeze, r: river, s: storm, d: drizzle}
  text: |
    ddddbbbbgg
    dsdhhhhhgt
    dsdhlllhgt
    dddhlvlhgg
    rrdhlllhrr
    brrhhhhhrh
    bbrrrrrrrh
    gggbdrlllh
    gtgbdrlvlh
    gggbbrlllh
  layers: [heat, pressure, wetness]
kinds:
  creature:
    reactive:
      every: 100ms
      fatal: params.experiment == "single" and 0.8 or 0
      worst: 0.99
      desire: {goals: [[9, 3], [5, 5], [9, 8]], spread: params.spread, share: 0.7}
      drive: params.drive
      explore: {radius: 1}
  human: {extend: creature, reactive: {weights: {heat: 0.007, pressure: 0.002, wetness: 0.001}}}
  monster: {extend: creature, reactive: {weights: {pressure: 0.001, wetness: 0.009}}}
  alien: {extend: creature, reactive: {weights: {heat: 0.0001, pressure: 0.0098, wetness: 0.0001}}}
  plain_alien: {extend: creature, reactive: {weights: {pressure: 0.01}}}
  agent04: {extend: creature, reactive: {weights: {heat: 0.005, pressure: 0.005}}}
  agent05: {extend: creature, reactive: {weights: {pressure: 0.005, wetness: 0.005}}}
  agent06: {extend: creature, reactive: {weights: {heat: 0.005, wetness: 0.005}}}
  agent07: {extend: creature, reactive: {weights: {heat: 0.0033, pressure: 0.0033, wetness: 0.0033}}}
until: params.steps / 10
measures:
  survivors: count("creature")
  comfortable: count("creature", comfortable)
  explored: layers.explored:sum()
record:
  places: {every: 100ms, kind: creature, fields: {kind: me.kind, row: math.floor(me.y), column: math.floor(me.x)}}
view:
  speed: 0.25
  tiles:
    volcano: "#d9694f"
    lava: "#eb9a70"
    heated: "#f5d3ae"
    tornado: "#9a93b5"
    gust: "#c2bdd4"
    breeze: "#e4e2ea"
    river: {pattern: water}
    storm: "#86b3ac"
    drizzle: "#cde3dc"
  layers:
    heat: {colour: red, shown: false}
    pressure: {colour: purple, shown: false}
    wetness: {colour: blue, shown: false}
  kinds:
    creature: {shape: person, size: 0.8, bar: 1 - discomfort(me)}
    monster: {shape: animal, colour: green}
    human: blue
