local sky = ({small = {birds = 200, sight = 5}, large = {birds = 400, sight = 15}})[params.size]
local COHERE, MATCH, SEPARATE = 0.03, 0.05, 0.015

function setup()
  local side = map_size()
  for _ = 1, sky.birds do
    local me = spawn("bird", {vx = random.uniform(-1, 1), vy = random.uniform(-1, 1)})
    place(me, random.uniform(0, side), random.uniform(0, side))
  end
end

function bird.fly(me)
  local flock, ax, ay = near(me, sky.sight), 0, 0
  for _, other in ipairs(flock) do
    local dx, dy = offset(me, other)
    local pull = dx * dx + dy * dy < 1 and COHERE - SEPARATE or COHERE
    ax, ay = ax + pull * dx + MATCH * other.vx, ay + pull * dy + MATCH * other.vy
  end
  observe(tallies.neighbours, #flock)
  local vx, vy = me.vx + ax / math.max(#flock, 1), me.vy + ay / math.max(#flock, 1)
  local speed = math.sqrt(vx * vx + vy * vy)
  me.vx, me.vy = vx / speed, vy / speed
  move(me, me.vx, me.vy)
end
