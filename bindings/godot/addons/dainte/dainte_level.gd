@tool
class_name DainteLevel
extends RefCounted
## Turns the walls of a [TileMapLayer] into a grid that [code]arena.map[/code] can name.


## A row of text for each row of the layer's used rectangle, with [code]#[/code] for a wall.
## If any of its tiles have collision shapes, those are the walls. Otherwise every tile is one.
static func grid_of(layer: TileMapLayer) -> String:
	var cells := layer.get_used_cells()
	var colliding := cells.filter(func(cell: Vector2i) -> bool: return _collides(layer, cell))
	var walls := {}
	for cell: Vector2i in colliding if colliding else cells:
		walls[cell] = true
	var used := layer.get_used_rect()
	var grid := ""
	for y: int in range(used.position.y, used.end.y):
		for x: int in range(used.position.x, used.end.x):
			grid += "#" if walls.has(Vector2i(x, y)) else "."
		grid += "\n"
	return grid


## Writes that grid to a file. If it cannot, it reports why.
static func save(layer: TileMapLayer, path: String) -> Error:
	if layer.get_used_cells().is_empty():
		push_error("%s has no tiles." % layer.name)
		return ERR_INVALID_DATA
	var tiles := layer.tile_set
	if tiles.tile_shape != TileSet.TILE_SHAPE_SQUARE or tiles.tile_size.x != tiles.tile_size.y:
		push_error("A level is made of squares, and the tiles of %s are not square." % layer.name)
		return ERR_INVALID_DATA
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		push_error("%s cannot be written: %s" % [path, error_string(FileAccess.get_open_error())])
		return FileAccess.get_open_error()
	file.store_string(grid_of(layer))
	return OK


static func _collides(layer: TileMapLayer, cell: Vector2i) -> bool:
	var tile := layer.get_cell_tile_data(cell)
	for physics_layer: int in layer.tile_set.get_physics_layers_count():
		if tile and tile.get_collision_polygons_count(physics_layer) > 0:
			return true
	return false
