@tool
class_name DainteRun
extends Resource
## A game and its champion. It holds their text, so an exported game needs no file of the run.

## The text of [code]experiment.toml[/code].
@export_multiline var experiment: String
## The text of [code]best.toml[/code]. Without it, everyone plays as the experiment has them.
@export_multiline var champion: String
## The map file that the experiment names, if it names one.
@export var map: PackedByteArray


## Reads the folder of a run. If that fails, it reports why and gives [code]null[/code].
static func from_folder(folder: String) -> DainteRun:
	for file: String in ["experiment.toml", "best.toml"]:
		if not FileAccess.file_exists(folder.path_join(file)):
			push_error("%s is not a run of Dainte, as it has no %s." % [folder, file])
			return null
	var run := DainteRun.new()
	run.experiment = FileAccess.get_file_as_string(folder.path_join("experiment.toml"))
	run.champion = FileAccess.get_file_as_string(folder.path_join("best.toml"))
	var map_name: String = DainteMatch.map_named_in(run.experiment)
	if map_name:
		run.map = FileAccess.get_file_as_bytes(folder.path_join(map_name))
	var mistake: String = DainteMatch.new().start(run.experiment, run.champion, run.map, 1)
	if mistake:
		push_error("%s cannot be played: %s" % [folder, mistake])
		return null
	return run
