format: 1
name: Timers
about: Agents wait an exponential time, over and over, until about 500,000 waits have ended.
script: timers.lua
params:
  size: [small, large]
kinds:
  timer: {start: wait}
until: params.size == "large" and 5 or 250
measures:
  fired: stages() - count("timer")
