-- Hunting: each hunter steals up to its post, and when all are there, or the prey bolts, they charge.
local REACH = 1  -- tiles, within which a prey is caught, by one hunter as by many
local POUNCE = 3 -- tiles, within which one who blocks a gap leaves it
local STALK = 12 -- seconds, that a hunter has to reach its post
local CHASE = 6  -- seconds, before it gives up

local function end_hunt(me, part, success)
  if part == "rush" or part == "creep" then learn(me, me.game, part, success) end
  disband(me, success)
  start(me, "thinking", 3)
end

local function charge(me)
  if me.task == "stalk" then jump(me, "charge") end
end

local function hear_in_place(me)
  me.awaited = me.awaited - 1
  if me.awaited == 0 then charge(me) end
end

-- target gives the quarry, unless another prey is clearly nearer or the only one in sight.
local function target(me)
  local best, least = me.quarry, alive(me.quarry) and sees(me, me.quarry) and distance(me, me.quarry) - 2 or math.huge
  for _, prey in ipairs(me:in_view()) do
    if sees(me, prey) and distance(me, prey) < least then best, least = prey, distance(me, prey) end
  end
  return alive(best) and best or nil
end

local function approach(me, part, quarry)
  me.task, me.quarry, me.awaited = "stalk", quarry, #allies(me, true) + 1
  if not alive(quarry) then return charge(me) end
  me.game = quarry.kind
  if part == "rush" or part == "chase" and #me:in_view(1.4) > 1 then return charge(me) end
  if part == "creep" then return intercept(me, quarry, pace(me) / 2, STALK / 2) end
  return take_post(me, pace(me, 0.4), STALK)
end

local function dash(me, part)
  local prey = target(me)
  if not prey or now() > me.deadline then return end_hunt(me, part, false) end
  local gap = sees(me, prey) and distance(me, prey) or math.huge
  if gap <= REACH then
    send(world, "caught", prey.kind)
    emit("catch", {hunter = me.id, prey = prey.kind, part = part, allies = #allies(me)})
    remove(prey)
    return end_hunt(me, part, true)
  elseif gap < 2 * REACH then
    return pursue(me, prey, 0.95 * REACH, 0.25, pace(me))
  elseif part == "block" and gap > POUNCE then
    return 0.1
  end
  return intercept(me, prey, pace(me), 0.25)
end

hunter.hunting = sequence {
  {approach, failed = "wait"},
  "wait",
  function(me)
    for _, member in ipairs {me, unpack(allies(me, true))} do send(member, "in_place") end
    return STALK / 2
  end,
  "charge",
  function(me) me.task, me.deadline = "charge", now() + CHASE end,
  "dash",
  {dash, failed = "lost"},
  function(me) jump(me, "dash") end,
  "lost",
  function(me, part) end_hunt(me, part, false) end,
  on = {in_place = hear_in_place, bolted = charge},
}

-- One who is in full chase runs on.
function hunter.on.disbanded(me)
  if me.action ~= "escaping" and (me.action ~= "hunting" or me.task == "stalk") then start(me, "thinking", 3) end
end
