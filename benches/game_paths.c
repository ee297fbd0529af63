/* Paths on game maps among units, mud and portals, beside plain A*. */
#include "race.h"

/* The plain side is told that they are of no use; ours has to find that out. */
static race race_past_dear_wormholes(track *course) {
  hide_wormholes_from_peer(course);
  return race_paths(course);
}

/* Plain A* covers much of the board for each. */
static race race_few_paths(track *course) { return race_some_paths(course, 10); }

#define PATHS race_paths, "plain A*", AT_LEAST

static const row ON_MAPS[] = {
    {"king path, bare map", PATHS, 15, {.piece = KING}},
    {"octile path, bare map", PATHS, 20, {OCTILE_RULES}},
    {"path with steps of 10 and 14", PATHS, 20, {.piece = DECIMAL, .corners = LG_CORNERS_NO_CUT}},
    {"king path, one blocker", PATHS, 12, {.piece = KING, .blockers = 1}},
    {"king path, one muddy square", PATHS, 12, {.piece = KING, .mud = 1}},
    {"octile path, 200 blockers", PATHS, 8, {OCTILE_RULES, .blockers = 200}},
    {"octile path, 200 muddy squares", PATHS, 8, {OCTILE_RULES, .mud = 200}},
    {"king path, 200 wormholes too dear to use", race_past_dear_wormholes, "plain A*", AT_LEAST, 8,
     {.piece = KING, .wormholes = 200, .jump_cost = 100000}},
    {"octile path on hills", PATHS, 2.5, {OCTILE_RULES, .has_hills = 1}},
};

static const row ON_DEAR_GROUND[] = {
    {"king path, 1024×1024 of cost 3 but for one corner", race_few_paths, "plain A*", AT_LEAST, 20, {.piece = KING}},
    {"octile path, 1024×1024 of cost 3 but for one corner", race_few_paths, "plain A*", AT_LEAST, 20, {OCTILE_RULES}},
};

int main(int argc, char **argv) {
  run_rows_on_maps(ON_MAPS, COUNT(ON_MAPS), argc, argv);
  map board = level_map(1024, 1024, 3);
  board.costs[0] = 1;
  run_rows(ON_DEAR_GROUND, COUNT(ON_DEAR_GROUND), &board, 1);
  free(board.costs);
  return 0;
}
