<?xml version="1.0" encoding="UTF-8" ?>
<class name="LeapCrowd" inherits="RefCounted">
	<brief_description>
		Many units that move at once and keep out of each other's way.
	</brief_description>
	<description>
		In each [method step], every unit waits or makes one move or jump. No two cover one cell, exchange cells or cross diagonally. Those that share a goal gather round it and come to rest. In a tight spot some may never arrive: see [method LeapGrid.find_plan].
		[codeblock]
		var crowd := LeapCrowd.create(grid)
		crowd.add_unit(soldier.get_instance_id(), Vector2i(1, 1))
		crowd.set_goal(soldier.get_instance_id(), Vector2i(30, 20))

		func _on_tick() -> void:
		    var moves := crowd.step()
		    for id in moves:
		        instance_from_id(id).walk_to(moves[id])
		[/codeblock]
		New crowds that get the same calls agree. A crowd cannot be saved, so in a lockstep game every peer makes a new one at a join or a load.
		Between steps, units may come, go and get new goals, and the map may be edited. Errors and threads are as in [LeapGrid].
	</description>
	<methods>
		<method name="add_unit">
			<return type="int" enum="Error" />
			<param index="0" name="id" type="int" />
			<param index="1" name="cell" type="Vector2i" />
			<param index="2" name="grid" type="Variant" default="null" />
			<description>
				Adds an idle unit. [param id] is your own tag, which no other unit has. A unit of another kind gives its own [LeapGrid] as [param grid], usually a [method LeapGrid.share_as] of the crowd's. It needs the same region, wrap and layout. Two units on one cell make [method step] fail until you move or remove one.
			</description>
		</method>
		<method name="create" qualifiers="static">
			<return type="LeapCrowd" />
			<param index="0" name="grid" type="LeapGrid" />
			<description>
				Makes an empty crowd. The marks, blockers and effort of [param grid] hold for every unit, and its [method LeapGrid.get_status] says how a step ended. To keep these apart from other queries, pass a [method LeapGrid.share].
			</description>
		</method>
		<method name="get_cell">
			<return type="Vector2i" />
			<param index="0" name="id" type="int" />
			<description>
				Returns where a unit is.
			</description>
		</method>
		<method name="get_cells">
			<return type="Dictionary[int, Vector2i]" />
			<description>
				Returns every unit's cell, by id.
			</description>
		</method>
		<method name="get_goal">
			<return type="Vector2i" />
			<param index="0" name="id" type="int" />
			<description>
				Returns a unit's goal, which at first is the cell where it was added.
			</description>
		</method>
		<method name="get_state">
			<return type="int" />
			<param index="0" name="id" type="int" />
			<description>
				Returns a unit's [enum UnitState].
			</description>
		</method>
		<method name="get_step_cost">
			<return type="int" />
			<param index="0" name="id" type="int" />
			<description>
				Returns the cost of the move that [method get_step_flags] describes, which is 0 for a wait.
			</description>
		</method>
		<method name="get_step_flags">
			<return type="int" />
			<param index="0" name="id" type="int" />
			<description>
				Returns the [enum StepFlags] of a unit's last step, or 0 if you have changed its cell or goal since.
			</description>
		</method>
		<method name="has_unit">
			<return type="bool" />
			<param index="0" name="id" type="int" />
			<description>
				Returns whether a unit has this id. To any other method, an unknown id is an error.
			</description>
		</method>
		<method name="remove_unit">
			<return type="int" enum="Error" />
			<param index="0" name="id" type="int" />
			<description>
				Removes a unit.
			</description>
		</method>
		<method name="set_cell">
			<return type="int" enum="Error" />
			<param index="0" name="id" type="int" />
			<param index="1" name="cell" type="Vector2i" />
			<description>
				Puts a unit somewhere else.
			</description>
		</method>
		<method name="set_goal">
			<return type="int" enum="Error" />
			<param index="0" name="id" type="int" />
			<param index="1" name="goal" type="Vector2i" />
			<description>
				Sends a unit to [param goal]. Its state becomes [constant UNIT_MOVING], unless it is [constant UNIT_BUSY].
			</description>
		</method>
		<method name="set_state">
			<return type="int" enum="Error" />
			<param index="0" name="id" type="int" />
			<param index="1" name="state" type="int" />
			<description>
				Sets a unit's [enum UnitState], which lasts until you change it.
			</description>
		</method>
		<method name="step">
			<return type="Dictionary[int, Vector2i]" />
			<description>
				Makes one tick, and returns the new cell of each unit that has moved, by id.
				[method LeapGrid.set_effort] limits only the finding of ways: with [constant LeapGrid.STATUS_PARTIAL] the step is still safe, and the next carries on. It is an error, and nobody moves, if two units overlap, a piece rides or is lame, or the grid has movement points or a pass-only or end-only mark.
			</description>
		</method>
	</methods>
	<constants>
		<constant name="UNIT_MOVING" value="0" enum="UnitState">
			It heads for its goal.
		</constant>
		<constant name="UNIT_IDLE" value="1" enum="UnitState">
			It ignores its goal, and moves only to make way.
		</constant>
		<constant name="UNIT_HOLD" value="2" enum="UnitState">
			It does not move, and the others find a way round it.
		</constant>
		<constant name="UNIT_BUSY" value="4" enum="UnitState">
			It does not move for now, as a slow unit between steps. Its order stands.
		</constant>
		<constant name="STEP_JUMP" value="1" enum="StepFlags" is_bitfield="true">
			It went through a wormhole.
		</constant>
		<constant name="STEP_ARRIVED" value="4" enum="StepFlags" is_bitfield="true">
			It is on its goal, or has settled round it among others with that goal.
		</constant>
		<constant name="STEP_CUT_OFF" value="8" enum="StepFlags" is_bitfield="true">
			No way leads to its goal, so the nearest cell serves instead. Units thus gather round a building or a held enemy.
		</constant>
	</constants>
</class>
