/* Runs a table of rows on each map, and reports their geometric means. */
#ifndef RACE_H
#define RACE_H
#include "plain.h"

enum { PAIRS = 40, MOST_STEPS = 1 << 20 };

/* The seconds that one query takes on each side. */
typedef struct race {
  double ours, theirs;
} race;

/* A scene, made ready for both sides. */
typedef struct track {
  scene world;
  lg_grid *grid;
  lg_search *search;
  plain peer;
  lg_step *steps;
  uint32_t *field, *next;
  size_t area;
  uint64_t seed;
} track;

typedef struct row {
  const char *work;
  race (*run)(track *);
  const char *peer;
  sense wanted;
  double target;
  recipe rules;
} row;

/* The same map and rules always give the same track, so a row does not depend on those before it. */
static inline track *new_track(const map *board, recipe rules) {
  track *course = allocate(1, sizeof *course);
  uint64_t scattering = 2;
  course->world = new_scene(board, rules, &scattering);
  course->grid = grid_of_scene(&course->world);
  course->search = search_of_scene(&course->world);
  course->peer = new_plain(&course->world);
  course->area = area_of(board);
  course->steps = allocate(MOST_STEPS, sizeof *course->steps);
  course->field = allocate(course->area, sizeof *course->field);
  course->next = allocate(course->area, sizeof *course->next);
  course->seed = 3;
  return course;
}

static inline void free_track(track *course) {
  lg_grid_free(course->grid);
  lg_search_free(course->search);
  free_plain(&course->peer);
  free_scene(&course->world);
  free(course->steps);
  free(course->field);
  free(course->next);
  free(course);
}

/* Gives the plain side the same ground without its wormholes. */
static inline void hide_wormholes_from_peer(track *course) { course->peer.board.rules.wormholes = 0; }

static inline race per_query(race total, int queries) { return (race){total.ours / queries, total.theirs / queries}; }

static inline uint64_t cost_of_steps(const track *course, size_t count) { return count ? course->steps[count - 1].cost : 0; }

static inline void find_path(track *course, const pair *ends) {
  size_t count;
  CHECK_OK(lg_grid_path(course->grid, course->search, &ends->start, &ends->end, 0, course->steps, MOST_STEPS, &count));
  CHECK_EQ(cost_of_steps(course, count), ends->cost);
}

static inline race race_some_paths(track *course, int count) {
  pair pairs[PAIRS];
  race time;
  draw_connected_pairs(&course->peer, pairs, (size_t)count, &course->seed);
  TIME_BEST(time.ours, 3, for (int i = 0; i < count; i++) find_path(course, &pairs[i]));
  TIME_BEST(time.theirs, 2, for (int i = 0; i < count; i++) keep(plain_path(&course->peer, pairs[i].start, pairs[i].end)));
  return per_query(time, count);
}

/* Between random connected squares, beside plain A*. */
static inline race race_paths(track *course) { return race_some_paths(course, PAIRS); }

static inline double time_flood(track *course, lg_point source) {
  double time;
  TIME_BEST(time, 2, plain_flood(&course->peer, source));
  return time;
}

static inline race run_on(const row *line, const map *board) {
  track *course = new_track(board, line->rules);
  race time = line->run(course);
  free_track(course);
  return time;
}

static inline race mean_over_maps(const row *line, const map *boards, int count) {
  race mean = {1, 1};
  for (int i = 0; i < count; i++) {
    race time = run_on(line, &boards[i]);
    mean = (race){mean.ours * pow(time.ours, 1.0 / count), mean.theirs * pow(time.theirs, 1.0 / count)};
    if (count == 1 || !getenv("EACH_MAP")) continue;
    report_race(joined(line->work, boards[i].name).letters, time.ours, line->peer, time.theirs, line->wanted, NO_TARGET);
  }
  return mean;
}

static inline void run_rows(const row *rows, size_t row_count, const map *boards, int count) {
  for (const row *line = rows; line < rows + row_count; line++) {
    if (!is_wanted(line->work)) continue;
    race mean = mean_over_maps(line, boards, count);
    report_race(line->work, mean.ours, line->peer, mean.theirs, line->wanted, line->target);
  }
}

/* On the map files that the arguments name, or else on generated maps. */
static inline void run_rows_on_maps(const row *rows, size_t row_count, int argc, char **argv) {
  int count;
  map *boards = maps_of_arguments(argc, argv, &count);
  run_rows(rows, row_count, boards, count);
  free_maps(boards, count);
}

#endif
