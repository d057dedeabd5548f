format: 1
name: Schelling
about: People move house until enough of their neighbours are like them.
script: schelling.lua
params:
  size: [small, large]
map:
  size: params.size == "large" and 100 or 40
kinds:
  person: {fields: {group: number, happy: bool}}
lockstep: {phases: [person.look_round]}
until: 20
measures:
  happy: mean("person", "happy")
view:
  speed: 2
  kinds:
    person: {shape: square, colour_by: group, colours: {0: teal, 1: orange}, faint: now() > 0 and not me.happy}
