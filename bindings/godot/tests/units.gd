extends "suite.gd"
## Kinds of unit on one map, their turns and flows, and many units at once.

const WATER := 9
const ORIGIN := Vector2i.ZERO


func test_a_boat_shares_the_map() -> void:
	var soldier := grid_of("wazir", ["1#111", "99999"])
	var boat := soldier.share_as("king")
	same(boat.set_cost_table({WATER: 1}, LeapGrid.WALL), OK)
	var distances := func(): return [soldier, boat].map(func(g): return g.find_distance(Vector2i(0, 1), Vector2i(4, 1)))
	same(distances.call(), [30, 4])
	same([soldier.is_point_solid(ORIGIN), boat.is_point_solid(ORIGIN), boat.get_terrain(ORIGIN)], [false, true, 1])
	soldier.set_terrain(Vector2i(2, 1), 1)
	same(distances.call(), [22, -1])
	for copy in [boat.share(), boat.duplicate(), LeapGrid.from_bytes(boat.to_bytes())]:
		same(copy.get_cost_table(), boat.get_cost_table())
	refuses(boat.set_cost_table.bind({256: 1}), "terrain: 256", ERR_PARAMETER_RANGE_ERROR)
	refuses(boat.share_as.bind("hex"), "layout", null)
	boat.set_cost_table({})
	same(boat.get_cost_table(), PackedByteArray(range(256)))
	soldier.set_cost_table({}, 1)
	same([soldier.get_cost_table()[LeapGrid.WALL], soldier.get_cost_table()[WATER]], [LeapGrid.WALL, 1])


func test_waypoints() -> void:
	var grid := LeapGrid.create("octile", Rect2i(0, 0, 9, 9))
	same(grid.find_path(ORIGIN, Vector2i(8, 3), LeapGrid.PATH_WAYPOINTS), [ORIGIN, Vector2i(8, 3)])
	same(grid.get_path_details().costs, PackedInt64Array([0, 5 * 70 + 3 * 99]))
	var bend := grid_of("wazir", ["111", "##1", "##1"])
	same(bend.find_path(ORIGIN, Vector2i(2, 2), LeapGrid.PATH_WAYPOINTS), [ORIGIN, Vector2i(2, 0), Vector2i(2, 2)])


func test_movement_points() -> void:
	var grid := grid_of("wazir", ["1221"])
	var end := Vector2i(3, 0)
	grid.set_movement_points(3)
	grid.find_path(ORIGIN, end)
	same(grid.get_path_details().costs, PackedInt64Array([0, 2, 5, 6]))
	same(grid.get_path_details().new_turns, PackedInt32Array([2]))
	refuses(grid.find_flow.bind([end]), "movement points", null)
	grid.set_movement_points(3, 1)
	same(grid.find_range(ORIGIN, 1), {ORIGIN: 0})
	same(grid.find_range(ORIGIN, 3), {ORIGIN: 0, Vector2i(1, 0): 3})
	var distance := func(rule: int) -> int:
		grid.set_movement_points(1 if rule != LeapGrid.OVERSPEND_LAST_POINT else 3, -1, rule)
		return grid.find_distance(ORIGIN, end)
	same([LeapGrid.OVERSPEND_NEVER, LeapGrid.OVERSPEND_FULL_TURN, LeapGrid.OVERSPEND_LAST_POINT].map(distance), [-1, 3, 4])
	refuses(grid.set_movement_points.bind(3, 4), "set_movement_points", ERR_INVALID_PARAMETER)
	grid.set_movement_points(0)
	same(grid.find_distance(ORIGIN, end), 5)


func test_a_kept_flow_follows_edits() -> void:
	var region := Rect2i(-3, -2, 20, 16)
	var grid := LeapGrid.create("octile", region)
	var flow := LeapFlow.new()
	same([flow.get_cost(ORIGIN), flow.get_next(Vector2i.ONE), flow.get_region()], [-1, Vector2i.ONE, Rect2i()])
	for i in 10:
		grid.set_terrain(random_cell(region), randi() % 4)
		same(grid.update_flow(flow, [ORIGIN]), OK)
		same(Array(flow.get_costs()), cells_of(region).map(grid.find_distance.bind(ORIGIN)))
	grid.add_wormhole(Vector2i(15, 13), 1, 7)
	grid.add_wormhole(ORIGIN, 2, 7)
	grid.update_flow(flow, [ORIGIN])
	same([flow.get_next(Vector2i(15, 13)), flow.get_jump_network(Vector2i(15, 13))], [ORIGIN, 7])
	same(flow.get_jump_network(Vector2i.ONE), -1)


func test_flows_spread_over_calls() -> void:
	var grid := LeapGrid.create("wazir", Rect2i(0, 0, 150, 150))
	grid.set_terrain(Vector2i(5, 5), 3)
	var far := Vector2i(149, 149)
	var flow := grid.find_flow([ORIGIN])
	grid.set_effort(grid.get_spent() >> 3)
	var calls := 1
	while grid.update_flow(flow, [far]) == ERR_TIMEOUT:
		same(flow.get_cost(far), 298)
		calls += 1
	same([flow.get_cost(far), calls > 2], [0, true])
	flow = grid.find_flow([ORIGIN], [], -1, LeapGrid.FLOW_RESUME)
	same([flow, grid.get_status()], [null, LeapGrid.STATUS_GAVE_UP])
	while grid.get_status() == LeapGrid.STATUS_GAVE_UP:
		flow = grid.find_flow([ORIGIN], [], -1, LeapGrid.FLOW_RESUME)
	same(flow.get_cost(far), 298)


## Every unit waited or made a legal move, and no two met or changed places.
func check_tick(grid: LeapGrid, before: Array, after: Array) -> void:
	for i in after.size():
		check(after[i] == before[i] or after[i] in grid.find_moves(before[i]), "a move is illegal")
		same(after.count(after[i]), 1)
		var ousted := before.find(after[i])
		check(ousted in [-1, i] or after[ousted] != before[i], "two change places")


func has_arrived(id: int, crowd: LeapCrowd) -> bool:
	return crowd.get_step_flags(id) & LeapCrowd.STEP_ARRIVED


func test_two_armies_pass_a_gate() -> void:
	var grid := LeapGrid.create("octile", Rect2i(0, 0, 21, 9))
	grid.fill_solid_region(Rect2i(10, 0, 1, 6))
	var crowd := LeapCrowd.create(grid)
	for cell in cells_of(Rect2i(0, 0, 3, 4)) + cells_of(Rect2i(18, 0, 3, 4)):
		var id: int = -100 * cell.x + cell.y
		crowd.add_unit(id, cell)
		crowd.set_goal(id, Vector2i(17 if cell.x < 10 else 3, 3))
	for tick in 80:
		var before := crowd.get_cells()
		var moves := crowd.step()
		check_tick(grid, before.values(), crowd.get_cells().values())
		check(moves.keys().all(func(id): return moves[id] != before[id]))
		same(before.merged(moves, true), crowd.get_cells())
	for id in crowd.get_cells():
		check(has_arrived(id, crowd) and crowd.get_cell(id).distance_to(crowd.get_goal(id)) < 4)


func test_the_states_of_a_unit() -> void:
	var grid := grid_of("wazir", ["1311"])
	var crowd := LeapCrowd.create(grid)
	crowd.add_unit(5, ORIGIN)
	crowd.add_unit(6, Vector2i(2, 0))
	same([crowd.step(), crowd.get_state(5)], [{}, LeapCrowd.UNIT_IDLE])
	crowd.set_state(6, LeapCrowd.UNIT_HOLD)
	crowd.set_state(5, LeapCrowd.UNIT_BUSY)
	crowd.set_goal(5, Vector2i(3, 0))
	same(crowd.step(), {})
	crowd.set_state(5, LeapCrowd.UNIT_MOVING)
	same([crowd.step(), crowd.get_step_cost(5)], [{5: Vector2i(1, 0)}, 3])
	check(crowd.get_step_flags(5) & LeapCrowd.STEP_CUT_OFF)
	crowd.set_cell(6, Vector2i(1, 0))
	refuses(crowd.step, "overlap: id 5 at (1, 0) and id 6 at (1, 0)", {})
	refuses(crowd.add_unit.bind(5, ORIGIN), "taken", ERR_ALREADY_EXISTS)
	crowd.remove_unit(5)
	same([crowd.has_unit(5), crowd.get_cells()], [false, {6: Vector2i(1, 0)}])
	refuses(crowd.set_goal.bind(5, ORIGIN), "no unit has the id 5", ERR_DOES_NOT_EXIST)
	refuses(crowd.set_goal.bind(6, Vector2i(4, 0)), "outside the grid", ERR_PARAMETER_RANGE_ERROR)
	grid.set_blockers([Vector2i(2, 0)])
	crowd.set_goal(6, Vector2i(3, 0))
	same(crowd.step(), {})


func test_a_crowd_of_several_kinds() -> void:
	var soldier := grid_of("wazir", ["111", "999"])
	soldier.set_cost_table({WATER: LeapGrid.WALL})
	var crowd := LeapCrowd.create(soldier)
	crowd.add_unit(0, ORIGIN)
	crowd.set_goal(0, Vector2i(2, 0))
	for piece in ["wazir", "dabbaba"]:
		var boat := soldier.share_as(piece)
		boat.set_cost_table({WATER: 1}, LeapGrid.WALL)
		crowd.add_unit(1, Vector2i(0, 1), boat)
		crowd.set_goal(1, Vector2i(2, 1))
		same(crowd.step()[1], Vector2i(1 if piece == "wazir" else 2, 1))
		crowd.remove_unit(1)
	check(has_arrived(0, crowd))


func test_a_crowd_outlives_a_unit_that_it_cannot_move() -> void:
	var grid := grid_of("wazir", ["111", "111"])
	var crowd := LeapCrowd.create(grid)
	crowd.add_unit(0, ORIGIN)
	crowd.set_goal(0, Vector2i(1, 0))
	for other in [LeapGrid.create("hex", grid.get_region()), LeapGrid.create("king", grid.get_region(), LeapGrid.WRAP_X)]:
		refuses(crowd.add_unit.bind(1, Vector2i.ONE, other), "wrap or layout", ERR_INVALID_PARAMETER)
	var rook := grid.share_as("rook")
	for id in [1, 2]:
		crowd.add_unit(id, Vector2i(id, 1), rook)
	for id in [1, 2]:
		refuses(crowd.step, "rides", {})
		crowd.remove_unit(id)
	same(crowd.step(), {0: Vector2i(1, 0)})


func test_plans() -> void:
	var grid := grid_of("wazir", ["111", "#1#"])
	var ends: Array[Vector2i] = [Vector2i(2, 0), ORIGIN]
	var plan := grid.find_plan([ORIGIN, ends[0]], ends)
	same([plan.cost, plan.lower_bound, grid.get_status()], [7, 7, LeapGrid.STATUS_OK])
	var at := func(tick: int): return plan.paths.map(func(path): return path[tick])
	same([at.call(0), at.call(4)], [[ORIGIN, ends[0]], ends])
	for tick in 4:
		check_tick(grid, at.call(tick), at.call(tick + 1))
	refuses(grid.find_plan.bind([ORIGIN, ORIGIN], ends), "units 0 and 1 overlap", {})
	grid.set_point_solid(Vector2i(1, 1))
	same([grid.find_plan([ORIGIN, ends[0]], ends), grid.get_status()], [{}, LeapGrid.STATUS_UNREACHABLE])
