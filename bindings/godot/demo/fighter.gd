class_name Fighter
extends Node2D
## One player: a disc with a nose, the initial of its class, and its health.

const RADIUS := 12.0
const BAR := Rect2(-16, -24, 32, 4)
const FLASH_SECONDS := 0.2

var is_yours := false
var player: Dictionary
var full_health: float

var _flash := 0.0


func _process(delta: float) -> void:
	_flash = maxf(_flash - delta / FLASH_SECONDS, 0.0)
	queue_redraw()


func _draw() -> void:
	var colour: Color = player.colour.lerp(Color.WHITE, _flash)
	if is_yours:
		draw_arc(Vector2.ZERO, RADIUS + 4, 0, TAU, 32, Color.WHITE, 2, true)
	draw_circle(Vector2.ZERO, RADIUS, colour, true, -1, true)
	draw_colored_polygon([Vector2(RADIUS + 7, 0), Vector2(6, 8), Vector2(6, -8)], colour)
	# The bar and the letter stay upright.
	draw_set_transform(Vector2.ZERO, -rotation)
	draw_rect(BAR, Color.BLACK)
	var health := Vector2(maxf(player.states.health, 0.0) / full_health, 1)
	draw_rect(Rect2(BAR.position, BAR.size * health), Color.LIGHT_GREEN)
	var font := ThemeDB.fallback_font
	var initial: String = player["class"].left(1).to_upper()
	draw_string(font, Vector2(-RADIUS, 5), initial, HORIZONTAL_ALIGNMENT_CENTER, 2 * RADIUS, 14)


func flash() -> void:
	_flash = 1.0
