/* Questions that a plain search can only answer by flooding the start's side of the map. */
#include "race.h"

enum { SIDE = 1024, MIDDLE = SIDE / 2, TRIALS = 20 };

static lg_status try_tower(track *course, const pair *ends, lg_point at) {
  lg_mark tower = {at, 0, LG_MARK_WALL}, nothing = {at, 0, 0};
  CHECK_OK(lg_search_update_marks(course->search, &tower, 1));
  lg_status status = lg_grid_reachable(course->grid, course->search, &ends->start, &ends->end);
  CHECK_OK(lg_search_update_marks(course->search, &nothing, 1));
  return status;
}

/* Each tower stands on the cheapest way, where a player would put it, but leaves another way. */
static race race_towers(track *course) {
  pair pairs[PAIRS];
  lg_point towers[PAIRS];
  race time;
  for (int i = 0; i < PAIRS;) {
    draw_connected_pairs(&course->peer, &pairs[i], 1, &course->seed);
    if (!course->peer.path_length) continue;
    towers[i] = course->peer.path[random_next(&course->seed) % course->peer.path_length];
    i += try_tower(course, &pairs[i], towers[i]) == LG_OK;
  }
  TIME_BEST(time.ours, 5, for (int i = 0; i < PAIRS; i++) CHECK_OK(try_tower(course, &pairs[i], towers[i])));
  return (race){time.ours / PAIRS, time_flood(course, pairs[0].start)};
}

static lg_status ask_path(track *course, lg_point start, lg_point end, uint32_t flags) {
  size_t count;
  return lg_grid_path(course->grid, course->search, &start, &end, flags, course->steps, MOST_STEPS, &count);
}

/* The unit stands in a crowd of 7×7, and the one free square of that is next to it. */
static race race_into_crowd(track *course) {
  lg_point unit = {MIDDLE, MIDDLE}, start = {MIDDLE - 12, MIDDLE}, crowd[7 * 7];
  size_t count = 0;
  race time;
  for (int32_t dy = -3; dy <= 3; dy++)
    for (int32_t dx = -3; dx <= 3; dx++)
      if (dx != 1 || dy != 0) crowd[count++] = (lg_point){unit.x + dx, unit.y + dy};
  CHECK_OK(lg_search_set_blockers(course->search, crowd, count));
  TIME_BEST(time.ours, 3, for (int i = 0; i < TRIALS; i++) CHECK_EQ(ask_path(course, start, unit, LG_PATH_NEAREST), LG_PARTIAL));
  return (race){time.ours / TRIALS, time_flood(course, start)};
}

static lg_point draw_open_square(track *course, lg_rect area) {
  for (;;) {
    lg_point at = random_point(&course->seed, area);
    if (course->world.board.costs[index_of(&course->world.board, at)]) return at;
  }
}

/* The plain side's map has the door closed. Each of our queries is the first since it closed. */
static race race_across_door(track *course, int32_t reach, uint32_t flags) {
  lg_rect left = {{MIDDLE - reach, MIDDLE - reach}, {MIDDLE - 1, MIDDLE + reach}};
  lg_rect right = {{MIDDLE + 1, MIDDLE - reach}, {MIDDLE + reach, MIDDLE + reach}};
  lg_point start = {0, 0};
  double total = 0, time;
  for (int trials = 0; trials < TRIALS;) {
    start = draw_open_square(course, left);
    lg_point end = draw_open_square(course, right);
    set_square(course->grid, MIDDLE, MIDDLE, 1);
    if (ask_path(course, start, end, 0) != LG_OK) continue;
    set_square(course->grid, MIDDLE, MIDDLE, 0);
    TIME_BEST(time, 1, CHECK_EQ(ask_path(course, start, end, flags), flags ? LG_PARTIAL : LG_UNREACHABLE));
    total += time, trials++;
  }
  return (race){total / TRIALS, time_flood(course, start)};
}

static race race_to_closed_door(track *course) { return race_across_door(course, MIDDLE - 1, 0); }

static race race_nearest_with_far_portal(track *course, int32_t reach) {
  lg_rect top = {{0, 0}, {40, 40}}, bottom = {{0, SIDE - 41}, {40, SIDE - 1}};
  lg_wormhole portal[2] = {{draw_open_square(course, top), 0, 0, 0}};
  portal[1].at = draw_open_square(course, bottom);
  CHECK_OK(lg_grid_add_wormholes(course->grid, portal, COUNT(portal)));
  return race_across_door(course, reach, LG_PATH_NEAREST);
}

static race race_near_the_door(track *course) { return race_nearest_with_far_portal(course, 30); }
static race race_far_from_the_door(track *course) { return race_nearest_with_far_portal(course, MIDDLE - 1); }

#define FLOOD "plain flood", AT_LEAST

static const row TOWERS[] = {
    {"would a tower cut an octile way?", race_towers, FLOOD, 100, {OCTILE_RULES}},
    {"would a tower cut a wazir's way?", race_towers, FLOOD, 100, {.piece = WAZIR}},
};

static const row CROWDS[] = {
    {"nearest square to a unit in a crowd, king, 1024×1024", race_into_crowd, FLOOD, 200, {.piece = KING}},
    {"nearest square to a unit in a crowd, octile, 1024×1024", race_into_crowd, FLOOD, 200, {OCTILE_RULES}},
};

static const row DOORS[] = {
    {"path across a door just closed, 1024×1024", race_to_closed_door, FLOOD, 200, {.piece = KING}},
    {"nearest square across that door, with a far portal", race_near_the_door, FLOOD, 200, {.piece = KING}},
    {"nearest square across that door, from and to anywhere", race_far_from_the_door, FLOOD, 200, {.piece = KING}},
};

int main(int argc, char **argv) {
  run_rows_on_maps(TOWERS, COUNT(TOWERS), argc, argv);

  /* Scattered houses, with a clearing in the middle. */
  uint64_t seed = 1;
  map board = generate_map(SIDE, 16, 0.05, &seed);
  for (lg_point row = {MIDDLE - 20, MIDDLE - 20}; row.y <= MIDDLE + 20; row.y++)
    memset(&board.costs[index_of(&board, row)], 1, 41);
  run_rows(CROWDS, COUNT(CROWDS), &board, 1);

  for (lg_point at = {MIDDLE, 0}; at.y < SIDE; at.y++) board.costs[index_of(&board, at)] = 0;
  run_rows(DOORS, COUNT(DOORS), &board, 1);
  free(board.costs);
  return 0;
}
