extends RefCounted
## What the suites share.


class ErrorLog:
	extends Logger

	var messages: PackedStringArray
	var lock := Mutex.new()

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _traces) -> void:
		lock.lock()
		messages.append(code + rationale)
		lock.unlock()

	func take() -> PackedStringArray:
		var taken := messages
		messages = []
		return taken


var errors: ErrorLog
var tree: SceneTree


func check(holds: bool, what := "") -> void:
	if not holds:
		push_error("a check fails: ", what)


func same(actual: Variant, expected: Variant) -> void:
	check(is_same(actual, expected) or actual == expected, "%s is not %s" % [actual, expected])


## The call logs just one error, which holds the words, and gives the result.
func refuses(call: Callable, words: String, result: Variant) -> void:
	var earlier := errors.take()
	var actual: Variant = call.call()
	var logged := errors.take()
	errors.messages = earlier
	check(logged.size() == 1 and words in logged[0], "%s for '%s'" % [logged, words])
	same(actual, result)


## A grid from rows in which a digit is a cost and # a wall.
func grid_of(piece: String, rows: Array[String]) -> LeapGrid:
	var grid := LeapGrid.create(piece, Rect2i(0, 0, rows[0].length(), rows.size()))
	for y in rows.size():
		for x in rows[y].length():
			grid.set_terrain(Vector2i(x, y), rows[y][x].to_int())
	return grid


func random_cell(region: Rect2i) -> Vector2i:
	return region.position + Vector2i(randi() % region.size.x, randi() % region.size.y)


func cells_of(region: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i]
	for y in range(region.position.y, region.end.y):
		for x in range(region.position.x, region.end.x):
			cells.append(Vector2i(x, y))
	return cells
