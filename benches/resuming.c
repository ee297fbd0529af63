/* Queries on game maps in slices of effort, beside the same in one call. */
#include "race.h"

enum { SLICE = 20000 };
typedef lg_status (*query)(track *course, const pair *ends, uint32_t flags);

static lg_status ask_path(track *course, const pair *ends, uint32_t flags) {
  size_t count;
  lg_status status = lg_grid_path(course->grid, course->search, &ends->start, &ends->end, flags, course->steps, MOST_STEPS, &count);
  CHECK(status != LG_OK || cost_of_steps(course, count) == ends->cost);
  return status;
}

static lg_status ask_field(track *course, const pair *ends, uint32_t flags) {
  lg_status status = lg_grid_field(course->grid, course->search, &ends->end, 1, UINT32_MAX, flags, course->field, course->area);
  CHECK(status != LG_OK || course->field[index_of(&course->world.board, ends->start)] == ends->cost);
  return status;
}

static lg_status ask_flow(track *course, const pair *ends, uint32_t flags) {
  lg_goal goal = {ends->end, 0};
  return lg_grid_flow(course->grid, course->search, &goal, 1, UINT32_MAX, flags, course->field, course->next, course->area);
}

static void ask_all(track *course, query ask, const pair *pairs, int count, uint64_t slice) {
  CHECK_OK(lg_search_set_effort(course->search, slice));
  for (int i = 0; i < count;) {
    lg_status status = ask(course, &pairs[i], slice ? LG_RESUME : 0);
    CHECK(status == LG_OK || status == LG_GAVE_UP);
    i += status == LG_OK;
  }
}

static race race_slices(track *course, query ask, int count) {
  pair pairs[PAIRS];
  race time;
  draw_connected_pairs(&course->peer, pairs, (size_t)count, &course->seed);
  TIME_RACE(time.ours, time.theirs, 2, { ask_all(course, ask, pairs, count, SLICE); }, { ask_all(course, ask, pairs, count, 0); });
  return per_query(time, count);
}

static race race_sliced_paths(track *course) { return race_slices(course, ask_path, PAIRS); }
static race race_sliced_fields(track *course) { return race_slices(course, ask_field, 4); }
static race race_sliced_flows(track *course) { return race_slices(course, ask_flow, 4); }

#define ONE_CALL "one call", AT_MOST, 1.25

static const row ROWS[] = {
    {"octile path, in slices of 20,000 units", race_sliced_paths, ONE_CALL, {OCTILE_RULES}},
    {"octile path on hills, in slices", race_sliced_paths, ONE_CALL, {OCTILE_RULES, .has_hills = 1}},
    {"king field, in slices", race_sliced_fields, ONE_CALL, {.piece = KING}},
    {"octile field on hills, in slices", race_sliced_fields, ONE_CALL, {OCTILE_RULES, .has_hills = 1}},
    {"octile flow, in slices", race_sliced_flows, ONE_CALL, {OCTILE_RULES}},
};

int main(int argc, char **argv) {
  run_rows_on_maps(ROWS, COUNT(ROWS), argc, argv);
  return 0;
}
