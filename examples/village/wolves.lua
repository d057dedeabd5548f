-- Flocks, and the packs that come out of the woods for them on some evenings.
local parish = require "parish"
local FLOCK = 16
local wolves = {}

local function lamb(pasture) place(spawn("sheep", {pasture = pasture}), random.spot(pasture)) end

function wolves.stock()
  for _, pasture in ipairs(all("pasture")) do
    for _ = 1, FLOCK do lamb(pasture) end
  end
  for _, den in ipairs(all("woods")) do
    for _ = 1, params.wolves do
      local w = spawn("wolf", {den = den})
      place(w, random.spot(den))
      table.insert(den.pack, w)
    end
  end
end

function wolves.dawn()
  local stream = random.stream("wolves")
  for _, den in ipairs(all("woods")) do
    if stream.chance(0.3) and den.pack[1] then after(time_until(stream.uniform(15, 23)), den.pack[1], "hunger") end
  end
end

function pasture.on.lambing(me) lamb(me) end

sheep.graze = action {
  prepare = function(me) return walk(me, random.spot(me.pasture)) end,
  act = function() return minutes(random.uniform(30, 150)) end,
}

sheep.bolt = sequence {
  function(me, hunter) return flee(me, hunter, 7, 0.17) end,
  function(me)
    local hunter = nearest(me, 5, "wolf")
    if hunter then start(me, "bolt", hunter) else return minutes(2) end
  end,
  next = "graze",
}

function sheep.on.startle(me, hunter)
  if me.action == "bolt" then return end
  me.danger = hunter
  say(me, "Baa!", 12, 30)
  start(me, "bolt", hunter)
end

-- A wolf in the open frightens the sheep, and whoever sees it.
local function show(me)
  for _, other in ipairs(near(me, 10)) do
    if is(other, "sheep") and distance(me, other) < 4 then send(other, "startle", me)
    elseif is(other, "villager") and not other.asleep and sees(other, me) then send(other, "alarm", me) end
  end
end

function wolf.on.hunger(me)
  local flock = nearest(me, "sheep")
  if flock and not me.quarry then start(me, "lead", flock) end
end

function wolf.on.proposal(me, leader, _, quarry)
  if me.quarry or not accept(me, leader) then return end
  me.quarry = quarry
  start(me, "approach", quarry)
end

wolf.approach = action {act = function(me, quarry) return pursue(me, quarry, 8, hours(1)) end, next = false}

local function end_hunt(me, caught, text, ...)
  if not me.quarry then return end
  if me.den == all("woods")[1] then parish.chronicle(text, ...) else parish.note("wolves", text, ...) end
  emit("hunt", {caught = caught})
  disband(me, caught)
  for _, w in ipairs(me.den.pack) do
    w.quarry = nil
    start(w, "slink")
  end
end

wolf.lead = sequence {
  function(me, quarry)
    me.quarry = quarry
    propose(me, all(me.den.pack, function(w) return w ~= me end), "hunt", quarry)
    return pursue(me, quarry, 8, hours(1))
  end,
  minutes(2), -- for the stragglers
  function(me, quarry)
    if alive(quarry) and notice(me, quarry) then surround(me, quarry) end
  end,
  next = function(me) return "close_in", me.quarry end,
}

function wolf.on.role(me, _, quarry) start(me, "close_in", quarry) end

-- Each takes up its post round the quarry, and then they all rush it.
wolf.close_in = sequence {
  {function(me)
    me.gives_up = now() + minutes(12)
    after(minutes(3), me, "signal")
    return take_post(me, nil, minutes(3))
  end, failed = "crouch"},
  "crouch",
  function(me) return wait(me, "signal", minutes(3)) end,
  "rush",
  {function(me)
    local prey = nearest(me, 12, "sheep")
    if not prey or now() > me.gives_up then
      return end_hunt(me, false, "Wolves harry the flock on %s, and go home hungry.", nearest(me, "pasture").name)
    end
    me.quarry = prey
    show(me)
    return pursue(me, prey, 0.8, 20)
  end, timeout = "rush", failed = "pant"},
  function(me)
    local prey = me.quarry
    if not alive(prey) or not random.chance(0.1 * count_near(prey, 2.5, "wolf")) then return end
    world.sheep_lost = world.sheep_lost + 1
    after(days(10), prey.pasture, "lambing")
    end_hunt(me, true, "Wolves %s on %s, and carry it off.", random.choice(data.phrases.kills), prey.pasture.name)
    remove(prey)
  end,
  "pant",
  10,
  function(me) jump(me, "rush") end,
}

function wolf.on.routed(me)
  end_hunt(me, false, "%s drives the wolves from %s.", parish.styled(sender()), nearest(me, "pasture").name)
end

wolf.slink = action {act = function(me) return walk(me, random.spot(me.den)) end, next = false}

return wolves
