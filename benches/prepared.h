/* What the benchmarks of prepared grids share. Paths are timed once, on pairs that the index has not
 * seen, since a second pass would find its tables in the cache. */
#ifndef PREPARED_H
#define PREPARED_H
#include "plain.h"

#define NO_LIMIT UINT64_MAX
enum { MOST_STEPS = 1 << 16 };

static const recipe HILLS = {.piece = OCTILE, .corners = LG_CORNERS_NO_CUT, .has_hills = 1};

typedef struct geometric_mean {
  double logarithms;
  int count;
} geometric_mean;

static inline void add_sample(geometric_mean *mean, double sample) {
  mean->logarithms += log(sample);
  mean->count++;
}

static inline double mean_of(geometric_mean mean) { return exp(mean.logarithms / mean.count); }

/* A scene on our side. The ledger must be open. */
typedef struct prepared {
  scene world;
  lg_grid *grid;
  lg_search *search;
  lg_step *steps;
  double build_time, bytes_a_square;
} prepared;

static inline prepared new_prepared(const map *board, recipe rules, uint64_t max_bytes, const ledger *book) {
  uint64_t seed = 7;
  prepared ours = {.world = new_scene(board, rules, &seed), .steps = allocate(MOST_STEPS, sizeof(lg_step))};
  ours.grid = grid_of_scene(&ours.world);
  ours.search = search_of_scene(&ours.world);
  size_t bytes = book->bytes;
  TIME_BEST(ours.build_time, 1, CHECK_OK(lg_grid_prepare(ours.grid, NULL, max_bytes)));
  ours.bytes_a_square = (double)(book->bytes - bytes) / (double)area_of(board);
  return ours;
}

static inline void free_prepared(prepared *ours) {
  lg_search_free(ours->search);
  lg_grid_free(ours->grid);
  free_scene(&ours->world);
  free(ours->steps);
}

/* The cost of the whole path, or PLAIN_NO_WAY. */
static inline uint32_t path_on(const lg_grid *grid, const prepared *ours, pair ends) {
  size_t count;
  lg_status status = lg_grid_path(grid, ours->search, &ends.start, &ends.end, 0, ours->steps, MOST_STEPS, &count);
  if (status == LG_UNREACHABLE) return PLAIN_NO_WAY;
  CHECK_OK(status);
  return count ? (uint32_t)ours->steps[count - 1].cost : 0;
}

/* Random pairs with a way between them, were there no blockers. */
static inline void draw_pairs(const prepared *ours, pair *pairs, size_t count, uint64_t *seed) {
  lg_search *bare = new_search();
  for (pair *drawn = pairs; drawn < pairs + count;) {
    drawn->start = random_open_square(&ours->world.board, seed);
    drawn->end = random_open_square(&ours->world.board, seed);
    drawn += lg_grid_reachable(ours->grid, bare, &drawn->start, &drawn->end) == LG_OK;
  }
  lg_search_free(bare);
}

/* Sets the pairs' costs, and gives the time of one path. */
static inline double time_paths(const prepared *ours, pair *pairs, size_t count) {
  double time;
  TIME_BEST(time, 1, for (size_t i = 0; i < count; i++) pairs[i].cost = path_on(ours->grid, ours, pairs[i]));
  return time / (double)count;
}

/* Lets the search take its scratch memory. */
static inline void warm_up(const prepared *ours, uint64_t *seed) {
  pair pairs[100];
  draw_pairs(ours, pairs, COUNT(pairs), seed);
  time_paths(ours, pairs, COUNT(pairs));
}

/* Checks the pairs' costs, and gives the time of one path. */
static inline double time_plain_paths(const scene *world, const pair *pairs, size_t count) {
  plain peer = new_plain(world);
  double time;
  plain_path(&peer, pairs[0].start, pairs[0].end);
  TIME_BEST(time, 1, for (size_t i = 0; i < count; i++) {
    CHECK_EQ(plain_path(&peer, pairs[i].start, pairs[i].end), pairs[i].cost);
  });
  free_plain(&peer);
  return time / (double)count;
}

typedef struct path_race {
  const char *work;
  recipe rules;
  double speed_target, bytes_target;
  uint64_t max_bytes;
  size_t pairs;
} path_race;

/* Reports path time beside plain A*, and build time with memory. */
static inline void race_paths(path_race race, const map *boards, int count, const ledger *book) {
  if (!is_wanted(race.work)) return;
  geometric_mean our_times = {0}, their_times = {0}, builds = {0}, bytes = {0};
  for (const map *board = boards; board < boards + count; board++) {
    uint64_t seed = 1;
    prepared ours = new_prepared(board, race.rules, race.max_bytes, book);
    pair *pairs = allocate(race.pairs, sizeof *pairs);
    draw_pairs(&ours, pairs, race.pairs, &seed);
    warm_up(&ours, &seed);
    double our_time = time_paths(&ours, pairs, race.pairs);
    double their_time = time_plain_paths(&ours.world, pairs, race.pairs);
    if (getenv("EACH_MAP"))
      report_race(joined(race.work, board->name).letters, our_time, "plain A*", their_time, AT_LEAST, NO_TARGET);
    add_sample(&our_times, our_time);
    add_sample(&their_times, their_time);
    add_sample(&builds, ours.build_time);
    add_sample(&bytes, fmax(ours.bytes_a_square, 1));
    free(pairs);
    free_prepared(&ours);
  }
  report_race(joined(race.work, "path").letters, mean_of(our_times), "plain A*", mean_of(their_times), AT_LEAST,
              race.speed_target);
  if (!race.rules.blockers)
    report_figure(joined(race.work, "build").letters, mean_of(builds), mean_of(bytes), " bytes a square", AT_MOST,
                  race.bytes_target);
}

#endif
