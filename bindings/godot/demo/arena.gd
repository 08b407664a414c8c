extends Node2D
## You play blue's mage against red's champion.
##
## With [code]-- --hands-off[/code], nobody steers. It then prints the last state's hash and quits.

const YOUR_TEAM := "blue_mage"
const KEYS := "The arrows steer, a click fires, and Space heals a friend."
const WALL := Color(0.35, 0.38, 0.45)
const BOLT := Color(1.0, 0.85, 0.3)

var _is_hands_off := "--hands-off" in OS.get_cmdline_user_args()
var _you := -1

@onready var _game: DainteGame = $Game
@onready var _notice: Label = $Notice


func _ready() -> void:
	_notice.text = "Red is the champion, and blue plays as written." if _is_hands_off else KEYS


func _process(_delta: float) -> void:
	queue_redraw()
	if not _game.is_playing():
		if Input.is_action_just_pressed("ui_accept"):
			_game.match_seed += 1
			_game.start()
			_notice.text = KEYS
		return
	if not _game.players.has(_you):
		return
	_game.steer(_you, Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down"))
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		_game.act(_you, "fire", _game.to_metres(get_local_mouse_position()))
	if Input.is_key_pressed(KEY_SPACE):
		_game.act(_you, "heal")


func _draw() -> void:
	for wall: PackedVector2Array in _game.simulation.walls():
		draw_colored_polygon(Array(wall).map(_game.to_pixels), WALL)
	for bolt: Dictionary in _game.simulation.items():
		var tail: Vector2 = bolt.position - bolt.velocity * 0.04
		draw_line(_game.to_pixels(tail), _game.to_pixels(bolt.position), BOLT, 3, true)


func _on_player_joined(player: Dictionary, fighter: Fighter) -> void:
	fighter.player = player
	fighter.full_health = player.states.health
	fighter.is_yours = player.team == YOUR_TEAM and not _is_hands_off
	if fighter.is_yours:
		_you = player.id


func _on_stepped() -> void:
	for id: int in _game.characters:
		_game.characters[id].player = _game.players[id]


func _on_happened(event: Dictionary) -> void:
	var is_blow: bool = event.kind == "hit" or event.name == "strike"
	if is_blow and _game.characters.has(event.player):
		_game.characters[event.player].flash()


func _on_ended(metrics: Dictionary) -> void:
	var verdicts := {1.0: "Red has won.", 0.0: "Blue has won."}
	_notice.text = verdicts.get(metrics["red.wins"], "It is a draw.") + " Enter plays again."
	if _is_hands_off:
		print("hash ", _game.simulation.state_hash())
		get_tree().quit()
