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
	same(grid.get_terrain_bytes(), PackedByteArray([2, 0, 2, 0, 0, 255]))
	same(LeapGrid.from_tile_map_layer(layer).get_terrain_bytes(), PackedByteArray([1, 0, 1, 1, 1, 1]))
	same(LeapGrid.from_tile_map_layer(new_layer([3.0]), "king", "cost").get_terrain(Vector2i.ZERO), 3)


func test_overlays() -> void:
	var grid := grid_of("king", ["15#11"])
	grid.overlay(new_layer([3, 3, 3, 7, 1, 9]), "cost", "solid")
	same(grid.get_terrain_bytes(), PackedByteArray([3, 5, 0, 0, 1]))
	grid.overlay(new_layer([1]))
	same(grid.get_terrain_bytes(), PackedByteArray([0, 5, 0, 0, 1]))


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
			if layout >= TileSet.TILE_LAYOUT_DIAMOND_RIGHT:
				check_neighbours(TileSet.TILE_SHAPE_ISOMETRIC, layout, axis, "wazir")


func test_bad_layers() -> void:
	for other in [null, 3, tree.root]:
		refuses(func(): return LeapGrid.from_tile_map_layer(other), "not a TileMapLayer", null)
	for costs in [[256], [-1], [1.5], [NAN]]:
		refuses(func(): return LeapGrid.from_tile_map_layer(new_layer(costs), "", "cost"), "tile at (0, 0)", null)
	refuses(func(): return LeapGrid.from_tile_map_layer(new_layer(["mud"]), "", "cost"), "must be an int", null)
	var layers: Array = [new_layer([1])]
	var convert := func(piece := "", data := ""): return LeapGrid.from_tile_map_layer(layers[0], piece, data)
	refuses(convert.bind("", "price"), 'no custom data "price"', null)
	layers[0].tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	refuses(convert, "diamond", null)
	layers[0].tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	refuses(convert.bind("king"), "follows from its layout", null)
	layers[0].clear()
	refuses(convert, "no tiles", null)
	layers[0].tile_set = null
	refuses(convert, "no TileSet", null)
	layers[0].free()
	refuses(convert, "not a TileMapLayer", null)
