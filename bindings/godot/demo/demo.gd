extends Node2D
## A turn of a tactics game. The hero's range is lit and the path to the pointer drawn. A click moves
## the hero, and then each enemy takes one step along a flow field.

const TILE := 40
const BUDGET := 5 * LeapGrid.OCTILE_STEP
const TILE_LETTERS := ".~#"
const TILE_COSTS: Array[int] = [1, 3, LeapGrid.WALL]
const TILE_COLORS: Array[Color] = [Color("4f7449"), Color("6e573a"), Color("33343c")]
const PORTALS: Array[Vector2i] = [Vector2i(6, 8), Vector2i(15, 2)]
const MAP: Array[String] = [
	".........#..........",
	".........#..........",
	"...~~....#..........",
	"..~~~~...#....###...",
	"...~~~...#......#...",
	".........#..~~..#...",
	"......##.#..~~~.....",
	"......#..#...~~.....",
	".........#..........",
	".........####..###..",
	"....................",
]

var grid: LeapGrid
var hero := Vector2i(3, 6)
var enemies: Array[Vector2i] = [Vector2i(18, 7), Vector2i(11, 1)]
var pointer := Vector2i(18, 4)
var in_range: Dictionary[Vector2i, int]
var path: Array[Vector2i]
var jumps: PackedInt32Array

@onready var ground: TileMapLayer = $Ground


func _ready() -> void:
	paint_ground()
	grid = LeapGrid.from_tile_map_layer(ground, "octile", "cost")
	grid.set_corners(LeapGrid.CORNERS_NO_CUT)
	for id in PORTALS.size():
		grid.add_wormhole(PORTALS[id], id)
	grid.set_wormhole_cost(0, LeapGrid.OCTILE_STEP)
	plan()


func _unhandled_input(event: InputEvent) -> void:
	if not event is InputEventMouse:
		return
	var cell := ground.local_to_map(make_input_local(event).position)
	if not grid.get_region().has_point(cell):
		return
	pointer = cell
	if event.is_pressed() and event.button_index == MOUSE_BUTTON_LEFT and cell in in_range:
		hero = cell
		move_enemies()
	plan()


func plan() -> void:
	grid.set_blockers(enemies)
	in_range = grid.find_range(hero, BUDGET)
	path = grid.find_path(hero, pointer, LeapGrid.PATH_NEAREST)
	var details := grid.get_path_details()
	jumps = details.jumps
	var steps: float = details.costs[-1] / float(LeapGrid.OCTILE_STEP)
	$Caption.text = "This path costs %.1f. Click a lit cell to move." % steps
	queue_redraw()


func move_enemies() -> void:
	var flow := grid.find_flow([hero])
	for i in enemies.size():
		var next := flow.get_next(enemies[i])
		if next != hero and next not in enemies:
			enemies[i] = next


func _draw() -> void:
	for cell in in_range:
		draw_rect(Rect2(cell * TILE, Vector2.ONE * TILE).grow(-1), Color(0.6, 0.8, 1.0, 0.35))
	for cell in PORTALS:
		draw_circle(ground.map_to_local(cell), 14, Color.MEDIUM_ORCHID, false, 4)
	for i in range(1, path.size()):
		var from := ground.map_to_local(path[i - 1])
		var to := ground.map_to_local(path[i])
		if i in jumps:
			draw_dashed_line(from, to, Color.MEDIUM_ORCHID, 2, 8)
		else:
			draw_line(from, to, Color.WHITE, 3)
	for cell in enemies:
		draw_circle(ground.map_to_local(cell), 12, Color.TOMATO)
	draw_circle(ground.map_to_local(hero), 12, Color.GOLD)


## A game would make its tiles and its map in the editor.
func paint_ground() -> void:
	var picture := Image.create_empty(TILE * TILE_COLORS.size(), TILE, false, Image.FORMAT_RGBA8)
	for i in TILE_COLORS.size():
		picture.fill_rect(Rect2i(i * TILE, 0, TILE, TILE).grow(-1), TILE_COLORS[i])
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(picture)
	atlas.texture_region_size = Vector2i(TILE, TILE)

	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(TILE, TILE)
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "cost")
	tiles.set_custom_data_layer_type(0, TYPE_INT)
	var source := tiles.add_source(atlas)
	for i in TILE_COSTS.size():
		atlas.create_tile(Vector2i(i, 0))
		atlas.get_tile_data(Vector2i(i, 0), 0).set_custom_data("cost", TILE_COSTS[i])

	ground.tile_set = tiles
	for y in MAP.size():
		for x in MAP[y].length():
			ground.set_cell(Vector2i(x, y), source, Vector2i(TILE_LETTERS.find(MAP[y][x]), 0))
