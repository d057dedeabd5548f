format: 1
name: Queue
about: One server, customers who arrive at a varying rate, and a closing time.
script: queue.lua
params:
  arrivals: {default: 0.5, min: 0, about: "customers a second, on average over the day"}
  rush: {default: 0.8, min: 0, max: 1, about: "how far the rate swings; 0 keeps it constant"}
  service: {default: 1, min: 0.000001, about: "customers served a second"}
  closing: {default: 3600, min: 0, about: "when the door closes, in seconds"}
kinds:
  customer:
    start: visit
world:
  start: open
resources:
  server: 1
tallies: [in_system]
measures:
  served: tallies.in_system.count
  time_in_system: tallies.in_system.mean
  mean_wait: resources.server.mean_wait
  mean_waiting: resources.server.mean_waiting
  utilisation: resources.server.utilisation
  overtime: math.max(0, now() - params.closing)
view:
  speed: 4
  status: {waiting: resources.server.waiting, served: tallies.in_system.count}
  kinds:
    customer:
      colour_by: holds(me, resources.server) and "being served" or "waiting"
      colours: {being served: green, waiting: yellow}
      poses: {visit: stand}
