class_name DainteGame
extends Node
## Plays a [DainteRun] at its own tick, and moves a character of the scene for each player.
##
## In 2D the field's top left corner is the origin of the characters' parent. In 3D its lower left
## corner is, and the field lies along x and -z.

## A player has come onto the field. [param character] is its new node, if there is a scene for it.
signal player_joined(player: Dictionary, character: Node)
## A player has left the field. Its character is freed after this.
signal player_left(id: int, character: Node)
## An event has a kind, a name, a player, a position, and the player whom it was by.
signal happened(event: Dictionary)
## A tick has been played.
signal stepped
## The match is over. The metrics are named as [code]dainte play[/code] names them.
signal ended(metrics: Dictionary)

## After a hitch, the match skips time rather than play more than this many seconds in one frame.
const LONGEST_FRAME := 0.25

@export var run: DainteRun
## With a seed of N, it is the match of [code]dainte play --seed N[/code].
@export var match_seed := 1
@export var autostart := true
## Each player gets an instance, as a child of this node. Its root is a [Node2D] or a [Node3D].
@export var character_scene: PackedScene
## This applies in 2D. In 3D a metre is one unit.
@export var pixels_per_metre := 32.0
## Lets Godot's physics move the characters, which must be character bodies. Dainte only decides.
@export var uses_physics := false

## The match itself. It speaks in metres, with y upwards.
var simulation := DainteMatch.new()
## Each player who is on the field, by id, as of the last tick.
var players := {}
## Each player's node, by id.
var characters := {}

var _is_playing := false
var _earlier_players := {}
var _seconds_since_tick := 0.0


func _ready() -> void:
	if autostart and run:
		# The scene round this node connects to its signals after this node is ready.
		start.call_deferred()


func _process(delta: float) -> void:
	if _is_playing and not uses_physics:
		_advance(delta)
		var share := _seconds_since_tick / simulation.tick_seconds() if _is_playing else 1.0
		for id: int in characters:
			_place(characters[id], _earlier_players.get(id, players[id]), players[id], share)


func _physics_process(delta: float) -> void:
	if _is_playing and uses_physics:
		_advance(delta)
		for id: int in characters:
			_push(characters[id], players[id])


## Starts a new match. If the run cannot be played, it reports why and gives [code]false[/code].
func start() -> bool:
	_is_playing = _succeeded(simulation.start(run.experiment, run.champion, run.map, match_seed))
	if _is_playing:
		_seconds_since_tick = 0.0
		_take_players([])
		_take_players(simulation.players())
	return _is_playing


func is_playing() -> bool:
	return _is_playing


## Plays one tick now. The node does this by itself as time passes.
func step() -> void:
	if uses_physics:
		for id: int in characters:
			_report_pose(id)
	if not _succeeded(simulation.step()):
		_is_playing = false
		return
	_take_players(simulation.players())
	for event: Dictionary in simulation.events():
		if event.kind == "respawn" and players.has(event.player):
			_jump(event.player)
		happened.emit(event)
	stepped.emit()
	if simulation.is_over():
		_is_playing = false
		ended.emit(simulation.metrics())


## Steers a player until [method release]. The direction is as on a screen, with y downwards.
func steer(id: int, direction: Vector2, is_running := true) -> void:
	_succeeded(simulation.steer(id, _flipped(direction), is_running))


## Uses an action in the next tick, if it can be used. The aim is a point of the field, in metres.
func act(id: int, action: String, aim := Vector2.INF) -> void:
	_succeeded(simulation.act(id, action, aim))


## Gives a player back to its brain.
func release(id: int) -> void:
	_succeeded(simulation.release(id))


## Where a point of the field is in a 2D scene.
func to_pixels(metres: Vector2) -> Vector2:
	return Vector2(metres.x, simulation.field_size().y - metres.y) * pixels_per_metre


## Where a point of a 2D scene is on the field.
func to_metres(pixels: Vector2) -> Vector2:
	return _flipped(pixels / pixels_per_metre) + Vector2(0, simulation.field_size().y)


func _advance(seconds: float) -> void:
	_seconds_since_tick += minf(seconds, LONGEST_FRAME)
	while _is_playing and _seconds_since_tick >= simulation.tick_seconds():
		_seconds_since_tick -= simulation.tick_seconds()
		step()


func _take_players(present: Array) -> void:
	_earlier_players = players
	players = {}
	for player: Dictionary in present:
		players[player.id] = player
	for id: int in _earlier_players:
		if not players.has(id):
			player_left.emit(id, characters.get(id))
			if characters.has(id):
				characters[id].queue_free()
				characters.erase(id)
	for id: int in players:
		if not _earlier_players.has(id):
			if character_scene:
				characters[id] = character_scene.instantiate()
				_jump(id)
				add_child(characters[id])
			player_joined.emit(players[id], characters.get(id))


## Puts a character where its player is, so that it does not fly there across the level.
func _jump(id: int) -> void:
	if _earlier_players.has(id):
		_earlier_players[id] = players[id]
	if characters.has(id):
		_place(characters[id], players[id], players[id], 1.0)


func _place(character: Node, from: Dictionary, to: Dictionary, share: float) -> void:
	var point: Vector2 = from.position.lerp(to.position, share)
	character.position = to_pixels(point) if character is Node2D else _on_the_ground(point)
	_turn(character, lerp_angle(from.heading.angle(), to.heading.angle(), share))


func _turn(character: Node, angle: float) -> void:
	if character is Node2D:
		character.rotation = -angle
	else:
		# A 3D node faces along -z.
		character.rotation.y = angle - PI / 2


func _push(body: Node, player: Dictionary) -> void:
	if body is CharacterBody2D:
		body.velocity = _flipped(player.wish) * pixels_per_metre
	else:
		# How it falls or jumps is the game's own affair.
		body.velocity = _on_the_ground(player.wish) + Vector3.UP * body.velocity.y
	body.move_and_slide()
	_turn(body, player.heading.angle())


func _report_pose(id: int) -> void:
	var body: Node = characters[id]
	var point: Vector2
	var velocity: Vector2
	if body is CharacterBody2D:
		point = to_metres(body.position)
		velocity = _flipped(body.velocity) / pixels_per_metre
	else:
		point = Vector2(body.position.x, -body.position.z)
		velocity = Vector2(body.velocity.x, -body.velocity.z)
	_succeeded(simulation.set_pose(id, point, players[id].heading, velocity))


static func _flipped(vector: Vector2) -> Vector2:
	return Vector2(vector.x, -vector.y)


static func _on_the_ground(point: Vector2) -> Vector3:
	return Vector3(point.x, 0, -point.y)


static func _succeeded(mistake: String) -> bool:
	if mistake:
		push_error("Dainte: " + mistake)
	return mistake.is_empty()
