format: 1
name: Flocking
about: Birds keep together, keep apart and keep pace, on a sky that wraps.
script: flocking.lua
params:
  size: [small, large]
map:
  size: params.size == "large" and 150 or 100
  wrap: true
kinds:
  bird: {fields: {vx: number, vy: number}}
tallies: [neighbours]
lockstep: {phases: [bird.fly]}
until: 100
measures:
  neighbours: tallies.neighbours.mean
view:
  speed: 10
  kinds:
    bird: {shape: bird, size: 2.2, colour_by: "#near(me, 5)", range: [0, 12], colours: ["#5b9bd0", "#8768b8", "#c8503f"]}
