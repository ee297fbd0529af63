extends "suite.gd"
## How the addon behaves inside the engine: errors, threads, memory, documentation and the demo.

const FAR := Vector2i(99, 99)
const HERE := Vector2i.ZERO
const INT32_MAX := 0x7fffffff


func test_errors_are_logged_and_change_nothing() -> void:
	var grid := grid_of("king", ["12", "34"])
	var before := grid.to_bytes()
	refuses(func(): return LeapGrid.create("dragon"), "create", null)
	refuses(func(): return LeapGrid.create("king", Rect2i(0, 0, -1, 4)), "no area", null)
	refuses(func(): return LeapGrid.create("king", Rect2i(9, 0, INT32_MAX, 4)), "range", null)
	refuses(func(): return LeapGrid.from_bytes(before.slice(1)), "from_bytes", null)
	refuses(func(): return grid.set_terrain(HERE, 256), "cost: 256 is not from 0 to 255", ERR_PARAMETER_RANGE_ERROR)
	refuses(func(): return grid.set_terrain_bytes([1]), "one byte for each cell", ERR_INVALID_PARAMETER)
	refuses(func(): return grid.fill_terrain(Rect2i(0, 0, -3, 1), 1), "negative", ERR_INVALID_PARAMETER)
	for weight in [0, 1.5, 256, NAN]:
		refuses(func(): return grid.set_point_weight_scale(HERE, weight), "whole number", ERR_PARAMETER_RANGE_ERROR)
	refuses(func(): return grid.set_point_solid(FAR), "set_point_solid", ERR_PARAMETER_RANGE_ERROR)
	refuses(func(): return grid.set_mark(HERE, 64), "set_mark", ERR_INVALID_PARAMETER)
	refuses(func(): return grid.remove_wormhole(1), "remove_wormhole", ERR_DOES_NOT_EXIST)
	refuses(grid.call.bind("set_blockers", [HERE, "there"]), "expected Vector2i, not String", ERR_INVALID_PARAMETER)
	refuses(func(): return grid.find_distance(HERE, FAR), "find_distance", -1)
	refuses(func(): return grid.find_range(HERE, -1), "max_cost", {})
	refuses(func(): return grid.find_flow([HERE], [1, 2]), "one cost for each goal", null)
	refuses(func(): return grid.find_flow([HERE]).get_cost(FAR), "get_cost", -1)
	refuses(func(): return grid.find_route(HERE, [], "there"), "expected Vector2i", {})
	refuses(func(): return grid.find_tours({}, 1 << 40), "limit", [])
	refuses(func(): return LeapGrid.create("king").find_flow([HERE]), "find_flow", null)
	refuses(func(): return LeapGrid.create("king").find_path(HERE, Vector2i(INT32_MAX, 0)), "items", [])
	refuses(func(): return grid.find_path(HERE, FAR, 0), "find_path", [])
	same(grid.get_status(), LeapGrid.STATUS_ERROR)
	check(grid.get_message() != "")
	same(grid.to_bytes(), before)


func test_errors_name_what_was_passed() -> void:
	var grid := grid_of("king", ["12", "34"])
	var gone := [Node.new()]
	gone[0].free()
	for case in [[gone[0], "a freed object"], [tree.root, "Window"], [^"Ground", "NodePath"], [null, "null"]]:
		refuses(func(): return grid.overlay(case[0]), "not a TileMapLayer, but " + case[1], ERR_INVALID_PARAMETER)
		refuses(grid.set_blockers.bind([case[0]]), "expected Vector2i, not " + case[1], ERR_INVALID_PARAMETER)
	refuses(grid.share_as.bind("cost"), 'the piece "cost"', null)
	refuses(grid.find_path.bind(HERE, FAR), "(99, 99) is outside the grid, (0, 0) to (1, 1)", [])
	refuses(grid.find_path.bind(HERE, HERE, 3), "the flag 2", [])
	refuses(grid.set_mark.bind(FAR, 64), "the flag 64", ERR_INVALID_PARAMETER)
	refuses(grid.find_flow.bind([HERE], [], -2), "max_cost: -2", null)
	var crowd := LeapCrowd.create(grid)
	for id in [-1, grid.get_instance_id()]:
		crowd.add_unit(id, HERE)
	refuses(crowd.step, "id -1 at (0, 0) and id %d at (0, 0)" % grid.get_instance_id(), {})


func test_typed_and_untyped_calls_agree() -> void:
	var grid := LeapGrid.create("king", Rect2i(0, 0, 4, 4), 0)
	var typed: Array[Vector2i] = grid.find_path(HERE, Vector2i(3, 3), 0)
	same(typed.size(), 4)
	same(grid.call(&"find_path", Vector2.ZERO, Vector2(3, 3)), typed)
	var targets: Array[Vector2i] = [Vector2i(3, 3)]
	same(grid.find_route(HERE, targets, null), grid.call(&"find_route", HERE, targets))
	var status: LeapGrid.Status = grid.get_status()
	same(status, LeapGrid.Status.STATUS_OK)
	same(grid.duplicate("").get_reference_count(), grid.call(&"duplicate").get_reference_count())


func test_null_objects_in_typed_calls() -> void:
	var grid := LeapGrid.create("king", Rect2i(0, 0, 4, 4))
	var no_flow: LeapFlow = null
	var no_grid: LeapGrid = null
	var goals: Array[Vector2i] = [HERE]
	refuses(func(): return grid.update_flow(no_flow, goals, PackedInt32Array(), -1, 0), "null", ERR_INVALID_PARAMETER)
	refuses(func(): return LeapCrowd.create(no_grid), "null", null)
	same([ClassDB.can_instantiate("LeapGrid"), ClassDB.can_instantiate("LeapCrowd")], [false, false])


func odd_argument(type: int, object: Object) -> Variant:
	var numbers := [0, 1, 2, 3, 5, -1, -2, 255, 65536, INT32_MAX, -INT32_MAX - 1]
	var cell := func(): return Vector2i(numbers.pick_random(), numbers.pick_random())
	var choices: Array = {
		TYPE_BOOL: [false, true],
		TYPE_INT: numbers + [1 << 62],
		TYPE_FLOAT: [0.0, 2.0, 0.5, INF, NAN],
		TYPE_STRING: ["", "king", "hex", "2x2 rook", "é", "99,1"],
		TYPE_VECTOR2I: [cell.call(), HERE, Vector2i(1, 2)],
		TYPE_RECT2I: [Rect2i(), Rect2i(cell.call(), Vector2i(3, -3)), Rect2i(HERE, Vector2i.MAX), Rect2i(1, 1, 2, 2)],
		TYPE_ARRAY: [[], [cell.call()], [HERE, Vector2i(1, 2)], [null]],
		TYPE_DICTIONARY: [{}, {cell.call(): numbers.pick_random()}, {1: 2}, {HERE: "last"}],
		TYPE_PACKED_BYTE_ARRAY: [[], [0, 1, 2, 3]],
		TYPE_PACKED_INT32_ARRAY: [[], [numbers.pick_random()]],
		TYPE_OBJECT: [null, object],
		TYPE_NIL: [null, cell.call(), self, LeapGrid.create("king"), LeapGrid.create("king", Rect2i(0, 0, 4, 4))],
	}[type]
	return choices.pick_random()


func small_grid(is_isometric: bool) -> LeapGrid:
	if not is_isometric:
		return LeapGrid.create("knight", Rect2i(0, 0, 4, 4))
	var layer := isometric_layer(Rect2i(0, 0, 3, 4))
	var grid := LeapGrid.from_tile_map_layer(layer)
	layer.free()
	return grid


func test_odd_arguments_only_log_errors() -> void:
	var earlier := errors.take()
	for type in ["LeapGrid", "LeapFlow", "LeapCrowd"]:
		for method in ClassDB.class_get_method_list(type, true):
			for i in 60:
				var grid := small_grid(i % 2 == 0)
				var objects := {"LeapGrid": grid, "LeapFlow": grid.find_flow([HERE]), "LeapCrowd": LeapCrowd.create(grid)}
				objects.LeapCrowd.add_unit(1, HERE)
				var odd := func(parameter): return odd_argument(parameter.type, objects.get(String(parameter.class_name)))
				objects[type].callv(method.name, method.args.map(odd))
				objects.LeapCrowd.step()
	var logged := Array(errors.take())
	errors.messages = earlier
	check(logged.size() > 100)
	same(logged.filter(func(message): return not message.begins_with("leapgrid: ")), [])


func test_threads_query_while_the_map_changes() -> void:
	var grid := LeapGrid.create("wazir", Rect2i(0, 0, 100, 100))
	var work := func(index: int) -> void:
		var own := grid.share() if index % 2 else grid
		for i in 50:
			own.set_terrain(Vector2i(1 + i, 1 + index), 1 + i % 9)
			same(own.find_distance(HERE, FAR), 198)
	WorkerThreadPool.wait_for_group_task_completion(WorkerThreadPool.add_group_task(work, 8, 4, true))


func test_nothing_leaks() -> void:
	var work := func() -> void:
		var grid := LeapGrid.create("king", Rect2i(0, 0, 9, 9), 0)
		grid.find_flow([HERE]).get_costs()
		grid.find_path(HERE, Vector2i(8, 8), 0)
		grid.call(&"find_range", HERE, 3)
		grid.get_piece()
		grid.find_plan([HERE], [Vector2i(3, 3)])
		var crowd := LeapCrowd.create(grid)
		crowd.add_unit(1, HERE, grid.share_as("wazir"))
		crowd.step()
	work.call()
	var before := OS.get_static_memory_usage()
	for i in 100:
		work.call()
	check(OS.get_static_memory_usage() <= before)


## Each method with its parameters, and each constant with its value.
func documented(path: String) -> Dictionary:
	var items := {}
	var parameters: Array
	var xml := XMLParser.new()
	xml.open(path)
	while xml.read() == OK:
		if xml.get_node_type() != XMLParser.NODE_ELEMENT:
			continue
		var item := xml.get_named_attribute_value_safe("name")
		match xml.get_node_name():
			"method":
				parameters = []
				items[item] = parameters
			"param":
				parameters.append([item, xml.has_attribute("default")])
			"constant":
				items[item] = xml.get_named_attribute_value("value").to_int()
	return items


func test_the_class_reference_is_complete() -> void:
	for type in ["LeapGrid", "LeapFlow", "LeapCrowd"]:
		var items := {}
		for method in ClassDB.class_get_method_list(type, true):
			var required: int = method.args.size() - method.default_args.size()
			items[method.name] = range(method.args.size()).map(func(i): return [method.args[i].name, i >= required])
		for constant in ClassDB.class_get_integer_constant_list(type, true):
			items[constant] = ClassDB.class_get_integer_constant(type, constant)
		same(documented("res://doc/%s.xml" % type), items)


func test_the_demo() -> void:
	var demo: Node2D = load("res://demo.tscn").instantiate()
	tree.root.add_child(demo)
	same(demo.jumps.size(), 1)
	var enemies: Array = demo.enemies.duplicate()
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = demo.ground.map_to_local(demo.PORTALS[1])
	tree.root.push_input(click, true)
	same(demo.hero, demo.PORTALS[1])
	check(demo.enemies != enemies)
	check(Vector2i(0, 0) in demo.in_sight and Vector2i(12, 7) not in demo.explored)

	for button_and_cell in [[MOUSE_BUTTON_LEFT, Vector2i(15, 0)], [MOUSE_BUTTON_RIGHT, Vector2i(12, 6)]]:
		click.button_index = button_and_cell[0]
		click.position = demo.ground.map_to_local(button_and_cell[1])
		tree.root.push_input(click, true)
	for tick in 100:
		demo._process(demo.TICK)
	for id in demo.squad.get_cells():
		check(demo.squad.get_step_flags(id) & LeapCrowd.STEP_ARRIVED)
	check(Vector2i(0, 0) in demo.explored and Vector2i(0, 0) not in demo.in_sight and Vector2i(12, 7) in demo.in_sight)
	demo.free()
