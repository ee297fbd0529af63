extends "suite.gd"
## Scripts that could crash or deadlock the engine. A deadlock shows as CI's timeout.

const REGION := Rect2i(0, 0, 24, 24)
const HERE := Vector2i.ZERO
const FAR := Vector2i(23, 23)


## Runs its action when an error is logged, which is in the middle of the call that failed.
class Meddler:
	extends Logger

	var action: Callable

	func _log_error(_function, _file, _line, _code, _rationale, _notify, _type, _traces) -> void:
		action.call()


## Runs its action in the middle of being read.
class MeddlingLayer:
	extends TileMapLayer

	var action: Callable

	@warning_ignore("native_method_override")
	func get_used_cells() -> Array[Vector2i]:
		return action.call()


var victim: LeapGrid


func run_threads(works: Array[Callable]) -> void:
	var threads := works.map(func(_work): return Thread.new())
	for i in works.size():
		threads[i].start(func():
			for turn in 150:
				works[i].call())
	for thread in threads:
		thread.wait_to_finish()


func crowd_on(grids: Array[LeapGrid]) -> LeapCrowd:
	var crowd := LeapCrowd.create(grids[0])
	for id in grids.size():
		crowd.add_unit(id, Vector2i(id, 0), grids[id])
		crowd.set_goal(id, FAR)
	return crowd


func test_threads_use_several_maps_in_opposite_orders() -> void:
	var one := LeapGrid.create("king", REGION)
	var other := LeapGrid.create("king", REGION)
	var boat := one.share_as("wazir")
	var crowds := [crowd_on([one.share(), other, boat]), crowd_on([other.share(), boat, one])]
	var flow := one.find_flow([FAR])
	var target := Rect2i(FAR, Vector2i.ONE)
	run_threads([
		crowds[0].step,
		crowds[1].step,
		func(): crowds[0].set_goal(0, random_cell(REGION)),
		func(): same(one.share().find_around(target, 1, 1, other).size(), 3),
		func(): same(other.share().find_around(target, 1, 1, boat).size(), 3),
		func(): one.set_terrain(random_cell(REGION), randi_range(1, 3)),
		func(): other.share_as("wazir").set_terrain(random_cell(REGION), randi_range(1, 3)),
		func(): boat.set_cost_table({2: randi_range(1, 9)}),
		func(): boat.share().prepare(0),
		func(): [one, other].pick_random().update_flow(flow, [FAR]),
		func(): check(flow.get_cost(HERE) >= 23),
	])


func on_a_thread(work: Callable) -> Variant:
	var thread := Thread.new()
	thread.start(work)
	return thread.wait_to_finish()


func test_a_thread_reads_layers() -> void:
	var ground := isometric_layer(Rect2i(0, 0, 3, 1))
	var above := isometric_layer(Rect2i(0, 0, 1, 1))
	above.position.x = ground.tile_set.tile_size.x
	var loaded: LeapGrid = on_a_thread(func(): return LeapGrid.from_tile_map_layer(ground))
	same(on_a_thread(loaded.overlay.bind(above)), OK)
	same(loaded.get_terrain_bytes(), PackedByteArray([1, 0, 1]))

	tree.root.add_child(ground)
	ground.position = -above.position
	var grid: LeapGrid = on_a_thread(func(): return LeapGrid.from_tile_map_layer(ground))
	refuses(on_a_thread.bind(grid.overlay.bind(above)), "only the main thread", ERR_UNAVAILABLE)
	same(grid.overlay(above), OK)
	same(grid.get_terrain_bytes(), PackedByteArray([1, 1, 0]))
	ground.free()
	refuses(grid.overlay.bind(above), "is freed", ERR_UNAVAILABLE)
	above.free()


func test_a_logger_calls_back_and_drops_the_grid() -> void:
	victim = LeapGrid.create("king", REGION)
	var crowd := crowd_on([victim])
	var distances := []
	var meddler := Meddler.new()
	meddler.action = func():
		victim.set_terrain(FAR, 2)
		crowd.step()
		distances.append(victim.find_distance(HERE, FAR))
		if distances.size() == 3:
			victim = null
	OS.add_logger(meddler)
	refuses(func(): return victim.set_terrain(-FAR, 1), "outside", ERR_PARAMETER_RANGE_ERROR)
	refuses(func(): return crowd.remove_unit(9), "no unit", ERR_DOES_NOT_EXIST)
	refuses(func(): return victim.find_path(HERE, -FAR), "outside", [])
	OS.remove_logger(meddler)
	same([distances, victim], [[24, 24, 24], null])


func test_a_layer_calls_back_lies_or_frees_its_tiles() -> void:
	var grid := LeapGrid.create("king", REGION)
	var layer := isometric_layer(Rect2i(0, 0, 2, 2))
	layer.set_script(MeddlingLayer)
	layer.action = func() -> Array[Vector2i]:
		grid.set_terrain(FAR, 2)
		layer.tile_set = null
		return [HERE, Vector2i.MAX, Vector2i.MIN]
	same(grid.overlay(layer), OK)
	same([grid.get_terrain(HERE), grid.get_terrain(FAR)], [LeapGrid.WALL, 2])
	layer.free()
