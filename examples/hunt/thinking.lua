-- Thinking: a hunter calls its friends, and makes a plan for all who come. A grazer goes back to grazing.
local WEAK = 1.4 -- a prey that weighs more than this on a hunter's map is one to take alone
local RANGE = 18 -- tiles, that a search goes out

-- call asks those whom the animal believes to be its friends.
function animal.call(me, goal) propose(me, me.sociable and likely_allies(me, 4) or {}, goal) end

function animal.on.proposal(me, leader, goal)
  local busy = me.action == "hunting" or me.action == "escaping"
  if goal == "hunt" and busy then return end
  if willing(me, leader) then accept(me, leader) else refuse(me, leader) end
end

function animal.on.role(me, name, prey)
  if name == "flee" or name == "scatter" then
    start(me, "escaping")
  elseif name == "search" then
    me.meeting = {x = sender().x, y = sender().y}
    start(me, "getting_information", "search")
  else
    start(me, "hunting", name, prey)
  end
end

-- look_for sends the hunter and its allies to where a prey was last seen.
local function look_for(me, seen)
  for _, member in ipairs {me, unpack(allies(me))} do assign(me, member, "search", nil, seen.x, seen.y) end
end

local function plan_alone(me)
  local prey, remembered = me:in_view()[1], sightings(me, "prey")[1]
  if prey then
    start(me, "hunting", technique(me, prey.kind, {"rush", "creep"}), prey)
  elseif remembered then
    look_for(me, remembered)
  elseif smell(me, me.appetite) > 0 then
    start(me, "getting_information", "sniff")
  else
    start(me, "patrol")
  end
end

local function plan_together(me)
  for _, ally in ipairs(allies(me, true)) do report(ally, me) end
  local weak, prey, remembered = me:in_view(WEAK), me:in_view()[1], sightings(me, "prey")[1]
  if #weak > 1 then
    split_up(me, weak)
  elseif not me:gathered() then
    start(me, "getting_information", "regroup")
  elseif prey then
    surround(me, prey)
  elseif remembered then
    look_for(me, remembered)
  else
    divide_ground(me, RANGE)
  end
end

hunter.thinking = sequence {
  function(_, rest) return (rest or 0) + random.uniform(0.1, 0.3) end,
  function(me)
    local leader = alliance(me)
    if leader and leader ~= me then return end
    me:call("hunt")
    return wait(me, "rallied")
  end,
  function(me)
    if alliance(me) then plan_together(me) else plan_alone(me) end
  end,
}

grazer.thinking = action {act = function(_, rest) return rest or 0.1 end, next = "patrol"}
