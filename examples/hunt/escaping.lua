-- Escaping: an animal warns its friends, and they run together from weak aggressors and scatter from strong ones.
local STRONG = 1.5 -- the weight of all the aggressors on its map, of which an equal has 1

local function raise_alarm(me)
  if is(me, "grazer") then me:look_up() end
  local _, goal = alliance(me)
  if goal ~= "escape" then me:call("escape") end
end

local function lead(me, friends)
  if friends == 0 then return end
  local odds = 0
  for _, seen in ipairs(sightings(me, "aggressor")) do odds = odds + seen.weight end
  if odds > STRONG then scatter(me) else flee_together(me) end
end

-- led says whether it has been given a place to run to, which is still ahead and still looks safe.
local function led(me)
  local name, _, x, y = role(me)
  if name ~= "flee" and name ~= "scatter" then return false end
  local _, danger = influence(me, x, y)
  return danger < me.nerve and distance(me, x, y) > 2
end

local function run_for_it(me)
  if not me:pressed() then
    if led(me) then return take_post(me, pace(me, 1), 0.25) end
    if me.threat < me.nerve / 2 then return jump(me, "safe") end
  end
  return evade(me, pace(me, 1), 0.3)
end

animal.escaping = sequence {
  raise_alarm,
  "bolt",
  {run_for_it, failed = "cower"},
  function(me) jump(me, "bolt") end,
  "cower",
  0.5,
  "safe",
  function(me) leave(me) end,
  next = function() return "thinking", 2 end,
  on = {rallied = lead, role = function() end}, -- it is running already
}
