function setup()
  for _ = 1, params.size == "large" and 100000 or 2000 do spawn("timer") end
end

timer.wait = action {act = function() return random.exp(1) end}
