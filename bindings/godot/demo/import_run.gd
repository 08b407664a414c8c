extends SceneTree
## Saves a run as the demo's resource, as Project > Tools does in the editor:
##     godot --headless --script import_run.gd -- /path/to/results/arena


func _init() -> void:
	var run := DainteRun.from_folder(OS.get_cmdline_user_args()[0])
	quit(0 if run and ResourceSaver.save(run, "res://arena.tres") == OK else 1)
