local doctors = resources.doctors

world.admit = action {act = function()
  if now() > 0 then spawn("patient", {urgent = random.chance(params.urgent)}) end
  return random.exp(params.arrivals)
end}

patient.visit = sequence {
  function(me)
    local patience = params.patience > 0 and random.exp(1 / params.patience)
    return request(me, doctors, patience, me.urgent and 1 or 2)
  end,
  function(me)
    if outcome(me) == "timeout" then return remove(me) end
    return random.exp(params.service)
  end,
  function(me)
    observe(me.urgent and tallies.urgent_stay or tallies.other_stay, now() - me.born)
    remove(me)
  end,
}

function world.on.shift(me, off)
  doctors.capacity = math.max(0, params.servers - off)
  after(hours(12), me, "shift", params.night - off)
end

function setup()
  if params.night > 0 then send(world, "shift", 0) end
end

function share_who_gave_up() return doctors.gave_up / math.max(1, doctors.gave_up + doctors.served) end
