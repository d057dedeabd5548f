require "shops"
require "quests"
require "colonists"

function setup()
  world.player = all("player")[1]
  world.bakery, world.carpenter = all("shop", "sells", "bread")[1], all("shop", "sells", "axe")[1]
  for i = 1, params.colonists do
    place(spawn("colonist", {goods = i % 3 == 0 and "wood" or "wheat"}), random.free_tile("colonist"))
  end
end
