-- A creature has two sensors and three states. What a sensor finds is handed to the next state.
local function nearest_prey(me)
  local _, prey = least(visible(me, "stranger"), function(other) return distance(me, other) end)
  return prey
end

function creature.sees_prey(me)
  local prey = nearest_prey(me)
  return prey and reachable(me, prey) and prey
end

function creature.can_reach(me)
  local prey = nearest_prey(me)
  return prey and distance(me, prey) <= 1.5 and prey
end

creature.wander = action {
  prepare = function(me) return think(me, random.exp(1)) end,
  act = function(me) return walk(me, random.reachable(me)) end,
  when = {can_reach = "attack", sees_prey = "chase"},
}

creature.chase = action {
  act = function(me, prey) return pursue(me, prey, 1.2) end,
  when = {can_reach = "attack", ["not sees_prey"] = "wander"},
  next = "wander",
}

creature.attack = action {
  prepare = 0.3,
  act = function(me, prey)
    if sees(me, prey) and distance(me, prey) <= 2 then affect(me, prey, "bite", random.uniform(2, 5)) end
    return 0.7
  end,
  next = "wander",
}

-- A stranger makes for a ledge, and runs from what it sees or is warned of.
stranger.escape = action {
  prepare = 1,
  act = function(me) return seek(me, "ledge") end,
  finish = function(me)
    world.escaped = world.escaped + 1
    remove(me)
  end,
}

stranger.bolt = action {prepare = 0.1, act = function(me, x, y) return flee(me, x, y) end, next = "escape"}

function stranger.on.appear(me, other)
  if is(other, "creature") then
    say(me, "Look out!")
    start(me, "bolt", position(other))
  end
end

function stranger.on.hear(me, speaker)
  if me.action == "escape" and alive(speaker) then start(me, "bolt", position(speaker)) end
end

function stranger.on.step_on(me, thing)
  if is(thing, "charm") then pick_up(me, thing) end
end

-- A charm takes one bite, and is gone.
function being.on.affected(me, by, effect, harm)
  local held = carried(me)[1]
  if held and effect == "bite" then return remove(held) end
  me.health = me.health - harm
  if me.health > 0 then return end
  local fate = effect == "bite" and "eaten" or "blown_up"
  if is(me, "stranger") then world[fate] = world[fate] + 1 end
  emit(fate, {who = me.name})
  remove(me)
end

function mine.on.stepped_on(me, walker)
  if not alive(walker) or is(walker, "flier") then return end
  affect(me, near(me, 1.5, "being"), "blast", me.power)
  set_terrain(me, "mud")
  remove(me)
end

world.rain = action {
  prepare = function() return random.exp(1 / params.falls) end,
  act = function()
    world.fallen = world.fallen + 1
    place(spawn("stranger", {name = "Stranger " .. world.fallen}), random.tile("stranger", "floor"))
  end,
}
