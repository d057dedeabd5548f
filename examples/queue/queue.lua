local server = resources.server

-- The rate climbs to a rush at midday, falls again, and is zero once the door closes.
local quiet, busy = params.arrivals * (1 - params.rush), params.arrivals * (1 + params.rush)
local day = schedule {
  {0, quiet}, {params.closing / 2, busy}, {params.closing, quiet}, {params.closing, 0},
  linear = true,
}

world.open = action {
  prepare = function() return random.arrival(day) end,
  act = function() spawn("customer") end,
}

customer.visit = sequence {
  function(me) return request(me, server) end,
  function(me) return random.exp(params.service) end,
  function(me)
    observe(tallies.in_system, now() - me.born)
    remove(me) -- which frees the server
  end,
}
