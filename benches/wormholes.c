/* Wormholes on open ground, beside kiddo's k-d tree. */
#include "bench.h"

void *kiddo_build(const float *points, size_t count);
float kiddo_nearest(const void *tree, float x, float y);
void kiddo_free(void *tree);

enum { SIDE = 1 << 20, MILLION = 1000000, QUERIES = 100000, CLUSTER_RADIUS = 1000 };
static uint64_t seed = 1;
static lg_wormhole wormholes[MILLION];
static float floats[2 * MILLION];

/* With no clusters they are uniform. */
static void scatter(size_t count, size_t clusters) {
  lg_rect inner = {{CLUSTER_RADIUS, CLUSTER_RADIUS}, {SIDE - CLUSTER_RADIUS - 1, SIDE - CLUSTER_RADIUS - 1}};
  lg_rect areas[32] = {rect_of_size(SIDE, SIDE)};
  for (size_t i = 0; i < clusters; i++) {
    lg_point centre = random_point(&seed, inner);
    areas[i] = (lg_rect){{centre.x - CLUSTER_RADIUS, centre.y - CLUSTER_RADIUS},
                         {centre.x + CLUSTER_RADIUS, centre.y + CLUSTER_RADIUS}};
  }
  for (size_t i = 0; i < count; i++) {
    wormholes[i] = (lg_wormhole){random_point(&seed, areas[clusters ? i % clusters : 0]), i, 0, 0};
    floats[2 * i] = (float)wormholes[i].at.x;
    floats[2 * i + 1] = (float)wormholes[i].at.y;
  }
}

static lg_grid *load(size_t count) {
  lg_grid *grid = new_grid("king", SIDE, SIDE);
  CHECK_OK(lg_grid_add_wormholes(grid, wormholes, count));
  return grid;
}

static void race_nearest(const char *work, size_t count, size_t clusters, double target) {
  static lg_point queries[QUERIES];
  scatter(count, clusters);
  for (size_t i = 0; i < QUERIES; i++) queries[i] = random_point(&seed, rect_of_size(SIDE, SIDE));
  lg_grid *grid = load(count);
  lg_search *search = new_search();
  void *tree = kiddo_build(floats, count);
  uint64_t our_sum = 0, their_sum = 0, distance;
  lg_wormhole nearest;
  double ours, theirs;
  TIME_RACE(ours, theirs, clusters ? 2 : 15, {
    for (size_t i = 0; i < QUERIES; i++) {
      lg_grid_nearest_wormhole(grid, search, &queries[i], &nearest, &distance);
      our_sum += distance;
    }
  }, {
    for (size_t i = 0; i < QUERIES; i++)
      their_sum += (uint64_t)kiddo_nearest(tree, (float)queries[i].x, (float)queries[i].y);
  });
  CHECK_EQ(our_sum, their_sum);
  report_race(work, ours / QUERIES, "kiddo", theirs / QUERIES, AT_LEAST, target);
  kiddo_free(tree);
  lg_search_free(search);
  lg_grid_free(grid);
}

/* kiddo builds on every core and we on one, so the clocks differ. Returns our time. */
static double race_load(const char *work, double (*clock)(void)) {
  double ours = INFINITY, theirs = INFINITY;
  for (int round = 0; round < 7; round++) {
    double began = clock();
    lg_grid *grid = load(MILLION);
    double between = clock();
    void *tree = kiddo_build(floats, MILLION);
    ours = fmin(ours, between - began);
    theirs = fmin(theirs, clock() - between);
    kiddo_free(tree);
    lg_grid_free(grid);
  }
  report_race(work, ours, "kiddo on all cores", theirs, AT_LEAST, 1);
  return ours;
}

/* Replaces every wormhole twice, so that all the rebuilding is paid for. */
static void measure_edits(double load_time) {
  lg_grid *grid = load(MILLION);
  double time;
  TIME_BEST(time, 1, for (uint64_t id = 0; id < 2 * MILLION; id++) {
    lg_wormhole added = {random_point(&seed, rect_of_size(SIDE, SIDE)), MILLION + id, 0, 0};
    CHECK_OK(lg_grid_add_wormholes(grid, &added, 1));
    CHECK_OK(lg_grid_remove_wormholes(grid, &id, 1));
  });
  report_race("add or remove one of 10⁶, amortised", time / (4 * MILLION), "the load", load_time,
              AT_LEAST, 10000);
  lg_grid_free(grid);
}

static void measure_memory(void) {
  ledger book;
  ledger_open(&book);
  lg_grid_free(load(MILLION));
  report_figure("memory of 10⁶ wormholes, at its peak", 0, (double)book.peak_bytes / MILLION,
                " bytes each", AT_MOST, 100);
  ledger_close(&book);
}

static void time_journeys(const char *work, size_t count, size_t network_size) {
  enum { JOURNEYS = 20 };
  scatter(count, 0);
  for (size_t i = 0; i < count; i++) wormholes[i].network = (uint32_t)(i / network_size);
  lg_grid *grid = load(count);
  lg_search *search = new_search();
  lg_journey journey;
  double time;
  TIME_BEST(time, 1, for (int i = 0; i < JOURNEYS; i++) {
    lg_point start = random_point(&seed, rect_of_size(SIDE, SIDE));
    lg_point end = random_point(&seed, rect_of_size(SIDE, SIDE));
    CHECK_OK(lg_grid_shortest_journey(grid, search, &start, &end, &journey));
  });
  report_time(work, time / JOURNEYS);
  lg_search_free(search);
  lg_grid_free(grid);
}

int main(void) {
  race_nearest("nearest of 10³ wormholes", 1000, 0, 1.2);
  race_nearest("nearest of 10⁶ wormholes", MILLION, 0, 1.5);
  race_nearest("nearest of 10⁶ wormholes in 20 clusters", MILLION, 20, 3);
  scatter(MILLION, 0);
  race_load("load 10⁶ wormholes, elapsed time", wall_seconds);
  measure_edits(race_load("load 10⁶ wormholes, CPU time", seconds));
  measure_memory();
  time_journeys("journey among 25,000 two-ended portals", 50000, 2);
  time_journeys("journey among two networks of 100,000", 200000, 100000);
  return 0;
}
