-- Thinking: a hunter calls its friends, and makes a plan for all who come. A grazer goes back to grazing.
local WEAK = 2.8 -- on a hunter's map, where an equal weighs 2, a prey that weighs more is not worth a whole pack
local RANGE = 20 -- tiles, that a search goes out

-- call asks those whom the animal believes to be its friends.
function animal.call(me, goal) propose(me, me.sociable and likely_allies(me, 4) or {}, goal) end

-- signal tells the hunter itself, and its allies in earshot.
function hunter.signal(me, message)
  for _, member in ipairs {me, unpack(allies(me, true))} do send(member, message) end
end

function hunter.time_left(me) return math.max(0, me.deadline - now()) end

function animal.on.proposal(me, leader, goal)
  local busy = me.action == "hunting" or me.action == "escaping"
  if goal == "hunt" and busy then return end -- silence, unlike a refusal, is not held against it
  if willing(me, leader) then accept(me, leader) else refuse(me, leader) end
end

function animal.on.role(me, name, prey)
  if name == "flee" or name == "scatter" then return start(me, "escaping") end
  me.meeting = alliance(me) and {x = sender().x, y = sender().y}
  if name == "search" then start(me, "getting_information", "search") else me:hunt(name, prey) end
end

-- look_for sends the hunter and its allies to where a prey was last seen.
local function look_for(me, seen)
  for _, member in ipairs {me, unpack(allies(me))} do assign(me, member, "search", nil, seen.x, seen.y) end
end

local function plan_alone(me)
  leave(me) -- any role that it has given itself
  me.meeting = nil
  local prey, remembered = me:in_view()[1], sightings(me, "prey")[1]
  if prey then
    me:hunt(technique(me, prey.kind, {"rush", "creep"}), prey)
  elseif remembered then
    look_for(me, remembered)
  elseif smell(me, me.appetite) > 0 then
    start(me, "getting_information", "sniff")
  else
    start(me, "patrol")
  end
end

local function plan_together(me)
  me.meeting = me.meeting or {x = me.x, y = me.y}
  for _, ally in ipairs(allies(me, true)) do report(ally, me) end
  local weak, prey, remembered = me:in_view(WEAK), me:in_view()[1], sightings(me, "prey")[1]
  if #weak > 1 then
    split_up(me, weak)
    me:signal("charge")
  elseif not me:gathered() then
    start(me, "getting_information", "regroup")
  elseif prey and me:hears_running(prey) then
    start(me, "thinking") -- one that is running cannot be surrounded
  elseif prey then
    surround(me, prey)
  elseif remembered then
    look_for(me, remembered)
  else
    divide_ground(me, RANGE)
  end
end

-- After a hunt or a flight it rests, on its way back to where it last had its allies about it.
hunter.thinking = sequence {
  {function(me, rest)
    me.deadline = now() + (rest or 0) + random.uniform(0.1, 0.3)
    if rest and me.meeting then return walk_safely(me, me.meeting.x, me.meeting.y, pace(me, 0), rest) end
  end, failed = "ponder"},
  "ponder",
  function(me) return me:time_left() end,
  function(me)
    local leader = alliance(me)
    if leader and leader ~= me then return end
    me:call("hunt")
    return wait(me, "rallied", 0.5)
  end,
  function(me)
    if alliance(me) then plan_together(me) else plan_alone(me) end
  end,
}

grazer.thinking = action {act = function(_, rest) return rest or 0.1 end, next = "patrol"}
