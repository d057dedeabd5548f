local smoke = layers.smoke

function setup()
  for y = 9, 11 do set_terrain(0, y, "exit") end
  for _ = 1, params.people do
    local p = spawn("person", {speed = random.normal(1.2, 0.25, 0.4, 2)})
    place(p, 1, 10)
    place(p, random.reachable(p))
  end
end

function world.burn()
  smoke:set(17, 4, smoke:get(17, 4) + now() / 20)
  smoke:diffuse(0.6, "air")
end

local function alarm(me, by)
  if me.state ~= "unaware" then return end
  me.state = "fleeing"
  emit("alarmed", {how = by and "shout" or "smoke"})
  start(me, "escape")
end

function person.breathe(me)
  me.dose = me.dose + smoke:get(me)
  if me.dose > 20 then
    emit("overcome")
    remove(me)
  elseif smoke:get(me) > 0.1 then
    alarm(me)
  end
end

function person.on.hear(me, speaker) alarm(me, speaker) end

function person.on.shout(me)
  say(me, "Fire!", params.voice)
  after("5s", me, "shout")
end

person.escape = sequence {
  function(me) return random.lognormal(1.5, 0.5) end,
  function(me)
    send(me, "shout")
    return seek(me, "exit")
  end,
  function(me)
    observe(tallies.time_out, now())
    remove(me)
  end,
}

function person.on.step_on(me, doorway) suspend(me, "squeeze", doorway) end

person.squeeze = sequence {
  function(me, doorway) return request(me, doorway.gap) end,
  "1.2s",
  function(me, doorway) release(me, doorway.gap) end,
}
