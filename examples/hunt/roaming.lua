-- Patrol, and getting information.
local HEAD_UP, HEAD_DOWN = 10, 5 -- tiles that a grazer sees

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
  act = function(me) return me.grazing and random.uniform(6, 14) or nil end,
}

function grazer.look_up(me) me.sight = HEAD_UP end

local tasks = {}

function tasks.search(me) return take_post(me, pace(me), 8) end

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
  function(_, task) return task == "regroup" and 6 or nil end,
  function(me, task)
    if task == "regroup" then disband(me) end -- it has waited long enough
  end,
  next = "thinking",
}
