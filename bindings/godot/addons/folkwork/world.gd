# One world on a "folk serve". Add it to the scene tree, and call join.
#
# Each method returns a Reply at once, and requests take effect in order. To wait for a value:
#
#     var price = yield(world.ask("price", ["bread"]), "done")  # Godot 3
#     var price = await world.ask("price", ["bread"]).done      # Godot 4
#
# Times are in seconds and points in tiles. "who" is an agent's id, 0 for the world, or the name
# of a field of the world that holds an agent.
extends "connection.gd"


# Stands for an agent among arguments.
static func ref(agent) -> Dictionary:
	return {"agent": agent}


# Starts a scenario that the server has, in place of what the world was.
func open(scenario: String, world_seed: int = 1, params: Dictionary = {}):
	return request("open", {"scenario": scenario, "seed": world_seed, "params": params})


# Starts a scenario from the text of its files, by their paths.
func open_files(files: Dictionary, world_seed: int = 1, params: Dictionary = {}):
	return request("open", {"files": files, "seed": world_seed, "params": params})


# Gives the world as bytes.
func save():
	return request("save", {}, "save")


# Continues a save. The patch may have a "scenario" or "files", "params" and "allow_loss".
func restore(bytes, patch: Dictionary = {}):
	var args = patch.duplicate()
	args["save"] = Marshalls.raw_to_base64(bytes)
	return request("load", args)


# Lets a slice of time pass.
func advance(seconds: float):
	return request("advance", {"by": seconds})


# Has the server let time pass by itself, at some simulated seconds for each real one.
func play(speed: float = 1.0):
	return request("play", {"speed": speed})


func pause():
	return request("pause")


func digest():
	return request("digest", {}, "digest")


func measures():
	return request("measures", {}, "measures")


# Gives every change so far, as a file for "folk run --input".
func input_log():
	return request("input_log", {}, "log")


# Chooses the types of event that poll gives, such as "emit" and "print".
func listen(types: Array):
	return request("listen", {"types": types})


# Gives the events since the last call, a thousand at most.
func poll():
	return request("poll", {}, "events")


# Gives the id, kind, action, stage, x, y, face_x, face_y, progress and frame of each agent.
func poses(kind: String = ""):
	return request("poses", {"kind": kind}, "poses")


# Gives one field of each agent of a kind, in id order.
func numbers(kind: String, field: String):
	return request("numbers", {"kind": kind, "field": field}, "numbers")


func get_field(agent, field: String):
	return request("get", {"agent": agent, "field": field}, "value")


# Gives the answer of one of the script's functions, which may only read.
func ask(function: String, args: Array = []):
	return request("call", {"function": function, "args": args}, "value")


# Gives the value of a Lua expression, which may only read.
func query(expression: String):
	return request("query", {"expression": expression}, "value")


# Gives somebody in the society, by what an agent's "person" holds.
func person(id):
	return request("get_person", {"person": id}, "value")


# Gives the ties of a layer that an agent believes in.
func beliefs(agent, layer: String):
	return request("get_beliefs", {"agent": agent, "layer": layer}, "value")


# Gives the "points" and the "cost" of the walk that an agent of a kind would take.
func find_path(kind: String, from: Vector2, to: Vector2):
	return request("find_path", {"kind": kind, "from": from, "to": to})


func tell(who, message: String, args: Array = []):
	return request("apply", {"to": who, "message": message, "args": args})


# Makes any edit. Those below are the usual ones.
func edit(who, change: String, args: Array = []):
	return request("apply", {"to": who, "edit": change, "args": args}, "agent")


func set_field(who, field: String, value):
	return edit(who, "set", [field, value])


# Adds an agent, at a Vector2 or off the map, and gives its id.
func spawn(kind: String, fields: Dictionary = {}, at = null):
	return edit(kind, "spawn", [fields] if at == null else [fields, at.x, at.y])


func remove(who):
	return edit(who, "remove")


func set_tile(at: Vector2, type: String):
	return edit("world", "tile", [at.x, at.y, type])


# Has an agent stand, and take its course from place, walk and act alone, until its release.
func drive(who):
	return edit(who, "drive")


func place(who, at: Vector2):
	return edit(who, "place", [at.x, at.y])


func walk(who, to: Vector2):
	return edit(who, "walk", [to.x, to.y])


func act(who, action: String, args: Array = []):
	return edit(who, "start", [action] + args)


func release(who):
	return edit(who, "release")


# Has a script error suspend only its agent from now on. Each comes from poll as a "fault".
func isolate():
	return edit("world", "isolate")
