extends "suite.gd"
## Grids from a TileMapLayer, against Godot's own idea of which cells touch.

const REGION := Rect2i(-3, -5, 9, 9)


## A layer whose tile (i, 0) has the ith of the costs, and is solid if that is 7.
func new_layer(costs: Array) -> TileMapLayer:
	var tiles := TileSet.new()
	for data in [["cost", typeof(costs[0])], ["solid", TYPE_BOOL]]:
		tiles.add_custom_data_layer()
		tiles.set_custom_data_layer_name(tiles.get_custom_data_layers_count() - 1, data[0])
		tiles.set_custom_data_layer_type(tiles.get_custom_data_layers_count() - 1, data[1])
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create_empty(128, 16, false, Image.FORMAT_L8))
	tiles.add_source(atlas)
	var layer := TileMapLayer.new()
	layer.tile_set = tiles
	for i in costs.size():
		atlas.create_tile(Vector2i(i, 0))
		atlas.get_tile_data(Vector2i(i, 0), 0).set_custom_data("cost", costs[i])
		atlas.get_tile_data(Vector2i(i, 0), 0).set_custom_data("solid", is_same(costs[i], 7))
		layer.set_cell(Vector2i(i, 0), 0, Vector2i(i, 0))
	tree.root.add_child(layer)
	return layer


func test_custom_data() -> void:
	var layer := new_layer([2, 0, 7, 255])
	layer.set_cell(Vector2i(-2, 0), 0, Vector2i.ZERO)
	var grid := LeapGrid.from_tile_map_layer(layer, "", "cost", "solid")
	same(grid.get_region(), Rect2i(-2, 0, 6, 1))
	same(grid.get_piece(), LeapGrid.create("octile", REGION).get_piece())
	same(grid.get_terrain_bytes(), PackedByteArray([2, 0, 2, 1, 0, 255]))
	same(LeapGrid.from_tile_map_layer(layer).get_terrain_bytes(), PackedByteArray([1, 0, 1, 1, 1, 1]))
	same(LeapGrid.from_tile_map_layer(new_layer([3.0]), "king", "cost").get_terrain(Vector2i.ZERO), 3)


func test_alternative_scene_and_missing_tiles() -> void:
	var layer := new_layer([2])
	var atlas: TileSetAtlasSource = layer.tile_set.get_source(0)
	var alternative := atlas.create_alternative_tile(Vector2i.ZERO)
	atlas.get_tile_data(Vector2i.ZERO, alternative).set_custom_data("cost", 4)
	layer.set_cell(Vector2i(1, 0), 0, Vector2i.ZERO, alternative | TileSetAtlasSource.TRANSFORM_FLIP_V)
	layer.set_cell(Vector2i(2, 0), layer.tile_set.add_source(TileSetScenesCollectionSource.new()), Vector2i.ZERO, 1)
	layer.set_cell(Vector2i(3, 0), 0, Vector2i(5, 0))
	layer.set_cell(Vector2i(4, 0), 9, Vector2i.ZERO)
	same(terrain_of(layer, "cost"), [2, 4, 1, 1, 1])
	layer.free()


func test_overlays() -> void:
	var grid := grid_of("king", ["15#11"])
	grid.overlay(new_layer([3, 3, 3, 7, 1, 9]), "cost", "solid")
	same(grid.get_terrain_bytes(), PackedByteArray([3, 5, 0, 0, 1]))
	grid.overlay(new_layer([1]))
	same(grid.get_terrain_bytes(), PackedByteArray([0, 5, 0, 0, 1]))


## Gives the tile (i, 0) a collision polygon on a physics layer of its own, with these collision bits.
func add_obstacle(layer: TileMapLayer, i: int, box := Rect2(-8, -8, 16, 16), bits := 1) -> void:
	var physics := layer.tile_set.get_physics_layers_count()
	layer.tile_set.add_physics_layer()
	layer.tile_set.set_physics_layer_collision_layer(physics, bits)
	var tile: TileData = layer.tile_set.get_source(0).get_tile_data(Vector2i(i, 0), 0)
	var corners := [box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)]
	tile.add_collision_polygon(physics)
	tile.set_collision_polygon_points(physics, 0, corners)


func filled_layer(region: Rect2i, tile_size := Vector2i(16, 16)) -> TileMapLayer:
	var layer := new_layer([1])
	layer.tile_set.tile_size = tile_size
	layer.clear()
	for cell in cells_of(region):
		layer.set_cell(cell, 0, Vector2i.ZERO)
	return layer


func walls_of(grid: LeapGrid) -> Array[Vector2i]:
	return cells_of(grid.get_region()).filter(grid.is_point_solid)


func terrain_of(layer: TileMapLayer, cost := "", solid := "", mask := -1) -> Array:
	return Array(LeapGrid.from_tile_map_layer(layer, "", cost, solid, mask).get_terrain_bytes())


func test_collision_polygons_are_walls() -> void:
	var layer := new_layer([2, 3, 4, 5])
	add_obstacle(layer, 1)
	add_obstacle(layer, 2, Rect2(-8, 4, 16, 4), 2)
	same(terrain_of(layer), [1, 0, 0, 1])
	same(terrain_of(layer, "cost", "solid"), [2, 0, 0, 5])
	same(terrain_of(layer, "cost", "", 2), [2, 3, 0, 5])
	var grid := grid_of("king", ["1111"])
	grid.overlay(layer, "cost")
	same(grid.get_terrain_bytes(), PackedByteArray([2, 0, 0, 5]))
	grid = grid_of("king", ["1111"])
	grid.overlay(layer, "", "", 1)
	same(grid.get_terrain_bytes(), PackedByteArray([1, 0, 1, 1]))
	layer.collision_enabled = false
	same(terrain_of(layer), [1, 1, 1, 1])


## Godot's physics says which centres the polygon covers, however the tile is flipped.
func test_a_polygon_reaches_beyond_its_cell() -> void:
	var layer := new_layer([1, 1])
	add_obstacle(layer, 1, Rect2(-8, -8, 48, 32))
	layer.position = Vector2(5000, 5000)
	for cell in cells_of(REGION):
		layer.set_cell(cell, 0, Vector2i.ZERO)
	var is_hit := func(cell: Vector2i) -> bool:
		var probe := PhysicsPointQueryParameters2D.new()
		probe.position = layer.to_global(layer.map_to_local(cell))
		return not layer.get_world_2d().direct_space_state.intersect_point(probe).is_empty()
	for flips in 8:
		layer.set_cell(Vector2i.ZERO, 0, Vector2i(1, 0), flips * TileSetAtlasSource.TRANSFORM_FLIP_H)
		layer.update_internals()
		await tree.physics_frame
		await tree.physics_frame
		var walls := walls_of(LeapGrid.from_tile_map_layer(layer))
		same(walls.size(), 6)
		same(walls, cells_of(REGION).filter(is_hit))


func test_a_cost_that_was_never_set() -> void:
	var layer := new_layer([0, 3, 7])
	same(terrain_of(layer, "cost", "solid"), [1, 3, 0])
	var grid := grid_of("king", ["211"])
	grid.overlay(layer, "cost", "solid")
	same(grid.get_terrain_bytes(), PackedByteArray([2, 3, 0]))
	same(terrain_of(layer, "cost"), [0, 3, 7])  # Nothing else could say what is a wall.
	add_obstacle(layer, 2)
	same(terrain_of(layer, "cost"), [1, 3, 0])


func walls_under(above: TileMapLayer, ground := filled_layer(REGION)) -> Array[Vector2i]:
	var grid := LeapGrid.from_tile_map_layer(ground).duplicate()
	same(grid.overlay(above), OK)
	return walls_of(grid)


func test_an_overlay_has_its_own_position_and_tile_size() -> void:
	var above := filled_layer(Rect2i(0, 0, 1, 1))
	for offset in [Vector2(32, -16), Vector2(35, -21), Vector2(24, -24)]:
		above.position = offset
		same(walls_under(above), [Vector2i(2, -1)] if offset.x > 24 else [Vector2i(1, -2)])
	above.position = Vector2(1e6, 0)
	same(walls_under(above), [])
	same(walls_under(filled_layer(Rect2i(1, -1, 1, 1), Vector2i(32, 32))), cells_of(Rect2i(2, -2, 2, 2)))
	same(walls_under(filled_layer(Rect2i(7, 3, 1, 1), Vector2i(4, 4))), [Vector2i(1, 0)])
	above = filled_layer(Rect2i(0, 0, 1, 1))
	above.scale = Vector2(3, 1)
	above.rotation = PI / 2
	same(walls_under(above), cells_of(Rect2i(-1, 0, 1, 3)))


func test_an_overlay_follows_the_layer_that_made_the_grid() -> void:
	var level := Node2D.new()
	var ground := filled_layer(REGION)
	var above := filled_layer(Rect2i(0, 0, 1, 1))
	for layer in [ground, above]:
		layer.reparent(level, false)
	ground.position = Vector2(-16, 0)
	var grid := LeapGrid.from_tile_map_layer(ground)
	level.position = Vector2(100, 100)
	grid.overlay(above)
	same(walls_of(grid), [Vector2i(1, 0)])
	ground.free()
	level.position = Vector2(0, 16)
	grid.overlay(above)
	same(walls_of(grid), [Vector2i(1, 0), Vector2i(1, 1)])
	level.free()


## A small tile walls the cell that Godot says is under it, and a layer like the grid's its own cells.
func test_overlays_on_every_layout() -> void:
	for shape in [TileSet.TILE_SHAPE_ISOMETRIC, TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE, TileSet.TILE_SHAPE_HEXAGON]:
		for layout in 6:
			for axis in 2:
				var ground := filled_layer(REGION, Vector2i(64, 32))
				ground.tile_set.tile_shape = shape
				ground.tile_set.tile_layout = layout
				ground.tile_set.tile_offset_axis = axis
				var alike := filled_layer(Rect2i(-2, -1, 3, 2))
				alike.tile_set = ground.tile_set
				same(walls_under(alike, ground), cells_of(Rect2i(-2, -1, 3, 2)))
				var dot := filled_layer(Rect2i(0, 0, 1, 1), Vector2i(2, 2))
				for i in 10:
					dot.position = Vector2(randf_range(-30, 60), randf_range(-30, 30))
					var cell := ground.local_to_map(dot.position + Vector2.ONE)
					same(walls_under(dot, ground), [cell].filter(REGION.has_point))


func check_neighbours(shape: int, layout: int, axis: int, piece: String) -> void:
	var layer := new_layer([1])
	layer.tile_set.tile_shape = shape
	layer.tile_set.tile_layout = layout
	layer.tile_set.tile_offset_axis = axis
	for cell in cells_of(REGION):
		layer.set_cell(cell, 0, Vector2i.ZERO)
	var grid := LeapGrid.from_tile_map_layer(layer, piece)
	for cell in cells_of(REGION):
		var ours := grid.find_moves(cell).keys()
		var theirs := layer.get_surrounding_cells(cell).filter(REGION.has_point)
		ours.sort()
		theirs.sort()
		same(ours, theirs)


func test_every_layout() -> void:
	for axis in [TileSet.TILE_OFFSET_AXIS_HORIZONTAL, TileSet.TILE_OFFSET_AXIS_VERTICAL]:
		for layout in range(TileSet.TILE_LAYOUT_STACKED, TileSet.TILE_LAYOUT_DIAMOND_DOWN + 1):
			check_neighbours(TileSet.TILE_SHAPE_HEXAGON, layout, axis, "")
			check_neighbours(TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE, layout, axis, "")
			check_neighbours(TileSet.TILE_SHAPE_SQUARE, layout, axis, "wazir")
			check_neighbours(TileSet.TILE_SHAPE_ISOMETRIC, layout, axis, "wazir")


func test_diagonal_neighbours() -> void:
	var layer := filled_layer(REGION)
	var directions := {
		TileSet.TILE_SHAPE_SQUARE: [3, 7, 11, 15],
		TileSet.TILE_SHAPE_ISOMETRIC: [1, 5, 9, 13],
	}  # The corners of TileSet.CellNeighbor that each shape has.
	for shape in directions:
		for layout in 6:
			for axis in 2:
				layer.tile_set.tile_shape = shape
				layer.tile_set.tile_layout = layout
				layer.tile_set.tile_offset_axis = axis
				var grid := LeapGrid.from_tile_map_layer(layer, "ferz")
				for cell in cells_of(REGION):
					var theirs: Array = directions[shape].map(func(corner): return layer.get_neighbor_cell(cell, corner))
					same(sorted(grid.find_moves(cell).keys()), sorted(theirs.filter(REGION.has_point)))


func test_bad_layers() -> void:
	for other in [null, 3, tree.root]:
		refuses(func(): return LeapGrid.from_tile_map_layer(other), "not a TileMapLayer", null)
	for costs in [[256], [-1], [1.5], [NAN]]:
		refuses(func(): return LeapGrid.from_tile_map_layer(new_layer(costs), "", "cost"), "tile at (0, 0)", null)
	refuses(func(): return LeapGrid.from_tile_map_layer(new_layer(["mud"]), "", "cost"), "the tile at (0, 0) has String", null)
	var layers: Array = [new_layer([1])]
	var convert := func(piece := "", data := ""): return LeapGrid.from_tile_map_layer(layers[0], piece, data)
	refuses(convert.bind("", "price"), 'no custom data "price"', null)
	layers[0].tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	refuses(convert.bind("king"), "follows from its layout", null)
	layers[0].clear()
	refuses(convert, "no tiles", null)
	layers[0].tile_set = null
	refuses(convert, "no TileSet", null)
	layers[0].free()
	refuses(convert, "not a TileMapLayer", null)
