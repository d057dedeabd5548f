# A connection to "folk serve", which works while it is in the scene tree. world.gd adds a
# method for each request. Both are written in what Godot 3 and Godot 4 have in common.
extends Node

# A request has been refused, or the connection is "closed". The error has a "code" and a
# "message". With nothing connected to this signal, errors go to Godot's log.
signal failed(error)

const CLOSED = {"code": "closed", "message": "there is no connection to the server"}

# Godot closes a connection whose buffer overflows, so only a few answers may be on their way.
const BUFFER_BYTES = 1 << 24
const MAX_IN_FLIGHT = 8


# The answer to a request, which comes in a later frame.
class Reply:
	# The value is null if the request has failed.
	signal done(value)

	var finished = false
	var value = null
	var error = null

	var _request = {}
	var _key = ""

	func _finish(new_value, new_error) -> void:
		finished = true
		value = new_value
		error = new_error
		emit_signal("done", value)


var _socket = null
var _unsent = []
var _in_flight = []  # The server answers in order.


# Joins a world, given the address that "folk serve" printed. Requests may follow at once.
func join(address: String, world: String = "main") -> void:
	leave()
	var parts = address.split("?")
	var url = "ws" + parts[0].trim_prefix("http").trim_prefix("ws").trim_suffix("/") + "/socket?world=" + world
	if parts.size() > 1:
		url += "&" + parts[1]
	var file = "socket_%d.gd" % Engine.get_version_info().major
	_socket = load(get_script().resource_path.get_base_dir() + "/" + file).new()
	_socket.open(url, BUFFER_BYTES)


# Ends the connection. Requests that have no answer yet fail with the code "closed".
func leave() -> void:
	if _socket != null:
		_socket.close()
	var replies = _in_flight + _unsent
	_socket = null
	_in_flight = []
	_unsent = []
	for reply in replies:
		reply._finish(null, CLOSED)


# Makes any request of the protocol. Its value is the result, or one key of that.
func request(op: String, args: Dictionary = {}, key: String = "") -> Reply:
	var reply = Reply.new()
	reply._request = _plain(args)
	reply._request["op"] = op
	reply._key = key
	_unsent.append(reply)
	return reply


func _process(_delta: float) -> void:
	var socket = _socket
	if socket == null:
		if _unsent.size() > 0:
			_drop()
		return
	socket.poll()
	while socket == _socket and socket.has_message():  # Whoever gets an answer may leave.
		_accept(_in_flight.pop_front(), socket.receive())
	while socket == _socket and socket.is_open() and _unsent.size() > 0 and _in_flight.size() < MAX_IN_FLIGHT:
		_in_flight.append(_unsent.pop_front())
		if not socket.send(_in_flight.back()._request):
			_drop()
	if socket == _socket and socket.is_closed():
		_drop()


func _drop() -> void:
	leave()
	_report(CLOSED)


func _accept(reply: Reply, answer: Dictionary) -> void:
	if answer.has("error"):
		_report(answer["error"])
		reply._finish(null, answer["error"])
	elif reply._key == "save":
		reply._finish(Marshalls.base64_to_raw(answer["result"]["save"]), null)
	else:
		reply._finish(answer["result"] if reply._key == "" else answer["result"].get(reply._key), null)


func _report(error: Dictionary) -> void:
	if get_signal_connection_list("failed").size() > 0:
		emit_signal("failed", error)
	else:
		push_error("Folkwork: " + error["message"])


# Copies a value for JSON. Godot reads every number as a float, and an id must go back whole.
func _plain(value):
	if value is Vector2:
		return [value.x, value.y]
	if value is float and value == floor(value) and abs(value) < 1e18:
		return int(value)
	if value is Array:
		var list = []
		for item in value:
			list.append(_plain(item))
		return list
	if value is Dictionary:
		var record = {}
		for key in value:
			record[key] = _plain(value[key])
		return record
	return value
