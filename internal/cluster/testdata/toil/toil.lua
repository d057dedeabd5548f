local mishap = params.risk > 0 and require("mishap")

function setup()
  world.lucky = random.chance(0.3 + params.edge)
  if random.chance(params.risk) then
    mishap.happen()
  end
  local sum = 0
  for _ = 1, 1000 * params.effort do
    sum = sum + random.exp(1)
  end
  world.mean = sum / (1000 * params.effort) + #params.motto
end
