extends SceneTree
## Tries the addon as a game would use it. It runs inside the demo's project, and exits with 1 if
## anything is wrong.

## One walker, whose way to its goal is straight and 16 m long.
const WALK := """
arena = { width = 20, height = 10 }
game = { rules = "arrive", duration = 20 }
[teams.walkers]
players = 1
heading = 0
base = { spots = [[2, 3]] }
route = [{ x = 18, y = 3, radius = 0.5 }]
"""

var _failures := 0


func _initialize() -> void:
	await process_frame
	await _moves_smoothly()
	await _follows_a_person()
	await _stops_at_a_wall_of_godots()
	_has_signals_and_takes_actions()
	_exports_walls()
	_refuses_mistakes()
	quit(1 if _failures else 0)


func _expect(holds: bool, claim: String) -> void:
	if not holds:
		_failures += 1
		printerr("It is not so that ", claim)


func _start(run: DainteRun, character: Node, uses_physics := false) -> DainteGame:
	var game := DainteGame.new()
	game.run = run
	game.uses_physics = uses_physics
	game.character_scene = PackedScene.new()
	game.character_scene.pack(character)
	character.free()
	game.autostart = false
	root.add_child(game)
	game.start()
	return game


func _walk() -> DainteRun:
	var run := DainteRun.new()
	run.experiment = WALK
	return run


func _moves_smoothly() -> void:
	var game := _start(_walk(), Node3D.new())
	var walker: Node3D = game.characters[0]
	_expect(walker.position.is_equal_approx(Vector3(2, 0, -3)), "it starts on its spot")
	await create_timer(1.5).timeout
	var strides: Array[float] = []
	for frame: int in 30:
		var before := walker.position.x
		await process_frame
		strides.append(walker.position.x - before)
	strides.pop_front()
	_expect(strides.min() > 0.8 * strides.max(), "it moves evenly between ticks: %s" % [strides])
	_expect(-walker.basis.z.x > 0.9, "it faces the way that it goes")
	game.free()


func _follows_a_person() -> void:
	var game := _start(_walk(), Node2D.new())
	game.steer(0, Vector2.UP, false)
	await create_timer(2.0).timeout
	var metres := game.to_metres(game.characters[0].position)
	_expect(metres.y > 5 and metres.x < 3.5, "up the screen is up the field: %s" % metres)
	game.free()


func _shaped(body: CollisionObject2D, shape: Shape2D) -> CollisionObject2D:
	var collider := CollisionShape2D.new()
	collider.shape = shape
	body.add_child(collider)
	collider.owner = body
	return body


func _stops_at_a_wall_of_godots() -> void:
	var slab := RectangleShape2D.new()
	slab.size = Vector2(32, 2000)
	var wall := _shaped(StaticBody2D.new(), slab)
	wall.position.x = 8.5 * 32
	root.add_child(wall)
	var game := _start(_walk(), _shaped(CharacterBody2D.new(), CircleShape2D.new()), true)
	await create_timer(8.0).timeout
	var reached: float = game.players[0].position.x
	_expect(reached > 7 and reached < 8.5, "Dainte sees it held at 8 m: %s" % reached)
	wall.free()
	var metrics: Dictionary = await game.ended
	_expect(metrics.duration < 20, "it arrives once the wall has gone")
	game.queue_free()


func _has_signals_and_takes_actions() -> void:
	var game := _start(load("res://arena.tres"), Node2D.new())
	var mage: int = game.players.values().filter(_is_blue_mage)[0].id
	var shots: Array[Dictionary] = []
	var fallen: Array[int] = []
	var gone: Array[int] = []
	game.player_left.connect(func(id: int, _character: Node) -> void: gone.append(id))
	game.happened.connect(
		func(event: Dictionary) -> void:
			if event.name == "fell":
				fallen.append(event.player)
			if event.name == "fire" and event.player == mage:
				shots.append(event)
	)
	game.steer(mage, Vector2.ZERO)
	while game.is_playing():
		if game.players.has(mage):
			game.act(mage, "fire")
		game.step()
	fallen.sort()
	gone.sort()
	_expect(not gone.is_empty() and gone == fallen, "those who fell have left")
	_expect(not shots.is_empty(), "a person's mage fires")
	game.free()


func _is_blue_mage(player: Dictionary) -> bool:
	return player.team == "blue_mage"


func _exports_walls() -> void:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(32, 16, false, Image.FORMAT_L8))
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_physics_layer()
	layer.tile_set.add_source(atlas, 0)
	var ground := Vector2i(0, 0)
	var stone := Vector2i(1, 0)
	atlas.create_tile(ground)
	atlas.create_tile(stone)
	layer.set_cell(Vector2i(-1, -1), 0, stone)
	layer.set_cell(Vector2i(0, -1), 0, ground)
	layer.set_cell(Vector2i(2, 1), 0, ground)
	_expect(DainteLevel.grid_of(layer) == "##..\n....\n...#\n", "every tile is a wall")
	atlas.get_tile_data(stone, 0).add_collision_polygon(0)
	_expect(DainteLevel.save(layer, "user://level.txt") == OK, "the level is saved")
	layer.free()

	var simulation := DainteMatch.new()
	var level := FileAccess.get_file_as_bytes("user://level.txt")
	var experiment := 'arena = { map = "level.txt", scale = 10 }'
	_expect(DainteMatch.map_named_in(experiment) == "level.txt", "it finds the map's name")
	_expect(simulation.start(experiment, "", level, 1) == "", "Dainte reads the level")
	_expect(simulation.field_size() == Vector2(40, 30), "the field is the used rectangle")
	var walls := simulation.walls()
	var is_top_left := (
		walls.size() == 1 and Geometry2D.is_point_in_polygon(Vector2(5, 25), walls[0])
	)
	_expect(is_top_left, "only the tile that collides is a wall")


func _refuses_mistakes() -> void:
	var simulation := DainteMatch.new()
	_expect(simulation.step() != "", "a step needs a match")
	_expect("widht" in simulation.start("arena.widht = 3", "", [], 1), "a wrong key is named")
	simulation.start(WALK, "", [], 1)
	_expect(simulation.steer(9, Vector2.UP, false) != "", "an unknown player is refused")
	_expect("walkers" in simulation.set_stat("nobody", "run_speed", 1), "the teams are listed")
