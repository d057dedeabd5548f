function setup()
  world.hero = spawn("fighter", {aim = params.p})
  world.hero.foe = spawn("fighter", {aim = 0.5, foe = world.hero})
end

fighter.swing = action {
  prepare = function() return random.exp(1) end,
  act = function(me)
    if random.chance(me.aim) then me.foe.health = me.foe.health - 10 end
    if me.foe.health <= 0 then stop() end
  end,
}
