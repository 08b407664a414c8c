extends SceneTree
## Chooses the plugin's two entries of Project > Tools, as a user would. It runs in the editor of
## the demo's project, is given the folder of a run, and exits with 1 if anything is wrong.


func _initialize() -> void:
	await process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	await create_timer(2.0).timeout
	var imports := await _imports_a_run(OS.get_cmdline_user_args()[0])
	var exports := await _exports_a_layer()
	if not imports:
		printerr("The run was not imported.")
	if not exports:
		printerr("The layer was not exported.")
	quit(0 if imports and exports else 1)


## Chooses the entry that starts with some words, and then a path in the dialog that it opens.
func _choose(words: String, path: String) -> void:
	for menu: PopupMenu in root.find_children("*", "PopupMenu", true, false):
		for index: int in menu.item_count:
			if menu.get_item_text(index).begins_with(words):
				menu.index_pressed.emit(index)
	var dialog: EditorFileDialog = EditorInterface.get_base_control().get_child(-1)
	if dialog.file_mode == EditorFileDialog.FILE_MODE_OPEN_DIR:
		dialog.current_dir = path
	else:
		dialog.current_path = path
	await create_timer(1.0).timeout
	dialog.get_ok_button().pressed.emit()
	await create_timer(1.0).timeout


func _imports_a_run(folder: String) -> bool:
	await _choose("Import a Dainte run", folder)
	var run: DainteRun = load("res://%s.tres" % folder.get_file())
	var champion := FileAccess.get_file_as_string(folder.path_join("best.toml"))
	return run != null and run.champion == champion


func _exports_a_layer() -> bool:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	atlas.create_tile(Vector2i.ZERO)
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_source(atlas, 0)
	layer.set_cell(Vector2i(0, 0), 0, Vector2i.ZERO)
	layer.set_cell(Vector2i(2, 1), 0, Vector2i.ZERO)
	EditorInterface.open_scene_from_path("res://fighter.tscn")
	await process_frame
	EditorInterface.get_edited_scene_root().add_child(layer)
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(layer)
	var path := ProjectSettings.globalize_path("res://level.txt")
	await _choose("Export the selected TileMapLayer", path)
	return FileAccess.get_file_as_string(path) == "#..\n..#\n"
