<?xml version="1.0" encoding="UTF-8" ?>
<class name="LeapGrid" inherits="RefCounted">
	<brief_description>
		Exact pathfinding, movement ranges, flow fields, sight, plans, routes and tours on a grid.
	</brief_description>
	<description>
		One kind of unit on one map. Make it with [method create] or [method from_tile_map_layer].
		[codeblock]
		var grid := LeapGrid.create("octile", Rect2i(0, 0, 64, 64))
		grid.set_terrain(Vector2i(1, 1), LeapGrid.WALL)
		print(grid.find_path(Vector2i(0, 0), Vector2i(3, 4)))
		[/codeblock]
		Costs are integers. A move costs its own cost times the terrain where it lands, plus tolls.
		A bad argument logs an error and changes nothing. The method then returns an [enum Error] other than [constant OK], [code]-1[/code], [code]null[/code], [code]false[/code] or an empty value. Finding no path is not an error: [method get_status] says how a query ended.
		Any thread may call any method. Calls on one object take turns, so give each thread its own [method share].
	</description>
	<methods>
		<method name="add_wormhole">
			<return type="int" enum="Error" />
			<param index="0" name="cell" type="Vector2i" />
			<param index="1" name="id" type="int" />
			<param index="2" name="network" type="int" default="0" />
			<param index="3" name="flags" type="int" default="0" />
			<description>
				Adds a teleporter. A unit on it may jump to any other of the same [param network]. [param id] is your own tag, and [param flags] takes one of [enum WormholeFlags].
			</description>
		</method>
		<method name="can_see">
			<return type="bool" />
			<param index="0" name="from" type="Vector2i" />
			<param index="1" name="to" type="Vector2i" />
			<param index="2" name="flags" type="int" default="0" />
			<description>
				Returns whether two cells see each other, as in [method find_sight]. [param flags] takes [constant SIGHT_BLOCKERS].
			</description>
		</method>
		<method name="clear_marks">
			<return type="int" enum="Error" />
			<description>
				Clears every mark, but not the blockers.
			</description>
		</method>
		<method name="count_tours">
			<return type="int" />
			<param index="0" name="clues" type="Dictionary[Vector2i, int]" default="{}" />
			<param index="1" name="limit" type="int" default="-1" />
			<param index="2" name="flags" type="int" default="0" />
			<description>
				Counts what [method find_tours] would return; a [param limit] of -1 is none. The count is complete only with [constant STATUS_OK] or [constant STATUS_NO_TOUR].
			</description>
		</method>
		<method name="create" qualifiers="static">
			<return type="LeapGrid" />
			<param index="0" name="piece" type="String" />
			<param index="1" name="region" type="Rect2i" default="Rect2i(0, 0, 0, 0)" />
			<param index="2" name="wrap" type="int" default="0" />
			<description>
				Makes a grid with terrain 1 everywhere. The default [param region] is the infinite board, which can hold wormholes but no terrain or marks, and takes only plain leapers such as [code]"king"[/code] and [code]"knight"[/code]. [param wrap] takes [enum Wrap] flags.
				[param piece] says how the unit moves: [code]"octile"[/code] (eight ways, where a straight step costs [constant OCTILE_STEP] and a diagonal 99), [code]"wazir"[/code] (four ways), [code]"king"[/code] (eight ways at one cost), [code]"hex"[/code], [code]"knight"[/code], [code]"wazir*10+ferz*14"[/code], [code]"2x2 octile"[/code] and so on. The C header, [code]leapgrid.h[/code], has the whole grammar.
			</description>
		</method>
		<method name="duplicate">
			<return type="LeapGrid" />
			<param index="0" name="piece" type="String" default="&quot;&quot;" />
			<description>
				Copies the map, for the same piece and cost table, or for another piece and the default table. The copy has no marks or blockers and the default settings, and is edited by itself.
			</description>
		</method>
		<method name="fill_solid_region">
			<return type="int" enum="Error" />
			<param index="0" name="region" type="Rect2i" />
			<param index="1" name="solid" type="bool" default="true" />
			<description>
				[method set_point_solid] for the cells of [param region] that lie inside the grid.
			</description>
		</method>
		<method name="fill_terrain">
			<return type="int" enum="Error" />
			<param index="0" name="region" type="Rect2i" />
			<param index="1" name="cost" type="int" />
			<description>
				[method set_terrain] for the cells of [param region] that lie inside the grid. To keep the walls there, use [method fill_weight_scale_region].
			</description>
		</method>
		<method name="fill_weight_scale_region">
			<return type="int" enum="Error" />
			<param index="0" name="region" type="Rect2i" />
			<param index="1" name="weight_scale" type="float" />
			<description>
				[method set_point_weight_scale] for the cells of [param region] that lie inside the grid.
			</description>
		</method>
		<method name="find_around">
			<return type="Vector2i[]" />
			<param index="0" name="area" type="Rect2i" />
			<param index="1" name="least" type="int" default="1" />
			<param index="2" name="most" type="int" default="1" />
			<param index="3" name="eyes" type="Variant" default="null" />
			<param index="4" name="flags" type="int" default="0" />
			<description>
				Returns where to stand to mine, build or shoot: each cell that is no wall to the unit, and whose distance from [param area] is from [param least] to [param most]. Pass them to [method find_path_to_any].
				If [param eyes] is a [LeapGrid], such as this one, the unit must also see some of the area on that grid. [param flags] takes [enum SightFlags], except [constant SIGHT_LIT_WALLS]. On isometric tiles in a stacked or stairs layout, the area is the least diamond of tiles that holds its cells.
			</description>
		</method>
		<method name="find_distance">
			<return type="int" />
			<param index="0" name="from" type="Vector2i" />
			<param index="1" name="to" type="Vector2i" />
			<description>
				Returns the cost of the cheapest path, or -1 if none was found.
			</description>
		</method>
		<method name="find_flow">
			<return type="LeapFlow" />
			<param index="0" name="goals" type="Vector2i[]" />
			<param index="1" name="goal_costs" type="PackedInt32Array" default="PackedInt32Array()" />
			<param index="2" name="max_cost" type="int" default="-1" />
			<param index="3" name="flags" type="int" default="0" />
			<description>
				Returns a flow field that leads from every cell to its cheapest goal, as far out as [param max_cost] unless that is -1. [param goal_costs] is empty, or has a cost for each goal. [param flags] takes [enum FlowFlags]. Returns [code]null[/code] if the effort runs out. With no limit, a cost that passes 32 bits is an error.
			</description>
		</method>
		<method name="find_line">
			<return type="Vector2i[]" />
			<param index="0" name="from" type="Vector2i" />
			<param index="1" name="to" type="Vector2i" />
			<param index="2" name="flags" type="int" default="0" />
			<description>
				Returns the line of sight, with both ends. If [param to] is hidden, the status is [constant STATUS_PARTIAL] and the line ends where it is stopped. [param flags] takes [constant SIGHT_BLOCKERS].
			</description>
		</method>
		<method name="find_moves">
			<return type="Dictionary[Vector2i, int]" />
			<param index="0" name="from" type="Vector2i" />
			<description>
				Returns each cell that one move or jump lands on, with its cost.
			</description>
		</method>
		<method name="find_path">
			<return type="Vector2i[]" />
			<param index="0" name="from" type="Vector2i" />
			<param index="1" name="to" type="Vector2i" />
			<param index="2" name="flags" type="int" default="0" />
			<description>
				Returns a cheapest path, with both ends, or an empty array if there is none. [param flags] takes [enum PathFlags].
			</description>
		</method>
		<method name="find_path_to_any">
			<return type="Vector2i[]" />
			<param index="0" name="from" type="Vector2i" />
			<param index="1" name="goals" type="Vector2i[]" />
			<param index="2" name="goal_costs" type="PackedInt32Array" default="PackedInt32Array()" />
			<param index="3" name="max_cost" type="int" default="-1" />
			<param index="4" name="flags" type="int" default="0" />
			<description>
				Returns the path to the goal whose path and own cost add up to least, and to at most [param max_cost] unless that is -1. [param goal_costs] is empty, or has a cost for each goal. [param flags] takes [enum PathFlags], except [constant PATH_NEAREST].
			</description>
		</method>
		<method name="find_path_to_mask">
			<return type="Vector2i[]" />
			<param index="0" name="from" type="Vector2i" />
			<param index="1" name="mask" type="PackedByteArray" />
			<param index="2" name="max_cost" type="int" default="-1" />
			<param index="3" name="flags" type="int" default="0" />
			<description>
				[method find_path_to_any] to the cells whose byte in [param mask], row by row, is not 0: the nearest cell not yet seen, the nearest ore. A wall is never reached, so mask the cells beside it. [param flags] takes [enum PathFlags], except [constant PATH_NEAREST] and [constant PATH_BESIDE].
			</description>
		</method>
		<method name="find_plan">
			<return type="Dictionary" />
			<param index="0" name="starts" type="Vector2i[]" />
			<param index="1" name="ends" type="Vector2i[]" />
			<param index="2" name="flags" type="int" default="0" />
			<description>
				Plans every tick that takes each unit from its start to its own end without a collision, as in a puzzle or a warehouse. For a game in real time, see [LeapCrowd]. [param flags] takes [enum PlanFlags].
				Returns [code]paths[/code], which has for each unit its cell at every tick, [code]cost[/code], the sum of the ticks at which the units arrive, and [code]lower_bound[/code]. The status is [constant STATUS_UNPROVED] if the last two differ. With no plan it returns an empty dictionary. Large units and pieces that ride or are lame are errors.
			</description>
		</method>
		<method name="find_range">
			<return type="Dictionary[Vector2i, int]" />
			<param index="0" name="from" type="Vector2i" />
			<param index="1" name="max_cost" type="int" />
			<description>
				Returns each cell that costs at most [param max_cost] to reach, with that cost, cheapest first. With [method set_movement_points], a cell that costs more than [code]left[/code] takes more than this turn.
			</description>
		</method>
		<method name="find_route">
			<return type="Dictionary" />
			<param index="0" name="from" type="Vector2i" />
			<param index="1" name="targets" type="Vector2i[]" />
			<param index="2" name="end" type="Variant" default="null" />
			<description>
				Finds the cheapest order in which to visit all targets, finishing on [param end] if that is a [Vector2i].
				Returns [code]order[/code] (indices into [param targets]), [code]cost[/code] and [code]lower_bound[/code], or an empty dictionary if no order was found. Above 20 targets the status may be [constant STATUS_UNPROVED]. A cell with [constant MARK_PASS_ONLY] or [constant MARK_END_ONLY] makes it an error.
			</description>
		</method>
		<method name="find_sight">
			<return type="Vector2i[]" />
			<param index="0" name="eye" type="Vector2i" />
			<param index="1" name="radius" type="int" />
			<param index="2" name="flags" type="int" default="0" />
			<description>
				Returns the field of view: every cell within [param radius] that [param eye] sees, walls too. Sight is symmetric. [param flags] takes [enum SightFlags].
				Walls, cells with [constant MARK_WALL] and edges that are closed both ways stop sight. For windows, water or smoke, ask a [method share_as] that has a cost table for the eye.
			</description>
		</method>
		<method name="find_tour">
			<return type="Vector2i[]" />
			<param index="0" name="opening" type="Vector2i[]" default="[]" />
			<param index="1" name="flags" type="int" default="0" />
			<description>
				Returns a walk that begins with [param opening] and visits every free cell exactly once, or an empty array. [param flags] takes [enum TourFlags].
			</description>
		</method>
		<method name="find_tours">
			<return type="Array[]" />
			<param index="0" name="clues" type="Dictionary[Vector2i, int]" default="{}" />
			<param index="1" name="limit" type="int" default="1" />
			<param index="2" name="flags" type="int" default="0" />
			<description>
				Returns up to [param limit] tours in which each cell of [param clues] is visited at its number, from 1, or as its [enum Clue] says. A limit of 2 shows whether a puzzle has only one solution. [param limit] times the grid's area may be at most 16,777,216. [param flags] takes [enum TourFlags].
			</description>
		</method>
		<method name="from_bytes" qualifiers="static">
			<return type="LeapGrid" />
			<param index="0" name="bytes" type="PackedByteArray" />
			<description>
				Loads what [method to_bytes] gave, in this version or an earlier one.
			</description>
		</method>
		<method name="from_tile_map_layer" qualifiers="static">
			<return type="LeapGrid" />
			<param index="0" name="layer" type="Variant" />
			<param index="1" name="piece" type="String" default="&quot;&quot;" />
			<param index="2" name="cost_data" type="String" default="&quot;&quot;" />
			<param index="3" name="solid_data" type="String" default="&quot;&quot;" />
			<param index="4" name="collision_mask" type="int" default="-1" />
			<description>
				Makes a grid from the used rectangle of [param layer], a [TileMapLayer], with the same coordinates. Cells with no tile are walls. Later changes of the layer do not reach the grid.
				A tile is a wall if it has a collision polygon on a physics layer in [param collision_mask], by default any, or if the custom data that [param solid_data] names is true. So is each cell whose centre such a polygon covers.
				[param cost_data] names the custom data that holds each tile's terrain, a whole number up to 255. Godot's default of 0 counts as 1. Only with no [param solid_data] and no physics layer to say what is a wall does a cost of 0 make one.
				Square and isometric tiles take any [param piece], by default [code]"octile"[/code]. A straight step crosses a tile's side, in every layout. For hexagons and half-offset squares leave it empty: the unit steps to the six neighbours of the [TileSet]'s layout. Where a stairs or diamond layout of these is not axial, [method get_piece] is a list of [code]only[/code] leaps, and sight, [method find_around], edges and [constant PATH_NEAREST] take the cells for squares.
			</description>
		</method>
		<method name="get_corners">
			<return type="int" />
			<description>
				Returns the [enum Corners] rule.
			</description>
		</method>
		<method name="get_cost_table">
			<return type="PackedByteArray" />
			<description>
				Returns what each of the 256 terrain values costs this grid.
			</description>
		</method>
		<method name="get_edges">
			<return type="Dictionary[]" />
			<description>
				Returns [code]from[/code], [code]to[/code], [code]flags[/code] and [code]toll[/code] for each direction of each edge that is closed or has a toll.
			</description>
		</method>
		<method name="get_message">
			<return type="String" />
			<description>
				Returns the reason for a status other than [constant STATUS_OK].
			</description>
		</method>
		<method name="get_path_details">
			<return type="Dictionary" />
			<description>
				Describes the answer of the last path query; the arrays are empty if it found none. [code]costs[/code] has the total cost at each of its cells, and [code]jumps[/code] the indices of those that were reached through a wormhole. [code]new_turns[/code] has the indices of those before which a turn ends; see [method set_movement_points]. [code]goal[/code] is the index that [method find_path_to_any] chose, or else -1.
			</description>
		</method>
		<method name="get_piece">
			<return type="String" />
			<description>
				Returns the piece, as text that [method create] takes.
			</description>
		</method>
		<method name="get_point_weight_scale">
			<return type="float" />
			<param index="0" name="cell" type="Vector2i" />
			<description>
				Returns the cost of landing on a cell, or for a wall the cost that it would have if opened.
			</description>
		</method>
		<method name="get_region">
			<return type="Rect2i" />
			<description>
				Returns the grid's cells, or an empty rectangle for the infinite board.
			</description>
		</method>
		<method name="get_spent">
			<return type="int" />
			<description>
				Returns the units of work that the last query spent.
			</description>
		</method>
		<method name="get_status">
			<return type="int" enum="LeapGrid.Status" />
			<description>
				Returns how the last query ended, or [constant STATUS_ERROR] if any call has failed since.
			</description>
		</method>
		<method name="get_terrain">
			<return type="int" />
			<param index="0" name="cell" type="Vector2i" />
			<description>
				Returns a cell's terrain.
			</description>
		</method>
		<method name="get_terrain_bytes">
			<return type="PackedByteArray" />
			<param index="0" name="region" type="Rect2i" default="Rect2i(0, 0, 0, 0)" />
			<description>
				Returns the terrain of [param region], by default the whole grid, row by row.
			</description>
		</method>
		<method name="get_wormhole_cost">
			<return type="int" />
			<param index="0" name="network" type="int" />
			<description>
				Returns the cost of one jump through a network.
			</description>
		</method>
		<method name="get_wormholes">
			<return type="Dictionary[]" />
			<description>
				Returns [code]cell[/code], [code]id[/code], [code]network[/code] and [code]flags[/code] for each wormhole, in the order added.
			</description>
		</method>
		<method name="get_wrap">
			<return type="int" />
			<description>
				Returns the [enum Wrap] flags.
			</description>
		</method>
		<method name="is_point_solid">
			<return type="bool" />
			<param index="0" name="cell" type="Vector2i" />
			<description>
				Returns whether a cell is a wall to this grid, by its cost table.
			</description>
		</method>
		<method name="is_reachable">
			<return type="bool" />
			<param index="0" name="from" type="Vector2i" />
			<param index="1" name="to" type="Vector2i" />
			<description>
				Returns whether there is a path, usually without searching.
			</description>
		</method>
		<method name="overlay">
			<return type="int" enum="Error" />
			<param index="0" name="layer" type="Variant" />
			<param index="1" name="cost_data" type="String" default="&quot;&quot;" />
			<param index="2" name="solid_data" type="String" default="&quot;&quot;" />
			<param index="3" name="collision_mask" type="int" default="-1" />
			<description>
				Lays another [TileMapLayer] over the terrain. A cell is a wall if it is one in either, and otherwise takes the higher cost. Tiles are read as by [method from_tile_map_layer], but with only [param layer] given, every tile is a wall.
				The layer may have its own transform and tile size. A tile lies on the cells whose centres it covers, or else on the cell under its own centre. On a grid from [method create] or [method from_bytes], which has no place in the world, a tile lies on the cell with its coordinates. On any other, it needs the main thread if either layer is in the tree.
			</description>
		</method>
		<method name="prepare">
			<return type="int" enum="Error" />
			<param index="0" name="max_bytes" type="int" default="268435456" />
			<description>
				Builds an index of at most [param max_bytes] that makes long paths much faster; 0 frees it. After edits paths stay exact, and calling this again restores the speed.
				Returns [constant ERR_TIMEOUT], and logs nothing, if the limit of [method set_effort] was reached. The next call carries on.
			</description>
		</method>
		<method name="remove_wormhole">
			<return type="int" enum="Error" />
			<param index="0" name="id" type="int" />
			<description>
				Removes every wormhole with this tag. It is an error if there is none.
			</description>
		</method>
		<method name="set_blockers">
			<return type="int" enum="Error" />
			<param index="0" name="cells" type="Vector2i[]" />
			<description>
				Replaces the cells, such as other units', that no move may land on. A query's own start is never blocked. Cells outside the grid are ignored.
			</description>
		</method>
		<method name="set_corners">
			<return type="int" enum="Error" />
			<param index="0" name="rule" type="int" />
			<description>
				Sets whether diagonal steps may pass walls; see [enum Corners].
			</description>
		</method>
		<method name="set_cost_table">
			<return type="int" enum="Error" />
			<param index="0" name="costs" type="Dictionary" />
			<param index="1" name="others" type="int" default="-1" />
			<description>
				Sets what terrain values cost this grid and its [method share]s: water for a boat, a door for its key's owner, a window for the eye. [param costs] maps values to costs from 1 to 255, or to [constant WALL]. Any other value but [constant WALL] costs [param others], or itself if that is -1. So [code]{}[/code] restores the default.
				[method get_terrain] still reads the values. On isometric tiles, only a diamond layout lets the value [constant WALL] have a cost.
			</description>
		</method>
		<method name="set_edge">
			<return type="int" enum="Error" />
			<param index="0" name="from" type="Vector2i" />
			<param index="1" name="to" type="Vector2i" />
			<param index="2" name="flags" type="int" />
			<param index="3" name="toll" type="int" default="0" />
			<description>
				Sets the crossing between two cells that share a side: a thin wall, a door, a ledge or a river. [param flags] takes [enum EdgeFlags], and [param toll] is at most 65535. With neither, the edge is open again.
			</description>
		</method>
		<method name="set_effort">
			<return type="int" enum="Error" />
			<param index="0" name="units" type="int" />
			<description>
				Limits each query to so many units of work, of roughly 10 ns each. 0 is the default: no limit, except on plans, routes and tours.
			</description>
		</method>
		<method name="set_mark">
			<return type="int" enum="Error" />
			<param index="0" name="cell" type="Vector2i" />
			<param index="1" name="flags" type="int" />
			<param index="2" name="toll" type="int" default="0" />
			<description>
				Replaces a cell's [enum MarkFlags] and the toll for landing there, which is at most 65535. With neither, the mark is cleared. Marks belong to this object, and not to the map. A cell outside the grid is ignored.
			</description>
		</method>
		<method name="set_marks">
			<return type="int" enum="Error" />
			<param index="0" name="cells" type="Vector2i[]" />
			<param index="1" name="flags" type="int" />
			<param index="2" name="toll" type="int" default="0" />
			<description>
				[method set_mark] for several cells. Other cells keep their marks. A cell that is listed twice pays the toll twice.
			</description>
		</method>
		<method name="set_movement_points">
			<return type="int" enum="Error" />
			<param index="0" name="per_turn" type="int" />
			<param index="1" name="left" type="int" default="-1" />
			<param index="2" name="rule" type="int" default="0" />
			<description>
				Makes paths, distances and ranges those of a game of turns. A move spends its cost from the points that are left, and a turn that ends loses the rest. A path's cost is the points gone by, spent or lost, so the cheapest path is the soonest.
				[param left] is what the first turn has, or -1 for all of [param per_turn]. [param rule] is one of [enum Overspend]. A [param per_turn] of 0 is the default: no turns. With turns, flows, routes, plans, crowds, [constant PATH_WAYPOINTS] and [constant PATH_FEWEST_TURNS] are errors.
			</description>
		</method>
		<method name="set_point_solid">
			<return type="int" enum="Error" />
			<param index="0" name="cell" type="Vector2i" />
			<param index="1" name="solid" type="bool" default="true" />
			<description>
				Makes a cell a wall, or opens it. It keeps its weight meanwhile.
			</description>
		</method>
		<method name="set_point_weight_scale">
			<return type="int" enum="Error" />
			<param index="0" name="cell" type="Vector2i" />
			<param index="1" name="weight_scale" type="float" />
			<description>
				Sets the cost of landing on a cell, a whole number from 1 to 255. A wall stays a wall, and has this cost once [method set_point_solid] opens it.
			</description>
		</method>
		<method name="set_seed">
			<return type="int" enum="Error" />
			<param index="0" name="seed" type="int" />
			<description>
				Varies plans, routes and tours.
			</description>
		</method>
		<method name="set_terrain">
			<return type="int" enum="Error" />
			<param index="0" name="cell" type="Vector2i" />
			<param index="1" name="cost" type="int" />
			<description>
				Sets the cost of landing on a cell, from 1 to 255, or makes it a [constant WALL].
			</description>
		</method>
		<method name="set_terrain_bytes">
			<return type="int" enum="Error" />
			<param index="0" name="costs" type="PackedByteArray" />
			<param index="1" name="region" type="Rect2i" default="Rect2i(0, 0, 0, 0)" />
			<description>
				Sets the terrain of [param region], by default the whole grid, row by row. This is the fastest way to load a map.
			</description>
		</method>
		<method name="set_wormhole_cost">
			<return type="int" enum="Error" />
			<param index="0" name="network" type="int" />
			<param index="1" name="cost" type="int" />
			<description>
				Sets the cost of one jump through a network, which is 0 at first.
			</description>
		</method>
		<method name="share">
			<return type="LeapGrid" />
			<description>
				Returns another object with the same map, piece, cost table and index, but its own marks, blockers and settings: one for each side, or for each thread. An edit of the map through either reaches both, and waits for the queries that are running.
			</description>
		</method>
		<method name="share_as">
			<return type="LeapGrid" />
			<param index="0" name="piece" type="String" default="&quot;&quot;" />
			<description>
				Returns another kind of unit on the same map, by default with the same piece. Terrain, edges, wormholes and the corner rule belong to the map, so an edit through either grid reaches both. The piece, the cost table and the index are each one's own.
				[codeblock]
				var boat := grid.share_as("octile")
				boat.set_cost_table({WATER: 1}, LeapGrid.WALL)
				[/codeblock]
			</description>
		</method>
		<method name="to_bytes">
			<return type="PackedByteArray" />
			<description>
				Saves the piece, the cost table and the map, but no marks, blockers, settings, index or weights of walls. Equal grids give equal bytes.
			</description>
		</method>
		<method name="update_flow">
			<return type="int" enum="Error" />
			<param index="0" name="flow" type="LeapFlow" />
			<param index="1" name="goals" type="Vector2i[]" />
			<param index="2" name="goal_costs" type="PackedInt32Array" default="PackedInt32Array()" />
			<param index="3" name="max_cost" type="int" default="-1" />
			<param index="4" name="flags" type="int" default="0" />
			<description>
				Makes [param flow] hold what [method find_flow] would return. If it last came from this grid, that takes time only for what has changed.
				Returns [constant ERR_TIMEOUT], and logs nothing, if the limit of [method set_effort] was reached. The flow then answers as before, and the next call carries on, even after edits.
			</description>
		</method>
	</methods>
	<constants>
		<constant name="WALL" value="0">
			The terrain of a cell that cannot be entered.
		</constant>
		<constant name="OCTILE_STEP" value="70">
			What a straight step of [code]"octile"[/code] costs on terrain 1.
		</constant>
		<constant name="STATUS_ERROR" value="-1" enum="Status">
			The call failed, and logged why.
		</constant>
		<constant name="STATUS_OK" value="0" enum="Status">
			A complete, exact answer.
		</constant>
		<constant name="STATUS_UNREACHABLE" value="1" enum="Status">
			Proved: there is no path.
		</constant>
		<constant name="STATUS_NO_TOUR" value="2" enum="Status">
			Proved: there is no such tour.
		</constant>
		<constant name="STATUS_GAVE_UP" value="3" enum="Status">
			The effort ran out before any answer.
		</constant>
		<constant name="STATUS_PARTIAL" value="4" enum="Status">
			A path with [constant PATH_NEAREST] or a line of sight stops short of the end, or a crowd has not yet found all its ways.
		</constant>
		<constant name="STATUS_UNPROVED" value="5" enum="Status">
			A route or a plan that may not be the cheapest, or tours that may not be all.
		</constant>
		<constant name="CLUE_LAST" value="-1" enum="Clue">
			The tour ends here.
		</constant>
		<constant name="CLUE_IN_ORDER" value="-2" enum="Clue">
			The tour meets such cells in the order of the dictionary.
		</constant>
		<constant name="CORNERS_FREE" value="0" enum="Corners">
			Walls beside a diagonal step do not matter. This is the default.
		</constant>
		<constant name="CORNERS_NO_SQUEEZE" value="1" enum="Corners">
			Walls on both sides forbid a diagonal step.
		</constant>
		<constant name="CORNERS_NO_CUT" value="2" enum="Corners">
			A wall on either side forbids a diagonal step.
		</constant>
		<constant name="OVERSPEND_NEVER" value="0" enum="Overspend">
			A move needs all of its cost, as in Wesnoth and Advance Wars.
		</constant>
		<constant name="OVERSPEND_FULL_TURN" value="1" enum="Overspend">
			A unit that has all of a turn's points may make any move, as in Civilization VI.
		</constant>
		<constant name="OVERSPEND_LAST_POINT" value="2" enum="Overspend">
			A unit that has any point left may make any move, as in Civilization V.
		</constant>
		<constant name="WRAP_X" value="1" enum="Wrap" is_bitfield="true">
			The left and right sides are joined.
		</constant>
		<constant name="WRAP_Y" value="2" enum="Wrap" is_bitfield="true">
			The top and the bottom are joined.
		</constant>
		<constant name="EDGE_CLOSED" value="1" enum="EdgeFlags" is_bitfield="true">
			The edge cannot be crossed.
		</constant>
		<constant name="EDGE_BOTH_WAYS" value="2" enum="EdgeFlags" is_bitfield="true">
			Sets the way back too.
		</constant>
		<constant name="WORMHOLE_ENTRY_ONLY" value="1" enum="WormholeFlags" is_bitfield="true">
			Jumps start here but do not end here.
		</constant>
		<constant name="WORMHOLE_EXIT_ONLY" value="2" enum="WormholeFlags" is_bitfield="true">
			Jumps end here but do not start here.
		</constant>
		<constant name="MARK_BLOCKED" value="1" enum="MarkFlags" is_bitfield="true">
			No move lands here.
		</constant>
		<constant name="MARK_PASS_ONLY" value="2" enum="MarkFlags" is_bitfield="true">
			An ally: paths pass through, but do not end here.
		</constant>
		<constant name="MARK_END_ONLY" value="4" enum="MarkFlags" is_bitfield="true">
			A zone of control: a path that gets here goes no further.
		</constant>
		<constant name="MARK_WALL" value="8" enum="MarkFlags" is_bitfield="true">
			A trial building: just as if the cell were a wall.
		</constant>
		<constant name="PATH_NEAREST" value="1" enum="PathFlags" is_bitfield="true">
			If the end cannot be reached, go to the cell that is nearest to it.
		</constant>
		<constant name="PATH_BESIDE" value="4" enum="PathFlags" is_bitfield="true">
			Stop one move short of the end, to attack a unit or dig a wall.
		</constant>
		<constant name="PATH_FEWEST_TURNS" value="8" enum="PathFlags" is_bitfield="true">
			Of the cheapest paths, take one with the fewest turns. This is slower.
		</constant>
		<constant name="PATH_RESUME" value="16" enum="PathFlags" is_bitfield="true">
			If the last query was the same and gave up, carry on from there. With [method set_effort], this spreads a search over frames.
		</constant>
		<constant name="PATH_WAYPOINTS" value="32" enum="PathFlags" is_bitfield="true">
			For a unit that walks at any angle: keep only the cells where it must turn. Between two it can slide straight, or else it jumps. Not for hexagons or long leaps.
		</constant>
		<constant name="FLOW_OUTWARD" value="1" enum="FlowFlags" is_bitfield="true">
			Give the paths from the goals to each cell instead.
		</constant>
		<constant name="FLOW_RESUME" value="16" enum="FlowFlags" is_bitfield="true">
			As [constant PATH_RESUME].
		</constant>
		<constant name="REACH_SQUARE" value="1" enum="SightFlags" is_bitfield="true">
			Distances count a king's steps. By default they are round, and on hexagons they always count steps.
		</constant>
		<constant name="REACH_DIAMOND" value="2" enum="SightFlags" is_bitfield="true">
			Distances count straight steps.
		</constant>
		<constant name="SIGHT_BLOCKERS" value="4" enum="SightFlags" is_bitfield="true">
			Blockers stop sight too, as for a line of fire.
		</constant>
		<constant name="SIGHT_LIT_WALLS" value="8" enum="SightFlags" is_bitfield="true">
			Also give the walls beside the floor that is seen, to draw a room whole.
		</constant>
		<constant name="PLAN_RESUME" value="16" enum="PlanFlags" is_bitfield="true">
			As [constant PATH_RESUME].
		</constant>
		<constant name="TOUR_CLOSED" value="1" enum="TourFlags" is_bitfield="true">
			The last cell is one move from the first.
		</constant>
		<constant name="TOUR_SHUFFLED" value="2" enum="TourFlags" is_bitfield="true">
			Mix the tour well, so that seeds give varied ones.
		</constant>
	</constants>
</class>
