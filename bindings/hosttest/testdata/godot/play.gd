# Follows the play in the file FOLK_PLAY on the server at FOLK_URL, and prints the digest.
extends SceneTree

var world = preload("res://addons/folkwork/world.gd").new()


func _initialize():
	root.add_child(world)
	world.join(OS.get_environment("FOLK_URL"), "play")
	world.open("village")
	var file = File.new()
	file.open(OS.get_environment("FOLK_PLAY"), File.READ)
	for line in file.get_as_text().split("\n", false):
		var words = line.split(" ", true, 3)
		match words[0]:
			"advance":
				for _i in range(int(words[1])):
					world.advance(float(words[2]))
			"message":
				world.tell(words[1], words[2], parse_json(words[3]))
			"edit":
				world.edit(words[1], words[2], parse_json(words[3]))
			"reload":
				var save = yield(world.save(), "done")
				world.join(OS.get_environment("FOLK_URL"), "resumed")
				world.restore(save)
	print(yield(world.digest(), "done"))
	quit()
