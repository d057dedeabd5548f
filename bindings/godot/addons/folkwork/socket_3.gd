# What the client needs of Godot 3: JSON over a WebSocket. socket_4.gd is the same for Godot 4.

var _client = WebSocketClient.new()


func open(url: String, buffer_bytes: int) -> void:
	var kilobytes = buffer_bytes >> 10
	_client.set_buffers(kilobytes, 1024, kilobytes, 1024)
	_client.connect_to_url(url)


func close() -> void:
	_client.disconnect_from_host()


func poll() -> void:
	_client.poll()


func is_open() -> bool:
	return _client.get_connection_status() == WebSocketClient.CONNECTION_CONNECTED


func is_closed() -> bool:
	return _client.get_connection_status() == WebSocketClient.CONNECTION_DISCONNECTED


func send(message: Dictionary) -> bool:
	_client.get_peer(1).set_write_mode(WebSocketPeer.WRITE_MODE_TEXT)
	return _client.get_peer(1).put_packet(JSON.print(message).to_utf8()) == OK


func has_message() -> bool:
	return is_open() and _client.get_peer(1).get_available_packet_count() > 0


func receive():
	return JSON.parse(_client.get_peer(1).get_packet().get_string_from_utf8()).result
