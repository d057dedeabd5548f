# The village, from "folk serve village --listen 127.0.0.1:7420". Click to walk, and press a key to talk.
# FOLK_URL gives another address. With FOLK_QUIT set, it ends at the first answer from a villager.
extends Node2D

const TILE = 6.0  # pixels
const SPEED = 90.0  # simulated seconds for each real one
const COLOURS = {"player": "7b3fb5", "villager": "3d6fb0", "sheep": "f4f1e8", "wolf": "4a4d55", "blaze": "e8562a"}

var world = preload("res://addons/folkwork/world.gd").new()
var caption = Label.new()
var figures = {}  # by id
var poses = null  # the replies that are on their way
var events = null


func _ready():
	add_child(world)
	add_child(caption)
	var address = OS.get_environment("FOLK_URL")
	world.join(address if address != "" else "http://127.0.0.1:7420/")
	world.isolate()
	world.listen(["emit"])
	world.play(SPEED)
	world.tell("player", "talk")


func _process(_delta):
	if events != null and not events.finished:
		return
	if events != null:
		var error = events.error if poses.error == null else poses.error
		if error != null:
			say(error["message"])
			set_process(false)
			return
		show_poses(poses.value)
		show_events(events.value)
	poses = world.poses()
	events = world.poll()


func _unhandled_input(event):
	if event is InputEventMouseButton and event.pressed:
		var to = event.position / TILE
		world.tell("player", "go", [to.x, to.y])
	elif event is InputEventKey and event.pressed and not event.echo:
		world.tell("player", "talk")


func show_poses(all):
	var gone = figures
	figures = {}
	for pose in all:
		if pose["x"] != null and COLOURS.has(pose["kind"]):
			var id = int(pose["id"])
			figures[id] = gone[id] if gone.has(id) else add_figure(Color(COLOURS[pose["kind"]]))
			figures[id].position = Vector2(pose["x"], pose["y"]) * TILE
			figures[id].rotation = Vector2(pose["face_x"], pose["face_y"]).angle()
			gone.erase(id)
	for figure in gone.values():
		figure.queue_free()


func add_figure(colour):
	var figure = Polygon2D.new()
	figure.polygon = [Vector2(5, 0), Vector2(-4, 4), Vector2(-4, -4)]
	figure.color = colour
	add_child(figure)
	return figure


func show_events(all):
	for event in all:
		if event["type"] == "fault":
			say(event["text"])
		elif event.get("name") == "answer":
			say("%s (%d figures in sight)" % [event["args"][0]["text"], figures.size()])


func say(text):
	caption.text = text
	print(text)
	if OS.get_environment("FOLK_QUIT") != "":
		get_tree().quit()
