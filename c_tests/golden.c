/* One hash of the answers to many seeded queries. Lockstep games need every machine to agree, so CI
 * compares it across platforms and CPU paths. Here, a used search must match new ones. */
#include "saved.h"

/* It covers the choice among equal answers and the effort spent, which a new version may change.
 * What no version may change is in golden_costs.c. */
#define GOLDEN_HASH 0x15fc48703382ba85u

enum { MOST_SQUARES = 96 * 96, MOST_TARGETS = 1500, MOST_PAIRS = 67 };

static const char *const PIECES[] = {"king",  "knight", "wazir",   "0,3+2,2",
                                     "zebra", "camel",  "giraffe", "knight+wazir"};
static const lg_rect ALL_OF_INT32 = {{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};

typedef struct trial {
  uint64_t random, hash;
  lg_search *search;
  int keeps_search, answers;
} trial;

static void mix(trial *run, uint64_t value) {
  uint64_t state = run->hash ^ value;
  run->hash = random_next(&state);
}

static void mix_point(trial *run, lg_point at) {
  mix(run, (uint64_t)(uint32_t)at.x << 32 | (uint32_t)at.y);
}

static void mix_steps(trial *run, const lg_step *steps, size_t count) {
  mix(run, count);
  for (size_t i = 0; i < count; i++) {
    mix_point(run, steps[i].at);
    mix(run, steps[i].cost);
    mix(run, (uint64_t)steps[i].network << 32 | steps[i].flags);
  }
}

/* Hashes a query's status, which must not be an error, and tells whether an answer came with it. */
static int answered(trial *run, lg_status status) {
  if (status < 0) fprintf(stderr, "refused: %s\n", lg_search_message(run->search));
  CHECK(status >= 0);
  mix(run, (uint64_t)status);
  int has_answer = status == LG_OK || status == LG_PARTIAL || status == LG_UNPROVED;
  run->answers += has_answer;
  return has_answer;
}

static int32_t draw(trial *run, int32_t low, int32_t high) {
  return random_between(&run->random, low, high);
}

static void draw_points(trial *run, lg_rect area, lg_point *points, size_t count) {
  for (size_t i = 0; i < count; i++) points[i] = random_point(&run->random, area);
}

static lg_rect around_origin(int32_t reach) {
  lg_rect area = {{-reach, -reach}, {reach, reach}};
  return area;
}

/* Sets the search up for the next queries, with a new seed. */
static void prepare(trial *run, uint64_t effort, const lg_point *blockers, size_t blocker_count) {
  if (!run->keeps_search) {
    lg_search_free(run->search);
    run->search = new_search();
  }
  CHECK_OK(lg_search_set_seed(run->search, random_next(&run->random)));
  CHECK_OK(lg_search_set_effort(run->search, effort));
  CHECK_OK(lg_search_set_blockers(run->search, blockers, blocker_count));
  CHECK_OK(lg_search_set_marks(run->search, NULL, 0));
  CHECK_OK(lg_search_set_movement_points(run->search, 0, 0, LG_OVERSPEND_NEVER));
}

static void add_terrain(trial *run, lg_grid *grid, size_t squares, int walls_in_100, int dearest) {
  static uint8_t costs[MOST_SQUARES];
  for (size_t i = 0; i < squares; i++)
    costs[i] = (uint8_t)(draw(run, 0, 99) < walls_in_100 ? 0 : draw(run, 1, dearest));
  CHECK_OK(lg_grid_set_terrain(grid, NULL, costs, squares));
  CHECK_OK(lg_grid_set_corners(grid, (uint32_t)draw(run, 0, 2)));
}

static void add_wormholes(trial *run, lg_grid *grid, lg_rect area, int count) {
  for (int i = 0; i < count; i++) {
    lg_wormhole wormhole;
    wormhole.at = random_point(&run->random, area);
    wormhole.id = (uint64_t)i;
    wormhole.network = (uint32_t)draw(run, 0, 3);
    wormhole.flags = (uint32_t)draw(run, 0, 2);
    CHECK_OK(lg_grid_add_wormholes(grid, &wormhole, 1));
    CHECK_OK(lg_grid_set_wormhole_cost(grid, wormhole.network, (uint32_t)draw(run, 0, 4)));
  }
}

/* A path, a journey, a nearest wormhole and a range. */
static void ask_ways(trial *run, const lg_grid *grid, lg_rect area) {
  static lg_step steps[MOST_SQUARES];
  lg_point ends[2];
  lg_journey journey;
  lg_wormhole nearest;
  uint64_t distance;
  size_t count;
  uint32_t flags = LG_PATH_NEAREST | LG_PATH_PREFIX;
  draw_points(run, area, ends, 2);
  if (answered(run, lg_grid_path(grid, run->search, ends, ends + 1, flags, steps, 500, &count)))
    mix_steps(run, steps, count);
  if (answered(run, lg_grid_shortest_journey(grid, run->search, ends, ends + 1, &journey))) {
    mix(run, journey.distance);
    mix(run, journey.jumps);
    mix(run, journey.entry.id << 32 | journey.exit.id);
  }
  if (answered(run, lg_grid_nearest_wormhole(grid, run->search, ends, &nearest, &distance)))
    mix(run, nearest.id << 40 ^ distance);
  if (answered(run, lg_grid_range(grid, run->search, ends, 4, 0, steps, COUNT(steps), &count)))
    mix_steps(run, steps, count);
}

static void ask_distances(trial *run, const lg_grid *grid, lg_rect area, size_t count) {
  lg_point starts[MOST_PAIRS], ends[MOST_PAIRS];
  uint64_t costs[MOST_PAIRS];
  draw_points(run, area, starts, count);
  draw_points(run, area, ends, count);
  if (answered(run, lg_grid_distances(grid, run->search, starts, ends, count, costs)))
    for (size_t i = 0; i < count; i++) mix(run, costs[i]);
}

static void ask_field(trial *run, const lg_grid *grid, lg_rect area, size_t squares) {
  static uint32_t costs[MOST_SQUARES];
  lg_point goals[3];
  draw_points(run, area, goals, COUNT(goals));
  uint32_t flags = (uint32_t)draw(run, 0, LG_FIELD_OUTWARD);
  if (answered(run, lg_grid_field(grid, run->search, goals, COUNT(goals), 200, flags, costs, squares)))
    for (size_t i = 0; i < squares; i++) mix(run, costs[i]);
}

/* An open route, a round trip or one with a fixed end. */
static void ask_route(trial *run, const lg_grid *grid, lg_rect area, size_t count) {
  static lg_point targets[MOST_TARGETS];
  static uint32_t order[MOST_TARGETS];
  lg_point ends[2];
  lg_route route;
  draw_points(run, area, targets, count);
  draw_points(run, area, ends, 2);
  int32_t kind = draw(run, 0, 2);
  const lg_point *end = kind == 2 ? NULL : ends + kind;
  if (!answered(run, lg_grid_route(grid, run->search, ends, end, targets, count, 0, order, &route)))
    return;
  mix(run, route.cost);
  mix(run, route.lower_bound);
  for (size_t i = 0; i < count; i++) mix(run, order[i]);
}

static void try_maps(trial *run) {
  for (int round = 0; round < 96; round++) {
    int32_t width = draw(run, 5, 96), height = draw(run, 5, 96);
    size_t squares = (size_t)(width * height);
    lg_rect area = rect_of_size(width, height);
    lg_grid *grid = new_grid(PIECES[round % COUNT(PIECES)], width, height);
    lg_point blockers[4];
    if (round % 5) add_terrain(run, grid, squares, round % 5 * 4, round % 3 ? 1 : 9);
    add_wormholes(run, grid, area, draw(run, 0, 2) * 6);
    draw_points(run, area, blockers, COUNT(blockers));
    /* A small effort shows that every platform also gives up at the same moment. */
    prepare(run, round % 7 ? 1000000 : 3000, blockers, (size_t)draw(run, 0, 1) * COUNT(blockers));
    for (int i = 0; i < 4; i++) ask_ways(run, grid, area);
    ask_distances(run, grid, area, 5);
    ask_field(run, grid, area, squares);
    ask_route(run, grid, area, (size_t)draw(run, 1, 14));
    lg_grid_free(grid);
  }
}

static void add_edges(trial *run, lg_grid *grid, lg_rect area, int count) {
  area.max.x--, area.max.y--;
  for (int i = 0; i < count; i++) {
    lg_edge edge;
    edge.from = edge.to = random_point(&run->random, area);
    ++*(i % 2 ? &edge.to.x : &edge.to.y);
    edge.toll = (uint32_t)draw(run, 0, 90);
    edge.flags = (uint32_t)draw(run, 0, LG_EDGE_CLOSED | LG_EDGE_BOTH_WAYS);
    CHECK_OK(lg_grid_set_edges(grid, &edge, 1));
  }
}

static void add_marks(trial *run, lg_rect area, int count) {
  for (int i = 0; i < count; i++) {
    lg_mark mark;
    mark.at = random_point(&run->random, area);
    mark.toll = (uint32_t)draw(run, 0, 9);
    mark.flags = LG_MARK_WALL >> draw(run, 0, 4);
    CHECK_OK(lg_search_update_marks(run->search, &mark, 1));
  }
}

/* Reachability, moves, a path to any goal and a flow. The last two are resumed until they end. */
static void ask_goals(trial *run, const lg_grid *grid, lg_rect area, size_t squares, uint32_t flags) {
  static lg_step steps[MOST_SQUARES];
  static uint32_t costs[MOST_SQUARES], next[MOST_SQUARES];
  lg_point start = random_point(&run->random, area);
  lg_goal goals[5];
  lg_status status;
  size_t count, chosen;
  for (size_t i = 0; i < COUNT(goals); i++) goals[i] = (lg_goal){random_point(&run->random, area), 7 * (uint32_t)i};
  answered(run, lg_grid_reachable(grid, run->search, &start, &goals->at));
  if (answered(run, lg_grid_moves(grid, run->search, &start, steps, COUNT(steps), &count)))
    mix_steps(run, steps, count);
  do {
    status = lg_grid_path_to_any(grid, run->search, &start, goals, COUNT(goals), LG_NO_WAY, flags | LG_RESUME,
                                 steps, COUNT(steps), &count, &chosen);
    mix(run, lg_search_spent(run->search));
  } while (status == LG_GAVE_UP);
  if (answered(run, status)) mix(run, chosen), mix_steps(run, steps, count);
  flags = (uint32_t)draw(run, 0, LG_FIELD_OUTWARD) | LG_RESUME;
  do {
    status = lg_grid_flow(grid, run->search, goals, COUNT(goals), UINT32_MAX, flags, costs, next, squares);
    mix(run, lg_search_spent(run->search));
  } while (status == LG_GAVE_UP);
  if (answered(run, status))
    for (size_t i = 0; i < squares; i++) mix(run, (uint64_t)costs[i] << 32 | next[i]);
}

static void mix_saved_bytes(trial *run, const lg_grid *grid) {
  saved file = save(grid);
  for (size_t i = 0; i < file.length; i++) mix(run, file.bytes[i]);
  free(file.bytes);
}

/* What a loaded copy says of itself. */
static void mix_loaded_rules(trial *run, const lg_grid *grid) {
  static lg_edge edges[256];
  lg_grid *copy = saved_and_loaded(grid);
  const char *reason;
  char piece[256];
  uint32_t wrap, corners;
  size_t length, count;
  CHECK_OK(lg_grid_get_piece(copy, piece, sizeof piece, &length));
  CHECK_OK(lg_piece_check(piece, &reason));
  CHECK_OK(lg_grid_get_wrap(copy, &wrap));
  CHECK_OK(lg_grid_get_corners(copy, &corners));
  CHECK_OK(lg_grid_get_edges(copy, edges, COUNT(edges), &count));
  for (size_t i = 0; i < length; i++) mix(run, (uint8_t)piece[i]);
  mix(run, (uint64_t)wrap << 32 | corners);
  for (size_t i = 0; i < count; i++) {
    mix_point(run, edges[i].from);
    mix_point(run, edges[i].to);
    mix(run, (uint64_t)edges[i].toll << 32 | edges[i].flags);
  }
  lg_grid_free(copy);
}

static void try_rules(trial *run) {
  static const struct {
    const char *piece;
    uint32_t flags;
  } units[] = {{"octile", 0}, {"king", LG_PATH_BESIDE}, {"wazir*2+ferz*3", LG_PATH_FEWEST_TURNS},
               {"2x2 octile", LG_PATH_FEWEST_TURNS}, {"hex", 0}, {"hex-odd-r", LG_PATH_BESIDE | LG_PATH_FEWEST_TURNS},
               {"hex-even-q", 0}, {"queen", LG_PATH_BESIDE}, {"horse+only 0,1*2+only ride -1,0", 0}};
  for (int round = 0; round < 81; round++) {
    int32_t width = 2 * draw(run, 3, 40), height = 2 * draw(run, 3, 40);
    size_t squares = (size_t)(width * height), unit = (size_t)round % COUNT(units);
    lg_rect area = rect_of_size(width, height);
    uint32_t wrap = round % 4 ? 0 : (uint32_t)draw(run, 1, 3);
    lg_grid *grid = new_wrapped_grid(units[unit].piece, width, height, wrap);
    if (round % 5) add_terrain(run, grid, squares, round % 5 * 3, draw(run, 0, 2) ? 1 : 9);
    add_edges(run, grid, area, draw(run, 0, 2) * 20);
    add_wormholes(run, grid, area, draw(run, 0, 1) * 6);
    mix_saved_bytes(run, grid);
    mix_loaded_rules(run, grid);
    prepare(run, round % 7 ? 1000000 : 3000, NULL, 0);
    ask_route(run, grid, area, 6);
    add_marks(run, area, draw(run, 0, 2) * 8);
    for (int i = 0; i < 3; i++) ask_ways(run, grid, area);
    ask_field(run, grid, area, squares);
    ask_goals(run, grid, area, squares, units[unit].flags);
    lg_grid_free(grid);
  }
}

/* With an index as built, as left behind by an edit, and as mended; on hills, then on even ground. */
static void try_prepared_maps(trial *run) {
  const lg_rect area = rect_of_size(96, 96);
  for (int round = 0; round < 6; round++) {
    lg_grid *grid = new_grid(round % 2 ? "octile" : "king", 96, 96);
    add_terrain(run, grid, MOST_SQUARES, 20, round < 4 ? 9 : 1);
    for (int stage = 0; stage < 3; stage++) {
      prepare(run, 0, NULL, 0);
      if (stage == 1) set_square(grid, 48, 48, 0);
      else answered(run, lg_grid_prepare(grid, run->search, UINT64_MAX)), mix(run, lg_search_spent(run->search));
      add_marks(run, area, round / 2 % 2 * 20);
      for (int i = 0; i < 4; i++) ask_ways(run, grid, area);
    }
    lg_grid_free(grid);
  }
}

static void try_infinite_boards(trial *run) {
  for (size_t round = 0; round < 2 * COUNT(PIECES); round++) {
    lg_rect area = around_origin(round % 3 ? 300 : 100000000);
    lg_grid *grid = new_grid(PIECES[round / 2], 0, 0);
    prepare(run, 0, NULL, 0);
    ask_distances(run, grid, area, MOST_PAIRS);
    ask_distances(run, grid, ALL_OF_INT32, MOST_PAIRS);
    if (round % 2) add_wormholes(run, grid, area, 40);
    for (int i = 0; i < 8; i++) ask_ways(run, grid, area);
    lg_grid_free(grid);
  }
}

/* Sizes for each solver, on boards from dense with ties to too wide for 32-bit lanes. */
static void try_routes(trial *run) {
  static const size_t sizes[] = {3, 8, 9, 12, 16, 20, 35, 70, 250, MOST_TARGETS};
  const lg_rect areas[] = {around_origin(12), around_origin(1000000), ALL_OF_INT32};
  for (size_t round = 0; round < COUNT(sizes) * COUNT(areas); round++) {
    lg_grid *grid = new_grid(round % 4 ? "knight" : "king", 0, 0);
    prepare(run, 1000000, NULL, 0);
    ask_route(run, grid, areas[round % COUNT(areas)], sizes[round / COUNT(areas)]);
    lg_grid_free(grid);
  }
}

static void try_tours(trial *run) {
  static lg_point path[MOST_SQUARES];
  for (int round = 0; round < 64; round++) {
    int32_t longest = round < 40 ? 16 : 96;
    int32_t width = draw(run, 3, longest), height = draw(run, 3, longest);
    lg_grid *grid = new_grid(PIECES[round % COUNT(PIECES)], width, height);
    lg_point start = random_point(&run->random, rect_of_size(width, height));
    size_t count, opening_count = (size_t)draw(run, 0, 1);
    uint32_t flags = round % 3 ? 0 : LG_TOUR_CLOSED;
    if (round % 5 == 0) add_terrain(run, grid, (size_t)(width * height), 1, 1);
    set_square(grid, start.x, start.y, 1);
    prepare(run, 500000, NULL, 0);
    if (answered(run, lg_grid_tour(grid, run->search, &start, opening_count, flags, path,
                                   COUNT(path), &count)))
      for (size_t i = 0; i < count; i++) mix_point(run, path[i]);
    lg_grid_free(grid);
  }
}

/* Shuffled, listed and counted tours with a clue or two. */
static void try_puzzles(trial *run) {
  static const char *const pieces[] = {"wazir", "knight", "king", "hex-odd-r"};
  lg_point paths[3 * 6 * 6];
  for (int round = 0; round < 64; round++) {
    int32_t width = draw(run, 3, 6), height = draw(run, 4, 6);
    lg_grid *grid = new_wrapped_grid(pieces[round % COUNT(pieces)], width, height, round % 5 ? 0 : LG_WRAP_X);
    lg_clue clues[] = {{{0, 0}, 1}, {random_point(&run->random, rect_of_size(width, height)), 0}};
    clues[1].visit = round % 3 ? (uint32_t)draw(run, 5, 12) : LG_CLUE_LAST;
    size_t length, clue_count = (size_t)draw(run, 0, 2);
    uint32_t flags = (uint32_t)draw(run, 0, LG_TOUR_CLOSED | LG_TOUR_SHUFFLED);
    uint64_t found, limit = round % 7 ? 3 : UINT64_MAX;
    prepare(run, 200000, NULL, 0);
    if (answered(run, lg_grid_find_tours(grid, run->search, clues, clue_count, flags, limit, paths, COUNT(paths), &length, &found))) {
      mix(run, found);
      for (size_t i = 0; i < (found < 3 ? found : 3) * length; i++) mix_point(run, paths[i]);
    }
    lg_grid_free(grid);
  }
}

/* Maps on which A* is slow, so that ways are read off fields. */
static void try_rugged_maps(trial *run) {
  static const char *const pieces[] = {"wazir", "hex", "hex-odd-q", "octile"};
  for (int round = 0; round < 16; round++) {
    lg_grid *grid = new_grid(pieces[round % COUNT(pieces)], 96, 96);
    add_terrain(run, grid, MOST_SQUARES, 30, round % 3 ? 1 : 9);
    prepare(run, 0, NULL, 0);
    for (int i = 0; i < 4; i++) ask_ways(run, grid, rect_of_size(96, 96));
    lg_grid_free(grid);
  }
}

/* A board with some of every rule, for the piece and the seams of this round. */
static lg_grid *draw_game_map(trial *run, int round, int32_t longest, lg_rect *area) {
  static const char *const pieces[] = {"octile", "wazir", "hex-odd-r", "king", "knight+wazir*2"};
  int32_t width = 2 * draw(run, 4, longest / 2), height = 2 * draw(run, 4, longest / 2);
  lg_grid *grid = new_wrapped_grid(pieces[round % COUNT(pieces)], width, height, round % 4 ? 0 : (uint32_t)draw(run, 1, 3));
  *area = rect_of_size(width, height);
  add_terrain(run, grid, (size_t)(width * height), 2 + round % 3 * 5, round % 2 ? 1 : 5);
  add_edges(run, grid, *area, draw(run, 0, 1) * 10);
  add_wormholes(run, grid, *area, draw(run, 0, 1) * 6);
  return grid;
}

static size_t squares_in(lg_rect area) { return (size_t)((area.max.x + 1) * (area.max.y + 1)); }

/* Another grid on the map, with a random cost table. */
static lg_grid *share_with_table(trial *run, lg_grid *grid, const char *size) {
  char piece[256];
  uint8_t table[256] = {0};
  size_t length = strlen(strcpy(piece, size));
  lg_grid *other;
  CHECK_OK(lg_grid_get_piece(grid, piece + length, sizeof piece - length, &length));
  CHECK_OK(lg_grid_share(grid, strstr(piece, "hex") ? piece + strlen(size) : piece, &other));
  for (int value = 1; value < 6; value++) table[value] = (uint8_t)draw(run, value < 5, 4);
  CHECK_OK(lg_grid_set_cost_table(other, table));
  CHECK_OK(lg_grid_get_cost_table(other, table));
  mix(run, table[5]);
  return other;
}

static void ask_sight(trial *run, const lg_grid *grid, const lg_grid *eyes, lg_rect area) {
  static lg_point squares[MOST_SQUARES];
  static lg_goal places[MOST_SQUARES];
  lg_point ends[2];
  size_t count;
  draw_points(run, area, ends, 2);
  const uint32_t reach = (uint32_t)draw(run, 0, 2), radius = (uint32_t)draw(run, 1, 40);
  const uint32_t blockers = (uint32_t)draw(run, 0, 1) * LG_SIGHT_BLOCKERS, lit = (uint32_t)draw(run, 0, 1) * LG_SIGHT_LIT_WALLS;
  if (answered(run, lg_grid_sight(eyes, run->search, ends, radius, reach | blockers | lit, squares, MOST_SQUARES, &count)))
    for (size_t i = 0; i < count; i++) mix_point(run, squares[i]);
  if (answered(run, lg_grid_line(eyes, run->search, ends, ends + 1, blockers, squares, MOST_SQUARES, &count)))
    for (size_t i = 0; i < count; i++) mix_point(run, squares[i]);
  const lg_rect target = {{ends->x / 2, ends->y}, {ends->x / 2 + 1, ends->y}};
  if (answered(run, lg_grid_around(grid, run->search, &target, radius / 8, radius / 2, lit ? eyes : NULL, reach | blockers,
                                   places, MOST_SQUARES, &count)))
    for (size_t i = 0; i < count; i++) mix_point(run, places[i].at);
  mix(run, lg_search_spent(run->search));
}

/* A path to a mask, and a path with these flags. */
static void ask_game_paths(trial *run, const lg_grid *grid, lg_rect area, uint32_t flags) {
  static lg_step steps[MOST_SQUARES];
  uint8_t mask[MOST_SQUARES] = {0};
  lg_point ends[2];
  size_t count, squares = squares_in(area);
  draw_points(run, area, ends, 2);
  for (int i = 0; i < 6; i++) mask[draw(run, 0, (int32_t)squares - 1)] = 1;
  if (answered(run, lg_grid_path_to_mask(grid, run->search, ends, mask, squares, LG_NO_WAY, flags, steps, MOST_SQUARES, &count)))
    mix_steps(run, steps, count);
  if (answered(run, lg_grid_path(grid, run->search, ends, ends + 1, flags, steps, MOST_SQUARES, &count)))
    mix_steps(run, steps, count);
  mix(run, lg_search_spent(run->search));
}

/* Cost tables, sight, masks, waypoints and movement points. */
static void try_shared_maps(trial *run) {
  for (int round = 0; round < 30; round++) {
    lg_rect area;
    lg_point blockers[8];
    lg_grid *grid = draw_game_map(run, round, 70, &area), *other = share_with_table(run, grid, round % 3 ? "" : "2x2 ");
    const int has_waypoints = round % 5 != 2 && round % 5 != 4;
    add_edges(run, grid, area, 3);
    mix_saved_bytes(run, other);
    draw_points(run, area, blockers, COUNT(blockers));
    prepare(run, 0, blockers, COUNT(blockers));
    add_marks(run, area, draw(run, 0, 2) * 8);
    for (int i = 0; i < 3; i++) ask_sight(run, other, grid, area);
    ask_game_paths(run, other, area, has_waypoints ? LG_PATH_WAYPOINTS : 0);
    const uint32_t per_turn = (uint32_t)draw(run, 2, 9) * (round % 5 ? 1 : LG_OCTILE_STEP);
    CHECK_OK(lg_search_set_movement_points(run->search, per_turn, per_turn / (1 + round % 2), (uint32_t)draw(run, 0, 2)));
    ask_game_paths(run, grid, area, 0);
    ask_distances(run, grid, area, 3);
    lg_grid_free(grid), lg_grid_free(other);
  }
}

static void edit_a_square(trial *run, lg_grid *grid, lg_rect area) {
  lg_point at = random_point(&run->random, area);
  set_square(grid, at.x, at.y, (uint8_t)draw(run, 0, 2));
}

static void try_kept_flows(trial *run) {
  for (int round = 0; round < 10; round++) {
    lg_rect area;
    lg_grid *grid = draw_game_map(run, round, 60, &area);
    lg_point squares[40];
    lg_step next[COUNT(squares)];
    lg_flow *flow;
    lg_goal goals[] = {{random_point(&run->random, area), 0}, {area.min, 9}};
    CHECK_OK(lg_flow_new(&flow));
    prepare(run, round % 3 ? 0 : 2000, NULL, 0);
    for (int frame = 0; frame < 10; frame++) {
      edit_a_square(run, grid, area);
      add_marks(run, area, frame % 2);
      answered(run, lg_flow_update(flow, grid, run->search, goals, COUNT(goals), round % 4 ? UINT32_MAX : 900, (uint32_t)round % 2));
      mix(run, lg_search_spent(run->search));
      draw_points(run, area, squares, COUNT(squares));
      CHECK_OK(lg_flow_next(flow, squares, COUNT(squares), next));
      mix_steps(run, next, COUNT(next));
    }
    lg_flow_free(flow);
    lg_grid_free(grid);
  }
}

enum { MOST_UNITS = 60 };

/* Up to MOST_UNITS different squares, which are made open, so many apart that large units fit. */
static size_t draw_places(trial *run, lg_grid *grid, lg_rect area, int32_t apart, lg_point *places) {
  const int32_t columns = (area.max.x + 1) / apart, rows = (area.max.y + 1) / apart;
  const size_t count = columns * rows / 3 < MOST_UNITS ? (size_t)(columns * rows / 3) : MOST_UNITS;
  char is_taken[MOST_SQUARES] = {0};
  for (size_t i = 0; i < count;) {
    const int32_t drawn = draw(run, 0, columns * rows - 1);
    places[i] = (lg_point){drawn % columns * apart, drawn / columns * apart};
    set_square(grid, places[i].x, places[i].y, 1);
    i += !is_taken[drawn];
    is_taken[drawn] = 1;
  }
  return count;
}

/* In groups and with goals of their own, of two sizes, on a map that is edited. */
static void try_crowds(trial *run) {
  static const uint32_t flags[10] = {LG_UNIT_IDLE, LG_UNIT_HOLD, LG_UNIT_BUSY};
  for (int round = 0; round < 10; round++) {
    lg_rect area;
    lg_grid *grid = draw_game_map(run, round, 40, &area), *large = share_with_table(run, grid, "2x2 ");
    const lg_grid *grids[] = {grid, large};
    lg_point starts[MOST_UNITS], goals[MOST_UNITS];
    lg_unit units[MOST_UNITS];
    lg_step next[MOST_UNITS];
    lg_crowd *crowd;
    const size_t count = draw_places(run, grid, area, 2, starts);
    draw_points(run, area, goals, count);
    for (size_t i = 0; i < count; i++)
      units[i] = (lg_unit){random_next(&run->random), starts[i], goals[round % 2 ? i : i % 3], i % 8 == 3, flags[i % COUNT(flags)]};
    CHECK_OK(lg_crowd_new(&crowd));
    prepare(run, round % 3 ? 0 : 1000, NULL, 0);
    for (int tick = 0; tick < 40; tick++) {
      if (tick % 8 == 7) edit_a_square(run, grid, area);
      CHECK(answered(run, lg_crowd_step(crowd, grids, COUNT(grids), run->search, units, count, 0, next)));
      mix_steps(run, next, count);
      mix(run, lg_search_spent(run->search));
      for (size_t i = 0; i < count; i++) {
        units[i].at = next[i].at;
        if (flags[i % COUNT(flags)] == LG_UNIT_BUSY) units[i].flags ^= LG_UNIT_BUSY;
      }
    }
    lg_crowd_free(crowd);
    lg_grid_free(grid), lg_grid_free(large);
  }
}

static void try_plans(trial *run) {
  static lg_point places[MOST_SQUARES];
  for (int round = 0; round < 30; round++) {
    lg_rect area;
    lg_grid *grid = draw_game_map(run, round, 14, &area);
    lg_point starts[MOST_UNITS], ends[MOST_UNITS];
    lg_route plan;
    size_t count, units = draw_places(run, grid, area, 1, starts);
    draw_places(run, grid, area, 1, ends);
    prepare(run, 60000, NULL, 0);
    if (answered(run, lg_grid_plan(grid, run->search, starts, ends, round % 3 ? units : 3, 0, places, MOST_SQUARES, &count, &plan))) {
      mix(run, plan.cost), mix(run, plan.lower_bound), mix(run, lg_search_spent(run->search));
      for (size_t i = 0; i < count; i++) mix_point(run, places[i]);
    }
    lg_grid_free(grid);
  }
}

static uint64_t hash_of_answers(int keeps_search) {
  void (*const parts[])(trial *) = {try_maps, try_infinite_boards, try_routes, try_tours, try_rules, try_puzzles,
                                    try_prepared_maps, try_rugged_maps, try_shared_maps, try_kept_flows, try_crowds, try_plans};
  trial run = {2026, 0, new_search(), keeps_search, 0};
  for (size_t i = 0; i < COUNT(parts); i++) {
    run.answers = 0;
    parts[i](&run);
    CHECK(run.answers >= 20); /* A hash of refusals would prove little. */
    if (keeps_search) printf("after part %d: %016llx\n", (int)i + 1, (unsigned long long)run.hash);
  }
  lg_search_free(run.search);
  return run.hash;
}

int main(void) {
  uint64_t hash = hash_of_answers(1);
  CHECK_EQ(hash_of_answers(0), hash);
  printf("golden hash %016llx\n", (unsigned long long)hash);
  CHECK(hash == GOLDEN_HASH);
  return 0;
}
