colonist.gather = sequence {
  function(me) return seek(me, me.goods == "wheat" and "field" or "grove") end,
  "3h",
  function(me) me:gain(me.goods, random.integer(1, 3)) end,
}

colonist.eat = action {
  act = function(me)
    me:gain("bread", -1)
    relieve(me, "hunger")
    me.missed = 0
    return "20m"
  end,
}

colonist.sleep = action {act = function(me, ends) return ends - now() end}

local function hungry(me) return need(me, "hunger") > 0.7 end

function colonist.on.refused(me)
  me.mood = me.mood - 0.1
  if hungry(me) then me.missed = me.missed + 1 end
  if me.missed < 6 then return start(me, "gather") end
  world.paid_out = world.paid_out - me.gold
  remove(me)
end

colonist.planner = routine {
  {"sleep", hours = "22:00-06:00"},
  {"eat", when = function(me) return hungry(me) and me:has("bread") > 0 end},
  {"trade", when = function(me)
    return me:has(me.goods) >= 3 and (me.goods == "wheat" and world.bakery or world.carpenter), me.goods, -3
  end},
  {"trade", when = function(me) return hungry(me) and world.bakery, "bread", 1 end},
  {"gather"},
}
