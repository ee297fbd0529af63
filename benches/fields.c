/* Fields and flows on game maps, beside a plain flood. */
#include "race.h"

enum { GOALS = 4 };

/* Goals with much of the map around them. */
static void draw_goals(track *course, lg_goal goals[GOALS]) {
  pair pairs[GOALS];
  draw_connected_pairs(&course->peer, pairs, GOALS, &course->seed);
  for (int i = 0; i < GOALS; i++) goals[i] = (lg_goal){pairs[i].start, 0};
}

static void find_field(track *course, const lg_goal *goal, uint32_t flags) {
  CHECK_OK(lg_grid_field(course->grid, course->search, &goal->at, 1, UINT32_MAX, flags, course->field, course->area));
}

static void find_flow(track *course, const lg_goal *goals, size_t count, uint32_t *next) {
  CHECK_OK(lg_grid_flow(course->grid, course->search, goals, count, UINT32_MAX, 0, course->field, next, course->area));
}

static void check_against_flood(const track *course) {
  const map *board = &course->world.board;
  for (lg_point at = {0, 0}; at.y < board->height; at.y++)
    for (at.x = 0; at.x < board->width; at.x++)
      CHECK_EQ(course->field[index_of(board, at)], plain_cost(&course->peer, at));
}

/* Ours are inward and outward in turn. The last is outward, as a flood is. */
static race race_fields(track *course) {
  lg_goal goals[GOALS];
  race time;
  draw_goals(course, goals);
  TIME_BEST(time.ours, 3, for (int i = 0; i < GOALS; i++) find_field(course, &goals[i], i % 2 ? LG_FIELD_OUTWARD : 0));
  TIME_BEST(time.theirs, 2, for (int i = 0; i < GOALS; i++) plain_flood(&course->peer, goals[i].at));
  check_against_flood(course);
  return per_query(time, GOALS);
}

static race race_flows(track *course) {
  lg_goal goals[GOALS];
  race time;
  draw_goals(course, goals);
  TIME_RACE(time.ours, time.theirs, 2, { for (int i = 0; i < GOALS; i++) find_flow(course, &goals[i], 1, course->next); },
            { for (int i = 0; i < GOALS; i++) find_field(course, &goals[i], 0); });
  return per_query(time, GOALS);
}

/* Each square is a goal that costs 1.2 less for every 1 that it is further from the threat. */
static size_t list_refuges(track *course, const lg_goal *threat, lg_goal *goals) {
  const int32_t width = course->world.board.width;
  uint32_t furthest = 0;
  size_t count = 0;
  find_field(course, threat, 0);
  for (int32_t i = 0; i < (int32_t)course->area; i++) {
    if (course->field[i] == LG_FIELD_NO_WAY) continue;
    goals[count++] = (lg_goal){{i % width, i / width}, course->field[i]};
    if (course->field[i] > furthest) furthest = course->field[i];
  }
  for (size_t i = 0; i < count; i++) goals[i].cost = (furthest - goals[i].cost) * 6 / 5;
  return count;
}

static race race_flee_maps(track *course) {
  lg_goal threats[GOALS], *goals = allocate(course->area, sizeof *goals);
  race time;
  draw_goals(course, threats);
  size_t count = list_refuges(course, threats, goals);
  TIME_BEST(time.ours, 4, find_flow(course, goals, count, NULL));
  TIME_BEST(time.theirs, 3, {
    plain_begin(&course->peer);
    for (size_t i = 0; i < count; i++) plain_add_source(&course->peer, goals[i].at, goals[i].cost);
    plain_spread(&course->peer);
  });
  check_against_flood(course);
  free(goals);
  return time;
}

#define FIELDS race_fields, "plain flood", AT_LEAST
#define FLOWS race_flows, "the field", AT_MOST
#define FLEE_MAPS race_flee_maps, "plain flood", AT_LEAST

static const row ROWS[] = {
    {"king field, no corner cutting", FIELDS, 10, {.piece = KING, .corners = LG_CORNERS_NO_CUT}},
    {"octile field, bare map", FIELDS, NO_TARGET, {OCTILE_RULES}},
    {"octile field on hills", FIELDS, 3, {OCTILE_RULES, .has_hills = 1}},
    {"king flow with directions", FLOWS, 1.5, {.piece = KING}},
    {"octile flow with directions", FLOWS, 1.5, {OCTILE_RULES}},
    {"octile flow with directions on hills", FLOWS, 1.5, {OCTILE_RULES, .has_hills = 1}},
    {"king flee map, every square a goal", FLEE_MAPS, 3, {.piece = KING}},
    {"octile flee map, every square a goal", FLEE_MAPS, 3, {OCTILE_RULES}},
};

int main(int argc, char **argv) {
  run_rows_on_maps(ROWS, COUNT(ROWS), argc, argv);
  return 0;
}
