extends SceneTree
## Run with --editor. Fails unless the help describes each class and all its methods.


# The editor cancels an `await` when it reloads scripts.
func _initialize() -> void:
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(wait_for_help, CONNECT_DEFERRED | CONNECT_ONE_SHOT)


## Any page waits for the thread that loads the help, which adds extensions in a deferred call.
func wait_for_help() -> void:
	page_of("RefCounted")
	check_pages.call_deferred()


func check_pages() -> void:
	var failures := 0
	for type in ["LeapGrid", "LeapFlow", "LeapCrowd"]:
		var page := page_of(type)
		if "Method Descriptions" not in page or "currently no description" in page:
			push_error("the help does not describe ", type)
			failures += 1
	quit(failures)


func page_of(type: String) -> String:
	var editor := EditorInterface.get_script_editor()
	editor.goto_help("class_name:" + type)
	var help := editor.find_children(type, "EditorHelp", true, false)[0]
	var label: RichTextLabel = help.find_children("*", "RichTextLabel", false, false)[0]
	return label.get_parsed_text()
