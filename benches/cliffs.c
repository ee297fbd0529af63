/* Small changes in a game that must not make a query many times slower. */
#include "race.h"

static lg_status try_path(track *course, const lg_grid *grid, lg_point start, lg_point end, uint32_t flags) {
  size_t count;
  lg_status status = lg_grid_path(grid, course->search, &start, &end, flags, course->steps, MOST_STEPS, &count);
  CHECK(status == LG_OK || status == LG_UNREACHABLE);
  return status;
}

static lg_point near_square(track *course, lg_point middle, int32_t radius) {
  const map *board = &course->world.board;
  for (;;) {
    lg_rect around = {{middle.x - radius, middle.y - radius}, {middle.x + radius, middle.y + radius}};
    lg_point at = random_point(&course->seed, around);
    int is_inside = at.x >= 0 && at.y >= 0 && at.x < board->width && at.y < board->height;
    if (is_inside && board->costs[index_of(board, at)]) return at;
  }
}

/* Short paths, where laying out the blockers again would take most of the time. */
static race race_two_sizes(track *course) {
  lg_point starts[PAIRS], ends[PAIRS];
  lg_grid *grids[2] = {course->grid};
  race time;
  CHECK_OK(lg_grid_share(course->grid, "2x2 octile", &grids[1]));
  for (int i = 0; i < PAIRS; i++) {
    starts[i] = random_open_square(&course->world.board, &course->seed);
    ends[i] = near_square(course, starts[i], 4);
  }
  TIME_RACE(time.ours, time.theirs, 3,
            { for (int i = 0; i < 2 * PAIRS; i++) try_path(course, grids[i % 2], starts[i / 2], ends[i / 2], 0); },
            { for (int i = 0; i < 2 * PAIRS; i++) try_path(course, grids[i / PAIRS], starts[i % PAIRS], ends[i % PAIRS], 0); });
  lg_grid_free(grids[1]);
  return per_query(time, 2 * PAIRS);
}

static void go_to_any(track *course, lg_point start, const lg_goal *goals, size_t goal_count) {
  size_t count, chosen;
  CHECK_OK(lg_grid_path_to_any(course->grid, course->search, &start, goals, goal_count, LG_NO_WAY, 0, course->steps,
                               MOST_STEPS, &count, &chosen));
}

static race race_many_goals(track *course) {
  enum { GOALS = 200 };
  static lg_goal goals[PAIRS][GOALS];
  pair pairs[PAIRS];
  race time;
  draw_connected_pairs(&course->peer, pairs, PAIRS, &course->seed);
  for (int i = 0; i < PAIRS; i++)
    for (int goal = 0; goal < GOALS; goal++) goals[i][goal].at = goal ? near_square(course, pairs[i].end, 10) : pairs[i].end;
  TIME_RACE(time.ours, time.theirs, 2, { for (int i = 0; i < PAIRS; i++) go_to_any(course, pairs[i].start, goals[i], GOALS); },
            { for (int i = 0; i < PAIRS; i++) go_to_any(course, pairs[i].start, goals[i], GOALS / 4); });
  return per_query(time, PAIRS);
}

/* A crowd of goals on the far side of a long wall from the start. */
static race race_goals_behind_a_wall(track *course) {
  enum { GOALS = 200, WALL = 256, DOOR = 8 };
  lg_goal goals[GOALS];
  lg_point start = {WALL - 1, 500};
  race time;
  for (int32_t y = DOOR; y < course->world.board.height; y++) set_square(course->grid, WALL, y, 0);
  for (int i = 0; i < GOALS; i++) goals[i] = (lg_goal){{WALL + 1 + i % 10, start.y - i / 10}, 0};
  TIME_RACE(time.ours, time.theirs, 20, { go_to_any(course, start, goals, GOALS); }, { go_to_any(course, start, goals, GOALS / 4); });
  return time;
}

static race race_to_one_end(track *course) {
  lg_point many[PAIRS], one[PAIRS];
  uint64_t inward[PAIRS], outward[PAIRS];
  pair connected;
  race time;
  draw_connected_pairs(&course->peer, &connected, 1, &course->seed);
  for (int i = 0; i < PAIRS; i++) many[i] = random_open_square(&course->world.board, &course->seed), one[i] = connected.end;
  TIME_RACE(time.ours, time.theirs, 3, { CHECK_OK(lg_grid_distances(course->grid, course->search, many, one, PAIRS, inward)); },
            { CHECK_OK(lg_grid_distances(course->grid, course->search, one, many, PAIRS, outward)); });
  CHECK(!memcmp(inward, outward, sizeof inward));
  return time;
}

static void go_with_toll(track *course, const pair *ends) {
  uint32_t step = course->world.rules.piece == OCTILE ? LG_OCTILE_STEP : 1;
  CHECK_OK(lg_search_set_marks(course->search, &(lg_mark){ends->end, 200 * step, 0}, 1));
  CHECK_OK(try_path(course, course->grid, ends->start, ends->end, 0));
}

static race race_toll_on_end(track *course) {
  pair pairs[PAIRS];
  race time;
  draw_connected_pairs(&course->peer, pairs, PAIRS, &course->seed);
  TIME_RACE(time.ours, time.theirs, 2, { for (int i = 0; i < PAIRS; i++) go_with_toll(course, &pairs[i]); }, {
    CHECK_OK(lg_search_set_marks(course->search, NULL, 0));
    for (int i = 0; i < PAIRS; i++) find_path(course, &pairs[i]);
  });
  return per_query(time, PAIRS);
}

static race race_reachable_past_a_ledge(track *course) {
  pair pairs[PAIRS];
  lg_grid *plain_grid;
  lg_point corner = {0, 0};
  race time;
  for (; !course->world.board.costs[index_of(&course->world.board, corner)]; corner.x = ++corner.y) {}
  draw_connected_pairs(&course->peer, pairs, PAIRS, &course->seed);
  CHECK_OK(lg_grid_clone(course->grid, &plain_grid));
  CHECK_OK(lg_grid_set_edges(course->grid, &(lg_edge){corner, {corner.x + 1, corner.y}, 0, LG_EDGE_CLOSED}, 1));
  TIME_RACE(time.ours, time.theirs, 3, { for (int i = 0; i < PAIRS; i++) keep((uint64_t)lg_grid_reachable(course->grid, course->search, &pairs[i].start, &pairs[i].end)); },
            { for (int i = 0; i < PAIRS; i++) CHECK_OK(lg_grid_reachable(plain_grid, course->search, &pairs[i].start, &pairs[i].end)); });
  lg_grid_free(plain_grid);
  return per_query(time, PAIRS);
}

static race race_fewest_turns(track *course) {
  pair pairs[PAIRS];
  race time;
  draw_connected_pairs(&course->peer, pairs, PAIRS, &course->seed);
  TIME_RACE(time.ours, time.theirs, 2,
            { for (int i = 0; i < PAIRS; i++) try_path(course, course->grid, pairs[i].start, pairs[i].end, LG_PATH_FEWEST_TURNS); },
            { for (int i = 0; i < PAIRS; i++) find_path(course, &pairs[i]); });
  return per_query(time, PAIRS);
}

enum { BASE = 60, BASE_CORNER = 220, GATE = BASE_CORNER + BASE / 2 };

/* A wall round a square among the scattered ones, with a clear lane through its one gate. */
static void build_base(map *board) {
  for (int32_t along = BASE_CORNER; along < BASE_CORNER + BASE; along++)
    for (int32_t side = BASE_CORNER; side < BASE_CORNER + BASE; side += BASE - 1)
      board->costs[index_of(board, (lg_point){along, side})] = board->costs[index_of(board, (lg_point){side, along})] = 0;
  for (int32_t x = BASE_CORNER - 9; x <= GATE; x++) board->costs[index_of(board, (lg_point){x, GATE})] = 1;
}

static race race_into_shut_base(track *course) {
  enum { TRIPS = 10 };
  lg_point inside = {GATE, GATE}, outside[TRIPS];
  race time;
  for (int i = 0; i < TRIPS;) {
    outside[i] = random_open_square(&course->world.board, &course->seed);
    i += abs(outside[i].x - GATE) > BASE && try_path(course, course->grid, outside[i], inside, 0) == LG_OK;
  }
  CHECK_OK(lg_search_set_marks(course->search, &(lg_mark){{BASE_CORNER, GATE}, 0, LG_MARK_WALL}, 1));
  TIME_RACE(time.ours, time.theirs, 3, { for (int i = 0; i < TRIPS; i++) CHECK(try_path(course, course->grid, outside[i], inside, 0)); },
            { for (int i = 0; i < TRIPS; i++) CHECK(try_path(course, course->grid, inside, outside[i], 0)); });
  return per_query(time, TRIPS);
}

static void toggle_squares(track *course, lg_grid *const *grids, int grid_count) {
  uint64_t seed = 5;
  for (int i = 0; i < 1000; i++) {
    lg_point at = random_open_square(&course->world.board, &seed);
    for (uint8_t cost = 0; cost < 2; cost++)
      for (int nth = 0; nth < grid_count; nth++) set_square(grids[nth], at.x, at.y, cost);
  }
}

static race race_edit_of_three_grids(track *course) {
  const char *pieces[] = {"octile", "2x2 octile", "wazir"};
  lg_grid *shared[3], *copies[3];
  race time;
  for (int i = 0; i < 3; i++) CHECK_OK(lg_grid_clone_as(course->grid, pieces[i], &copies[i]));
  CHECK_OK(lg_grid_clone(copies[0], &shared[0]));
  for (int i = 1; i < 3; i++) CHECK_OK(lg_grid_share(shared[0], pieces[i], &shared[i]));
  TIME_RACE(time.ours, time.theirs, 2, { toggle_squares(course, shared, 1); }, { toggle_squares(course, copies, 3); });
  for (int i = 0; i < 3; i++) lg_grid_free(shared[i]), lg_grid_free(copies[i]);
  return per_query(time, 2000);
}

static const row ON_MAPS[] = {
    {"an edit of a map with three grids", race_edit_of_three_grids, "three maps", AT_MOST, 1, {OCTILE_RULES}},
    {"2,000 blockers, for a 1×1 and a 2×2 unit in turn", race_two_sizes, "one size after the other", AT_MOST, 2, {OCTILE_RULES, .blockers = 2000}},
    {"200 goals close together", race_many_goals, "50 of them", AT_MOST, 2, {OCTILE_RULES}},
    {"wazir distances from 40 starts to one end", race_to_one_end, "the reverse", AT_MOST, 1.5, {.piece = WAZIR}},
    {"octile path with a toll of 200 steps on its end", race_toll_on_end, "no toll", AT_MOST, 1.5, {OCTILE_RULES}},
    {"the same on hills", race_toll_on_end, "no toll", AT_MOST, 1.5, {OCTILE_RULES, .has_hills = 1}},
    {"the same on hexagons", race_toll_on_end, "no toll", AT_MOST, 1.5, {.piece = HEX}},
    {"reachable, with a one-way edge in a corner", race_reachable_past_a_ledge, "without it", AT_MOST, NO_TARGET, {OCTILE_RULES}},
};
static const row ON_OPEN_GROUND[] = {
    {"200 goals just behind a long wall", race_goals_behind_a_wall, "50 of them", AT_MOST, NO_TARGET, {OCTILE_RULES}},
    {"octile path with the fewest turns, on open ground", race_fewest_turns, "one path", AT_MOST, NO_TARGET, {OCTILE_RULES}},
};
static const row ROUND_A_BASE[] = {
    {"into a 60×60 base whose gate a mark has shut", race_into_shut_base, "the way out", AT_MOST, 4, {OCTILE_RULES}},
};

int main(int argc, char **argv) {
  uint64_t seed = 1;
  map plain_ground = level_map(512, 512, 1), scattered = generate_map(512, 1, 0.1, &seed);
  build_base(&scattered);
  run_rows_on_maps(ON_MAPS, COUNT(ON_MAPS), argc, argv);
  run_rows(ON_OPEN_GROUND, COUNT(ON_OPEN_GROUND), &plain_ground, 1);
  run_rows(ROUND_A_BASE, COUNT(ROUND_A_BASE), &scattered, 1);
  free(plain_ground.costs);
  free(scattered.costs);
  return 0;
}
