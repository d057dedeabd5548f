format: 1
name: Walkers
about: People walk shortest ways to random places on any map.
script: walkers.lua
params:
  map: {default: town.txt, type: path, about: "a text map or a Moving AI map"}
  walkers: {default: 20, type: integer, min: 0}
map:
  file: params.map
kinds:
  walker:
    fields: {trips: number}
    body: {speed: 1.4}
    start: stroll
until: 10m
measures:
  arrivals: sum("walker", "trips")
view:
  speed: 2
  kinds:
    walker: {shape: person, colour_by: 'me.stage == "act" and "walking" or "resting"', colours: {walking: blue, resting: orange}}
  inputs:
    - {label: Shout at everyone, key: s, to: walker, message: shout}
    - {label: Shout, click: walker, to: clicked, message: shout}
