format: 1
name: Epidemic
about: An illness spreads in steps over a network of contacts.
script: epidemic.lua
params:
  chance: {default: 0.25, min: 0, max: 1, about: "that an ill person infects a neighbour"}
  first: {default: "", about: "the id of who falls ill; by default the first person"}
  people: {default: 2000, type: integer, min: 1, about: "without --data contacts=FILE"}
  degree: {default: 8, min: 0, about: "their mean number of contacts"}
kinds:
  person:
    fields: {name: string, state: [well, exposed, ill, recovered]}
networks: [contacts]
lockstep:
  phases:
    - {do: person.spread, where: {state: ill}}
    - {do: person.commit, where: {state: exposed}}
stop: count("person", "state", "ill") == 0
measures:
  infected: count("person") - count("person", "state", "well")
  steps: now()
record:
  curve: {measures: {ill: 'count("person", "state", "ill")'}}
view:
  speed: 1
  kinds:
    person:
      colour_by: state
      colours: {well: "#b9c4c9", exposed: orange, ill: red, recovered: teal}
