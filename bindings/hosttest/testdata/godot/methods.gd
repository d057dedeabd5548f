# Calls each method of the client on the server at FOLK_URL, and prints what comes of it.
extends SceneTree

const YAML = """
format: 1
script: yard.lua
map: {size: [9, 5], default: grass, types: {grass: {cost: 1}, wall: {cost: {}}}}
kinds:
  hen: {fields: {eggs: number, name: string}, body: {speed: 2}, start: lay}
measures: {hens: count("hen")}
"""
const LUA = """
hen.lay = action {act = function(me) return 10 end, finish = function(me) me.eggs = me.eggs + 1 return 0 end}
hen.cluck = action {act = function(me, word) emit("cluck", word) return 1 end}
function hen.on.trip(me) error("a typo") end
function cost(hen, n) return hen.eggs * n end
"""

var world = preload("res://addons/folkwork/world.gd").new()


func _initialize():
	root.add_child(world)
	world.connect("failed", self, "failed")
	world.join(OS.get_environment("FOLK_URL"), "methods")
	world.open_files({"world.yaml": YAML, "yard.lua": LUA})
	world.isolate()
	world.listen(["emit"])
	var hen = yield(world.spawn("hen", {"name": "Zoë \"<b>\""}, Vector2(0.5, 0.5)), "done")
	var other = yield(world.spawn("hen"), "done")
	world.set_field(hen, "eggs", 2.25)
	world.tell(other, "trip")
	world.advance(15.0)
	print("name ", yield(world.get_field(hen, "name"), "done"))
	print("eggs ", yield(world.numbers("hen", "eggs"), "done"))
	print("cost ", yield(world.ask("cost", [world.ref(hen), 4]), "done"))

	world.set_tile(Vector2(4, 0), "wall")
	print("detour ", yield(world.find_path("hen", Vector2(0.5, 0.5), Vector2(8.5, 0.5)), "done").cost > 8)
	world.drive(hen)
	world.place(hen, Vector2(1.5, 4.5))
	world.walk(hen, Vector2(8.5, 4.5))
	world.advance(1.0)
	print("x ", yield(world.poses("hen"), "done")[0].x)
	world.act(hen, "cluck", ["hello"])
	world.advance(2.0)
	for event in yield(world.poll(), "done"):
		print("event ", event.type)
	world.release(hen)
	world.remove(other)
	print("hens ", yield(world.measures(), "done").hens)
	print("logged ", "remove" in yield(world.input_log(), "done"))
	print("long ", yield(world.query("('x'):rep(1e6)"), "done").length())

	var digest = yield(world.digest(), "done")
	world.restore("damaged".to_utf8())
	world.get_field(other, "eggs")
	world.advance(NAN)
	print("unharmed ", yield(world.digest(), "done") == digest)

	world.open("village", 1, {"people": 40})
	world.advance(2 * 86400.0)
	var believed = 0
	for pose in yield(world.poses("villager"), "done"):
		believed += yield(world.beliefs(pose.id, "friendship"), "done").size()
	print("believed ", believed > 0)
	var first = yield(world.poses("villager"), "done")[0].id
	var person = yield(world.person(yield(world.get_field(first, "person"), "done")), "done")
	print("person ", person.agent.agent == first)
	world.play(100.0)
	print("paused ", yield(world.pause(), "done").time >= 2 * 86400)

	world.join(OS.get_environment("FOLK_URL").split("?")[0], "methods")  # with no token
	world.digest()
	yield(world, "failed")
	quit()


func failed(error):
	print("failed ", error.code)
