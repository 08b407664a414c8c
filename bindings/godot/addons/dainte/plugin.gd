@tool
extends EditorPlugin
## Two entries of Project > Tools. A game needs neither, so it runs with the plugin switched off.

const IMPORT := "Import a Dainte run…"
const EXPORT := "Export the selected TileMapLayer for Dainte…"


func _enter_tree() -> void:
	add_tool_menu_item(IMPORT, _ask.bind(EditorFileDialog.FILE_MODE_OPEN_DIR, _import_run))
	add_tool_menu_item(EXPORT, _ask.bind(EditorFileDialog.FILE_MODE_SAVE_FILE, _export_level))


func _exit_tree() -> void:
	remove_tool_menu_item(IMPORT)
	remove_tool_menu_item(EXPORT)


func _ask(mode: EditorFileDialog.FileMode, chosen: Callable) -> void:
	var dialog := EditorFileDialog.new()
	dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
	dialog.file_mode = mode
	dialog.dir_selected.connect(chosen)
	dialog.file_selected.connect(chosen)
	dialog.visibility_changed.connect(_free_if_hidden.bind(dialog))
	EditorInterface.get_base_control().add_child(dialog)
	dialog.popup_file_dialog()


func _free_if_hidden(dialog: Window) -> void:
	if not dialog.visible:
		dialog.queue_free()


func _import_run(folder: String) -> void:
	var run := DainteRun.from_folder(folder)
	if run == null:
		return
	var stem := "res://" + folder.simplify_path().get_file()
	var path := stem + ".tres"
	var number := 1
	while FileAccess.file_exists(path):
		number += 1
		path = "%s-%d.tres" % [stem, number]
	if ResourceSaver.save(run, path) == OK:
		EditorInterface.get_resource_filesystem().scan()
		print("Saved the run as ", path)


func _export_level(path: String) -> void:
	for node: Node in EditorInterface.get_selection().get_selected_nodes():
		if node is TileMapLayer:
			if DainteLevel.save(node as TileMapLayer, path) == OK:
				print("Saved the level as ", path)
			return
	push_error("Select a TileMapLayer first.")
