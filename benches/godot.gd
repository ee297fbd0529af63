extends SceneTree
## Octile paths from GDScript, beside AStarGrid2D. Takes the map files as arguments. GDScript has no
## clock for CPU time, so these are elapsed times.

const PAIRS := 25
const ROUNDS := 2
const HILL_SPACING := 32


class Map:
	var region: Rect2i
	var costs: PackedByteArray

	func cell_at(index: int) -> Vector2i:
		@warning_ignore("integer_division")
		return Vector2i(index % region.size.x, index / region.size.x)

	func random_open_cell() -> Vector2i:
		var index := randi() % costs.size()
		return cell_at(index) if costs[index] else random_open_cell()


## Seconds for a path on each map, by who searched.
var times: Dictionary[String, Array]
var has_failed := false


func _initialize() -> void:
	seed(1)
	var maps := Array(OS.get_cmdline_user_args()).map(read_map)
	for map in maps if maps else [generate_map(1), generate_map(16)]:
		race(map, "level")
		add_hills(map)
		race(map, "hills")
	report("octile path", "level", "level theirs", "AStarGrid2D", 10)
	report("octile path", "level", "level jumping", "AStarGrid2D, jumping", 0)
	report("octile path, prepared", "level prepared", "level jumping", "AStarGrid2D, jumping", 0)
	report("octile path on hills", "hills", "hills theirs", "AStarGrid2D", 0)
	report("octile path on hills, prepared", "hills prepared", "hills theirs", "AStarGrid2D", 30)
	quit(int(has_failed))


func read_map(path: String) -> Map:
	var lines := FileAccess.get_file_as_string(path).replace("\r", "").split("\n", false)
	var map := Map.new()
	map.region = Rect2i(0, 0, lines[2].to_int(), lines[1].to_int())
	for letter in "".join(lines.slice(4)):
		map.costs.append(int(letter in ".GS"))
	return map


## Square blocks of wall over about a fifth of the map.
func generate_map(block: int) -> Map:
	var picture := Image.create_empty(512, 512, false, Image.FORMAT_R8)
	picture.fill(Color8(1, 0, 0))
	for i in int(0.22 * 512 * 512 / block / block):
		picture.fill_rect(Rect2i(randi() % 512, randi() % 512, block, block), Color.BLACK)
	var map := Map.new()
	map.region = Rect2i(Vector2i.ZERO, picture.get_size())
	map.costs = picture.get_data()
	return map


## Costs of 1 to 9 from value noise, as in maps.h.
func add_hills(map: Map) -> void:
	var heights: Dictionary[Vector2i, float]
	for y in range(0, map.region.size.y + HILL_SPACING, HILL_SPACING):
		for x in range(0, map.region.size.x + HILL_SPACING, HILL_SPACING):
			heights[Vector2i(x, y)] = randf_range(1, 9.99)
	for index in map.costs.size():
		if not map.costs[index]:
			continue
		var offset := map.cell_at(index) % HILL_SPACING
		var knot := map.cell_at(index) - offset
		var share := Vector2(offset) / HILL_SPACING
		var below := knot + Vector2i(0, HILL_SPACING)
		var right := Vector2i(HILL_SPACING, 0)
		var upper := lerpf(heights[knot], heights[knot + right], share.x)
		var lower := lerpf(heights[below], heights[below + right], share.x)
		map.costs[index] = int(lerpf(upper, lower, share.y))


## With its defaults, but that it cuts no corners.
func astar_of(map: Map) -> AStarGrid2D:
	var astar := AStarGrid2D.new()
	astar.region = map.region
	astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	astar.update()
	for index in map.costs.size():
		if map.costs[index] == LeapGrid.WALL:
			astar.set_point_solid(map.cell_at(index))
		elif map.costs[index] > 1:
			astar.set_point_weight_scale(map.cell_at(index), map.costs[index])
	return astar


func race(map: Map, terrain: String) -> void:
	var grid := LeapGrid.create("octile", map.region)
	grid.set_corners(LeapGrid.CORNERS_NO_CUT)
	grid.set_terrain_bytes(map.costs)
	var astar := astar_of(map)
	var pairs: Array[Array]
	while pairs.size() < PAIRS:
		var pair := [map.random_open_cell(), map.random_open_cell()]
		if grid.is_reachable(pair[0], pair[1]):
			pairs.append(pair)

	var theirs := time_paths(terrain + " theirs", astar.get_id_path, pairs)
	check_lengths(astar, time_paths(terrain, grid.find_path, pairs), theirs)
	grid.prepare()
	check_lengths(astar, time_paths(terrain + " prepared", grid.find_path, pairs), theirs)
	if terrain == "level":  # Jumping ignores weights, and gives only the turning points.
		astar.jumping_enabled = true
		time_paths("level jumping", astar.get_id_path, pairs)


## Records the time of a path in the best round, and returns the paths.
func time_paths(who: String, find: Callable, pairs: Array[Array]) -> Array:
	var paths := []
	var best := INF
	for attempt in ROUNDS:
		paths.clear()
		var began := Time.get_ticks_usec()
		for pair in pairs:
			paths.append(find.call(pair[0], pair[1]))
		best = minf(best, Time.get_ticks_usec() - began)
	times.get_or_add(who, []).append(best * 1e-6 / pairs.size())
	return paths


func length_of(astar: AStarGrid2D, path: Array[Vector2i]) -> float:
	var length := 0.0
	for i in range(1, path.size()):
		length += path[i - 1].distance_to(path[i]) * astar.get_point_weight_scale(path[i])
	return length


func check_lengths(astar: AStarGrid2D, ours: Array, theirs: Array) -> void:
	for i in ours.size():
		var expected := length_of(astar, theirs[i])
		if absf(length_of(astar, ours[i]) - expected) > expected * 1e-4:
			push_error("a path from %s is not as long as AStarGrid2D's" % theirs[i][0])
			has_failed = true


func geometric_mean(values: Array) -> float:
	return exp(values.reduce(func(sum, value): return sum + log(value), 0.0) / values.size())


func time_text(time: float) -> String:
	return "%.2f ms" % (time * 1e3) if time >= 1e-3 else "%.0f µs" % (time * 1e6)


## A row of the benchmarks' table. A target of 0 only shows the figure.
func report(work: String, who: String, other: String, peer: String, target: int) -> void:
	var ours := geometric_mean(times[who])
	var theirs := geometric_mean(times[other])
	var verdict := "≥ %d%s" % [target, "" if theirs / ours >= target else " **missed**"] if target else ""
	var cells := [work, time_text(ours), peer, time_text(theirs), theirs / ours, verdict]
	print("| from GDScript: %s | %s | %s: %s | %.1f× faster | %s |" % cells)
