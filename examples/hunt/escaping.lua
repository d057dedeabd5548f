-- Escaping: an animal warns its friends, and they run together from weak aggressors and scatter from strong ones.
local STRONG = 1.5 -- the weight of all the aggressors on its map, of which an equal has 1
local PRESSED = 4  -- tiles, within which an aggressor makes it forget the plan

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

local function bolt(me)
  local name, _, x, y = role(me)
  local aggressor = sightings(me, "aggressor")[1]
  local pressed = aggressor and distance(me, aggressor.x, aggressor.y) < PRESSED
  if (name == "flee" or name == "scatter") and not pressed and distance(me, x, y) > 2 then
    return take_post(me, pace(me, 1), 0.25)
  end
  if name then assign(me, me, "dodge") end
  if me.threat < me.nerve / 2 then return jump(me, "safe") end
  return evade(me, pace(me, 1), 0.3)
end

animal.escaping = sequence {
  raise_alarm,
  "bolt",
  {bolt, failed = "cower"},
  function(me) jump(me, "bolt") end,
  "cower",
  0.5,
  "safe",
  function(me) leave(me) end,
  next = function() return "thinking", 2 end,
  on = {rallied = lead, role = function() end},
}
