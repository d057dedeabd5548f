-- Patrol, and getting information.
local HEAD_UP, HEAD_DOWN = 10, 4 -- tiles that a grazer sees
local SEARCH = 7                 -- seconds, after which searchers compare notes
local WAIT = 6                   -- seconds, for which one waits for the others

hunter.patrol = action {
  act = function(me)
    local x, y = best_place(me, random.uniform(6, 16))
    return walk_safely(me, x, y, pace(me), 3)
  end,
  next = "thinking",
}

-- A grazer makes for its pasture if it has one, and otherwise grazes where it is.
grazer.patrol = action {
  prepare = function(me)
    me.grazing = not me.pasture or distance(me, me.pasture) < 2
    me.sight = me.grazing and HEAD_DOWN or HEAD_UP
    if not me.grazing then return walk_safely(me, me.pasture, pace(me), 0.5) end
    local x, y = random.step(me)
    return walk(me, x, y, pace(me) / 4)
  end,
  act = function(me)
    if me.grazing then return random.uniform(6, 14) end
  end,
  next = function(_, outcome)
    if outcome == "failed" then return "thinking", 1 end
  end,
}

function grazer.look_up(me)
  me.sight = HEAD_UP
  me.threat = survey(me)
end

local tasks = {}

function tasks.search(me)
  me.deadline = now() + SEARCH
  return take_post(me, pace(me), SEARCH)
end

-- A smell has no direction, so the hunter keeps on while it grows and turns when it does not.
function tasks.sniff(me)
  local strength = smell(me, me.appetite)
  local way = me.heading + (strength > me.scent and 0 or random.uniform(0.5, 1.5) * math.pi)
  me.scent = strength
  return walk(me, me.x + 3 * math.cos(way), me.y + 3 * math.sin(way), pace(me))
end

-- Allies who are out of each other's hearing go back to where they parted.
function tasks.regroup(me) return walk_safely(me, me.meeting.x, me.meeting.y, pace(me), 10) end

hunter.getting_information = sequence {
  function(me, task)
    me.task = task
    return tasks[task](me)
  end,
  function(me, task)
    if task == "regroup" then return WAIT end
    if task == "search" and alliance(me) then return me:time_left() end
  end,
  function(me, task)
    if task == "regroup" then disband(me) end -- it has waited long enough
  end,
  next = "thinking",
}
