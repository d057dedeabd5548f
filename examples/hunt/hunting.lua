-- Hunting: each hunter steals up to its post. When all are there they close in, and when the prey bolts they charge.
local REACH = 1  -- tiles, within which a prey is caught, by one hunter as by many
local POUNCE = 3 -- tiles, within which one who blocks a gap leaves it
local STALK = 12 -- seconds, that a hunter has to reach its post
local CREEP = 6  -- seconds, to close in
local CHASE = 5  -- seconds, before it gives up

-- A part is a role in an alliance (chase, block or flank), or a lone hunter's technique (rush or creep).
function hunter.hunt(me, part, quarry)
  me.task, me.quarry, me.game = "stalk", quarry, quarry.kind
  me.awaited, me.deadline = #allies(me, true) + 1, now() + STALK
  start(me, "hunting", part)
end

local function end_hunt(me, part, success)
  if part == "rush" or part == "creep" then learn(me, me.game, part, success) end
  disband(me, success)
  start(me, "thinking", me.breather)
end

local function charge(me)
  if me.task == "stalk" or me.task == "creep" then jump(me, "charge") end
end

local function hear_in_place(me)
  me.awaited = me.awaited - 1
  if me.awaited == 0 and me.task == "stalk" then jump(me, "close_in") end
end

local function gap_to(me, prey) return alive(prey) and sees(me, prey) and distance(me, prey) or math.huge end

local function approach(me, part)
  if part == "rush" then return charge(me) end
  if part == "creep" then return jump(me, "close_in") end
  return take_post(me, pace(me, 0.5), STALK)
end

-- The nearer a hunter is, the more slowly and quietly it goes, so a ring of them tightens evenly.
local function creep(me, part)
  if me:time_left() == 0 or not alive(me.quarry) or me:hears_running(me.quarry) then
    me:signal("charge")
    return jump(me, "charge")
  end
  if part == "block" then return 0.1 end
  local speed = math.max(0.6, gap_to(me, me.quarry) - 4.5)
  return intercept(me, me.quarry, math.min(speed, pace(me, 0.5)), 0.1)
end

-- target gives the quarry, unless another prey is clearly nearer or the only one in sight.
local function target(me)
  local best, least = me.quarry, gap_to(me, me.quarry) - 2
  for _, prey in ipairs(me:in_view()) do
    local gap = gap_to(me, prey)
    if gap < least then best, least = prey, gap end
  end
  return best, gap_to(me, best)
end

local function dash(me, part)
  local prey, gap = target(me)
  if not alive(prey) or me:time_left() == 0 then return end_hunt(me, part, false) end
  if gap <= REACH then
    send(world, "caught", prey.kind)
    emit("catch", {hunter = me.id, prey = prey.kind, part = part, allies = #allies(me)})
    remove(prey)
    return end_hunt(me, part, true)
  elseif part == "block" and gap > POUNCE then
    return 0.1
  end
  return intercept(me, prey, pace(me), math.min(gap / 25, 0.3)) -- the nearer, the sooner it aims again
end

hunter.hunting = sequence {
  {approach, failed = "wait"},
  "wait",
  function(me)
    me:signal("in_place")
    return me:time_left()
  end,
  "close_in",
  function(me) me.task, me.deadline = "creep", now() + CREEP end,
  "creep",
  {creep, failed = "charge"},
  function(me) jump(me, "creep") end,
  "charge",
  function(me) me.task, me.deadline = "charge", now() + CHASE end,
  "dash",
  {dash, failed = "lost"},
  function(me) jump(me, "dash") end,
  "lost",
  function(me, part) end_hunt(me, part, false) end,
  on = {in_place = hear_in_place, charge = charge},
}

-- One who is in full chase runs on.
function hunter.on.disbanded(me)
  local chasing = me.action == "hunting" and me.task == "charge" and alive(me.quarry)
  if not chasing and me.action ~= "escaping" then start(me, "thinking", me.breather) end
end
