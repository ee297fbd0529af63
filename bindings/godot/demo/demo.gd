extends Node2D
## A tactics game in the fog of war. The hero's range is framed and the path to the pointer drawn. A
## click moves the hero, and then each enemy takes one step along a flow field. A right click sends the
## squad, a crowd that walks in real time.

const TILE := 40
const BUDGET := 5 * LeapGrid.OCTILE_STEP
const SIGHT := 4
const TICK := 0.25
const BARRACKS := Rect2i(0, 0, 4, 4)
const TILE_LETTERS := ".~#"
const TILE_COSTS: Array[int] = [1, 3, LeapGrid.WALL]
const TILE_COLORS: Array[Color] = [Color("5b8450"), Color("7a5c38"), Color("a3a5ad")]
const FOG := Color("10121c")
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
var chase := LeapFlow.new()

var squad: LeapCrowd
var squad_grid: LeapGrid
var squad_before: Dictionary[int, Vector2i]
var rally_point: Vector2i
var since_tick := 0.0

var in_sight: Dictionary[Vector2i, bool]
var explored: Dictionary[Vector2i, bool]
var fog := ImageTexture.new()

@onready var ground: TileMapLayer = $Ground


func _ready() -> void:
	paint_ground()
	grid = LeapGrid.from_tile_map_layer(ground, "octile", "cost")
	grid.set_corners(LeapGrid.CORNERS_NO_CUT)
	for id in PORTALS.size():
		grid.add_wormhole(PORTALS[id], id)
	grid.set_wormhole_cost(0, LeapGrid.OCTILE_STEP)

	squad_grid = grid.share()  # The same map, with blockers of its own.
	squad = LeapCrowd.create(squad_grid)
	for id in BARRACKS.get_area():
		@warning_ignore("integer_division")
		squad.add_unit(id, BARRACKS.position + Vector2i(id % BARRACKS.size.x, id / BARRACKS.size.x))
	squad_before = squad.get_cells()
	rally(Vector2i(12, 7))
	plan()


func _process(delta: float) -> void:
	since_tick += delta
	if since_tick >= TICK:
		since_tick = 0.0
		march()
	queue_redraw()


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
	if event.is_pressed() and event.button_index == MOUSE_BUTTON_RIGHT:
		rally(cell)
	plan()


func rally(cell: Vector2i) -> void:
	rally_point = cell
	for id in squad.get_cells():
		squad.set_goal(id, cell)


func march() -> void:
	squad_before = squad.get_cells()
	squad_grid.set_blockers(enemies + [hero])
	squad.step()
	plan()


func look_around() -> void:
	in_sight.clear()
	for eye in squad.get_cells().values() + [hero]:
		for cell in grid.find_sight(eye, SIGHT, LeapGrid.SIGHT_LIT_WALLS):
			in_sight[cell] = true
	explored.merge(in_sight)
	paint_fog()


## One pixel to a cell, which the texture's filter softens.
func paint_fog() -> void:
	var size := grid.get_region().size
	var picture := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	picture.fill(Color(FOG, 0.95))
	for cell in explored:
		picture.set_pixelv(cell, Color(FOG, 0.0 if cell in in_sight else 0.55))
	fog.set_image(picture)


func plan() -> void:
	look_around()
	grid.set_blockers(enemies)
	grid.clear_marks()
	grid.set_marks(squad.get_cells().values(), LeapGrid.MARK_PASS_ONLY)
	in_range = grid.find_range(hero, BUDGET)
	path = grid.find_path(hero, pointer, LeapGrid.PATH_NEAREST)
	var details := grid.get_path_details()
	jumps = details.jumps
	var steps: float = details.costs[-1] / float(LeapGrid.OCTILE_STEP)
	$Caption.text = "This path costs %.1f. Click a framed cell to move, or right-click to send the squad." % steps


func move_enemies() -> void:
	grid.update_flow(chase, [hero])
	for i in enemies.size():
		var next := chase.get_next(enemies[i])
		if next not in enemies + squad.get_cells().values() + [hero]:
			enemies[i] = next


func _draw() -> void:
	draw_texture_rect(fog, Rect2(Vector2.ZERO, fog.get_size() * TILE), false)
	draw_range()
	draw_path()
	draw_units()


func draw_range() -> void:
	for cell in in_range:
		var square := Rect2(cell * TILE, Vector2.ONE * TILE).grow(-4)
		draw_rect(square, Color(Color.GOLD, 0.15))
		draw_rect(square, Color(Color.GOLD, 0.5), false, 1)


func draw_path() -> void:
	for cell in PORTALS:
		draw_circle(ground.map_to_local(cell), 15, Color.VIOLET, false, 4, true)
	for i in range(1, path.size()):
		var from := ground.map_to_local(path[i - 1])
		var to := ground.map_to_local(path[i])
		if i in jumps:
			draw_dashed_line(from, to, Color.VIOLET, 2, 8, true, true)
		else:
			draw_line(from, to, Color.WHITE, 3, true)


func draw_units() -> void:
	draw_circle(ground.map_to_local(rally_point), 16, Color.SKY_BLUE, false, 2, true)
	for id in squad_before:
		var from := ground.map_to_local(squad_before[id])
		var to := ground.map_to_local(squad.get_cell(id))
		var has_jumped := squad.get_step_flags(id) & LeapCrowd.STEP_JUMP
		draw_unit(to if has_jumped else from.lerp(to, since_tick / TICK), 10, Color.SKY_BLUE)
	for cell in enemies:
		if cell in in_sight:
			draw_unit(ground.map_to_local(cell), 12, Color.TOMATO)
	draw_unit(ground.map_to_local(hero), 12, Color.GOLD)


func draw_unit(centre: Vector2, radius: float, color: Color) -> void:
	draw_circle(centre, radius + 2, FOG, true, -1, true)
	draw_circle(centre, radius, color, true, -1, true)


## A game would make its tiles and its map in the editor.
func paint_ground() -> void:
	var picture := Image.create_empty(TILE * TILE_COLORS.size(), TILE, false, Image.FORMAT_RGBA8)
	for i in TILE_COLORS.size():
		var square := Rect2i(i * TILE, 0, TILE, TILE)
		picture.fill_rect(square, TILE_COLORS[i].darkened(0.15))
		picture.fill_rect(square.grow(-1), TILE_COLORS[i])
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
