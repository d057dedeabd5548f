# This file says what exists, and main.lua says what it does.
format: 1
name: My world
script: main.lua

# Change one for a run with --set, as in --set foragers=10.
params:
  foragers: {default: 3, type: integer, min: 0}
  luck: {default: 0.4, min: 0, max: 1, about: "the chance that a search finds berries"}

kinds:
  forager:
    fields: {found: number}
    start: forage

world:
  fields: {berries: number}

until: 1h

# These are read when the run ends. 'folk estimate' averages them over many runs.
measures:
  berries: world.berries
  best: most("forager", "found")
