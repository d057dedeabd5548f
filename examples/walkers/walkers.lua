function setup()
  for _ = 1, params.walkers do
    place(spawn("walker"), random.tile("walker"))
  end
end

walker.stroll = action {
  act = function(me)
    local x, y = random.reachable(me)
    if not x then return rest(me) end -- shut in
    return walk(me, x, y)
  end,
  finish = function(me)
    me.trips = me.trips + 1
    return random.exp(1 / 5)
  end,
  recover = 2,
}

-- Outside input: a shout stops a walker in mid-step.
function walker.on.shout(me) interrupt(me) end
