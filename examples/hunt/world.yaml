format: 1
name: Hunt
about: Wolves are slower than all that they hunt, so they must find allies and trap it. A tiger hunts them in turn.
script: hunt.lua
params:
  cooperate: {default: true, about: "whether wolves ask each other for help"}
  beliefs: {choices: [learnt, shuffled], about: "shuffled has each wolf mix up who is who, as it wakes"}
  map: {default: forest.txt, type: path, about: "one that draws no animals is stocked at random, by the counts below"}
  packs: {default: 2, type: integer, min: 0, max: 20}
  herds: {default: 5, type: integer, min: 0, max: 50, about: "of deer"}
  warrens: {default: 1, type: integer, min: 0, max: 50, about: "of hares"}
  tigers: {default: 1, type: integer, min: 0, max: 20}
  wolf_speed: {default: 4, min: 0.1, max: 20, about: "at the top; a hare makes 5.5 and a deer 6"}
until: 100s

map:
  file: params.map
  legend:
    ".": floor
    "#": wall
    "*": {spawn: pasture}
    T: {spawn: tiger}
    W: {spawn: wolf}
    d: {spawn: deer}
    h: {spawn: hare}
senses:
  smell: {fade: 1.3, range: 14}
  sound: {through: 0.7, speech: true}

# The script has rules for grazers and for hunters. Their kinds differ only in these numbers, and in their tactics.
kinds:
  animal:
    fields:
      speed: number
      sight: number
      strength: 1
      nerve: {default: 0.4, about: "the threat that it bears without running"}
      sociable: true
      threat: number
  grazer:
    extend: animal
    fields: {sight: 4, pasture: pasture, grazing: bool}
    body: {speed: speed, sight: sight, look: 0.25, noise: 1.8, odour: 1, scent: game, paths: mesh}
  hunter:
    extend: animal
    fields:
      appetite: {type: string, about: "the scent that it follows"}
      scent: {type: number, about: "how strong that was at the last sniff"}
      breather: {default: 8, about: "the seconds for which it rests after a hunt"}
      task: [search, sniff, regroup, stalk, creep, charge]
      meeting: {type: any, about: "the x and y at which its allies expect it, if it has had any"}
      quarry: animal
      game: {type: string, about: "the quarry's kind"}
      awaited: {type: number, about: "hunters who have yet to reach their posts"}
      deadline: number
    body: {speed: speed, sight: sight, noise: 1.2, odour: 1, scent: musk, paths: mesh}
  deer: {extend: grazer, fields: {speed: 6}}
  hare: {extend: grazer, fields: {speed: 5.5, strength: 0.25}}
  wolf:
    extend: hunter
    fields: {speed: params.wolf_speed, sight: 11, nerve: 0.9, appetite: {default: game}, sociable: params.cooperate}
  tiger: {extend: hunter, fields: {speed: 5.5, sight: 8, strength: 3, breather: 25, appetite: {default: musk}}}
objects:
  pasture: {}

tactics:
  kinds:
    deer: &wary
      strength: strength
      allies: friendship
      call: 8
      patience: 100ms
      memory: 5s
      reach: 12
      horizon: 10
      sprint: 30s
      weights: {unseen: 0}
    hare: {<<: *wary, sprint: 15s}
    wolf:
      prey: grazer
      allies: friendship
      call: 20
      patience: 100ms
      memory: 25s
      reach: 16
      berth: 7.5
      sprint: 20s
      rest: 20s
      weights: {prey: 2}
    tiger: {prey: wolf, strength: strength, sprint: 4s, weights: {prey: 2}}

networks: [kin]   # the truth, which only the measures and the viewer read
beliefs:
  kinds: animal
  subjects: animal
  scan: 1s
  within: 3
  attitude: manner
  rules:
    layers: {friendship: {limit: 5}}
    interactions: [{type: nestling, attitude: {min: 1}, min_scans: 7}]
    updates: {nestling: {friendship: 1}}

world:
  fields: {caught: map of number}

measures:
  catches: caught("deer") + caught("hare")
  any_catch: caught("deer") + caught("hare") > 0
  deer_caught: caught("deer")
  wolves_lost: caught("wolf")
  belief_quality: count("wolf") > 0 and score_beliefs(all("wolf"), "friendship", networks.kin, "wolf").quality or nil

view:
  speed: 1
  status: {deer caught: caught("deer"), hares caught: caught("hare"), wolves lost: caught("wolf")}
  tiles: {floor: grass, wall: rock}
  kinds:
    pasture: {colour: "#7fae5a", shape: diamond, size: 0.6}
    animal: {shape: animal, label: doing(me), bar: (vigour(me)), faint: not me.action}
    deer: {colour: "#b9814a"}
    hare: {colour: "#e6dcc6", size: 0.7}
    wolf: {colour: "#4a4d55"}
    tiger: {colour: "#e8792a", size: 1.4}
  truth:
    friendship: linked(networks.kin, a, b)
  tables:
    wolves:
      rows: all("wolf")
      columns: {wolf: row.id, state: row.action or "asleep", role: role(row) or "", allies: "#allies(row)"}
