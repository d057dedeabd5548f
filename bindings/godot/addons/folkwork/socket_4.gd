# What the client needs of Godot 4: JSON over a WebSocket. socket_3.gd is the same for Godot 3.
# This file is written from Godot 4's class reference, and has not been run.

var _peer = WebSocketPeer.new()


func open(url: String, buffer_bytes: int) -> void:
	_peer.inbound_buffer_size = buffer_bytes
	_peer.outbound_buffer_size = buffer_bytes
	_peer.connect_to_url(url)


func close() -> void:
	_peer.close()


func poll() -> void:
	_peer.poll()


func is_open() -> bool:
	return _peer.get_ready_state() == WebSocketPeer.STATE_OPEN


func is_closed() -> bool:
	return _peer.get_ready_state() == WebSocketPeer.STATE_CLOSED


func send(message: Dictionary) -> bool:
	var full_precision = true
	return _peer.send_text(JSON.stringify(message, "", false, full_precision)) == OK


func has_message() -> bool:
	return _peer.get_available_packet_count() > 0


func receive():
	return JSON.parse_string(_peer.get_packet().get_string_from_utf8())
