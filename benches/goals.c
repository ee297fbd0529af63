/* Queries with many possible ends, on game maps. */
#include "race.h"

static uint64_t find_best_goal(track *course, lg_point start, const lg_goal *goals, size_t goal_count) {
  size_t count, chosen;
  lg_status status = lg_grid_path_to_any(course->grid, course->search, &start, goals, goal_count, LG_NO_WAY, 0,
                                         course->steps, MOST_STEPS, &count, &chosen);
  CHECK(status == LG_OK || status == LG_UNREACHABLE);
  return status == LG_OK ? cost_of_steps(course, count) : PLAIN_NO_WAY;
}

static void draw_squares(track *course, lg_point *squares, size_t count) {
  for (size_t i = 0; i < count; i++) squares[i] = random_open_square(&course->world.board, &course->seed);
}

static race race_to_nearest_item(track *course) {
  enum { ITEMS = 500, STARTS = 300 };
  lg_point items[ITEMS], starts[STARTS];
  lg_goal goals[ITEMS];
  uint64_t our_sum = 0, their_sum = 0;
  race time;
  draw_squares(course, items, ITEMS);
  draw_squares(course, starts, STARTS);
  for (int i = 0; i < ITEMS; i++) goals[i] = (lg_goal){items[i], 0};
  TIME_RACE(time.ours, time.theirs, 3, { for (int i = 0; i < STARTS; i++) our_sum += find_best_goal(course, starts[i], goals, ITEMS); },
            { for (int i = 0; i < STARTS; i++) their_sum += plain_path_to_any(&course->peer, starts[i], items, ITEMS); });
  CHECK_EQ(our_sum, their_sum);
  return per_query(time, STARTS);
}

static void go_around(track *course, const pair *ends) {
  const map *board = &course->world.board;
  lg_goal goals[8];
  size_t count = 0;
  for (int i = 0; i < 8; i++) {
    lg_point leap = PLAIN_PIECES[KING].leaps[i], at = {ends->end.x + leap.x, ends->end.y + leap.y};
    if (at.x >= 0 && at.y >= 0 && at.x < board->width && at.y < board->height) goals[count++] = (lg_goal){at, 0};
  }
  CHECK(find_best_goal(course, ends->start, goals, count) < ends->cost || !ends->cost);
}

static void go_beside(track *course, const pair *ends) {
  size_t count;
  CHECK_OK(lg_grid_path(course->grid, course->search, &ends->start, &ends->end, LG_PATH_BESIDE, course->steps, MOST_STEPS, &count));
  CHECK(cost_of_steps(course, count) < ends->cost || !ends->cost);
}

static void go_with_fewest_turns(track *course, const pair *ends) {
  size_t count;
  CHECK_OK(lg_grid_path(course->grid, course->search, &ends->start, &ends->end, LG_PATH_FEWEST_TURNS, course->steps, MOST_STEPS, &count));
  CHECK_EQ(cost_of_steps(course, count), ends->cost);
}

static race race_one_path(track *course, void (*go)(track *, const pair *), int count) {
  pair pairs[PAIRS];
  race time;
  draw_connected_pairs(&course->peer, pairs, (size_t)count, &course->seed);
  TIME_RACE(time.ours, time.theirs, 2, { for (int i = 0; i < count; i++) go(course, &pairs[i]); },
            { for (int i = 0; i < count; i++) find_path(course, &pairs[i]); });
  return per_query(time, count);
}

static race race_around(track *course) { return race_one_path(course, go_around, PAIRS); }
static race race_beside(track *course) { return race_one_path(course, go_beside, PAIRS); }
static race race_fewest_turns(track *course) { return race_one_path(course, go_with_fewest_turns, 10); }

static uint64_t find_nearest_wormhole(track *course, lg_point start) {
  lg_wormhole nearest;
  uint64_t distance;
  lg_status status = lg_grid_nearest_wormhole(course->grid, course->search, &start, &nearest, &distance);
  return status == LG_OK ? distance : PLAIN_NO_WAY;
}

enum { WORMHOLES = 16 };

static race race_to_nearest_wormhole(track *course) {
  lg_point wormholes[WORMHOLES], starts[PAIRS];
  uint64_t our_sum = 0, their_sum = 0;
  race time;
  hide_wormholes_from_peer(course);
  draw_squares(course, starts, PAIRS);
  for (int i = 0; i < WORMHOLES; i++) wormholes[i] = course->world.wormholes[i].at;
  TIME_RACE(time.ours, time.theirs, 1, { for (int i = 0; i < PAIRS; i++) our_sum += find_nearest_wormhole(course, starts[i]); },
            { for (int i = 0; i < PAIRS; i++) their_sum += plain_path_to_any(&course->peer, starts[i], wormholes, WORMHOLES); });
  CHECK_EQ(our_sum, their_sum);
  return per_query(time, PAIRS);
}

static race race_distances_from_one_start(track *course) {
  enum { ENDS = 500 };
  lg_point starts[ENDS], ends[ENDS];
  uint64_t costs[ENDS];
  pair connected;
  race time;
  draw_connected_pairs(&course->peer, &connected, 1, &course->seed);
  draw_squares(course, ends, ENDS);
  for (int i = 0; i < ENDS; i++) starts[i] = connected.start;
  TIME_BEST(time.ours, 3, CHECK_OK(lg_grid_distances(course->grid, course->search, starts, ends, ENDS, costs)));
  time.theirs = time_flood(course, connected.start);
  for (int i = 0; i < ENDS; i++) CHECK_EQ((uint32_t)costs[i], plain_cost(&course->peer, ends[i]));
  return time;
}

static const row ROWS[] = {
    {"king to the nearest of 500 goals", race_to_nearest_item, "plain Dijkstra", AT_LEAST, 1, {.piece = KING}},
    {"octile to the nearest of 500 goals", race_to_nearest_item, "plain Dijkstra", AT_LEAST, 1, {OCTILE_RULES}},
    {"king to the best of 8 squares around a far target", race_around, "one path", AT_MOST, 2, {.piece = KING}},
    {"octile to the best of 8 squares around a far target", race_around, "one path", AT_MOST, 2, {OCTILE_RULES}},
    {"octile path beside a far target", race_beside, "one path", AT_MOST, 2, {OCTILE_RULES}},
    {"octile path with the fewest turns", race_fewest_turns, "one path", AT_MOST, NO_TARGET, {OCTILE_RULES}},
    {"nearest of 16 wormholes on a map", race_to_nearest_wormhole, "plain Dijkstra", AT_LEAST, 1, {OCTILE_RULES, .wormholes = WORMHOLES}},
    {"500 distances from one start", race_distances_from_one_start, "plain flood", AT_LEAST, 1, {OCTILE_RULES}},
};

int main(int argc, char **argv) {
  run_rows_on_maps(ROWS, COUNT(ROWS), argc, argv);
  return 0;
}
