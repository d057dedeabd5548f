# godot3-server --path bindings/godot -s demo/greet.gd, with FOLK_URL set to what "folk serve" prints.
extends SceneTree

var world = preload("res://addons/folkwork/world.gd").new()


func _initialize():
	root.add_child(world)
	world.connect("failed", self, "give_up")
	world.join(OS.get_environment("FOLK_URL"), "mine")
	world.open("village", 1, {"people": 60})
	for _frame in range(60):
		world.advance(120.0)

	var villagers = yield(world.poses("villager"), "done")
	if villagers == null:
		return
	var first = villagers[0]
	print("%s is at %.1f, %.1f" % [yield(world.get_field(first.id, "name"), "done"), first.x, first.y])
	print(yield(world.ask("answer", [world.ref(first.id)]), "done"))
	print("digest ", yield(world.digest(), "done"))
	quit()


func give_up(error):
	printerr(error.message)
	quit(1)
