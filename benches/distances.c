/* Distances on the infinite board, beside the usual knight formula. */
#include "bench.h"

enum { PAIRS = 1 << 16 };
static lg_point starts[PAIRS], ends[PAIRS];
static uint64_t costs[PAIRS], expected[PAIRS];

/* Scalar, 64 bits, with branches, one call a pair. */
__attribute__((noinline)) static uint64_t usual_formula(lg_point from, lg_point to) {
  int64_t x = llabs((int64_t)to.x - from.x), y = llabs((int64_t)to.y - from.y);
  if (x < y) {
    int64_t shorter = x;
    x = y;
    y = shorter;
  }
  if (x == 1 && y == 0) return 3;
  if (x == 2 && y == 2) return 4;
  int64_t lead = x - y;
  if (y > lead) return (uint64_t)(lead + 2 * ((y - lead + 2) / 3));
  return (uint64_t)(lead - 2 * ((lead - y) / 4));
}

static void draw_pairs(int32_t radius) {
  uint64_t seed = 1;
  lg_rect area = {{-radius, -radius}, {radius, radius}};
  for (size_t i = 0; i < PAIRS; i++) {
    starts[i] = random_point(&seed, area);
    ends[i] = random_point(&seed, area);
  }
}

static void race_piece(const char *work, const char *piece, sense wanted, double target) {
  lg_grid *grid = new_grid(piece, 0, 0);
  double ours, theirs;
  TIME_RACE(ours, theirs, 300, { CHECK_OK(lg_grid_distances(grid, NULL, starts, ends, PAIRS, costs)); }, {
    for (size_t i = 0; i < PAIRS; i++) {
      expected[i] = usual_formula(starts[i], ends[i]);
      keep(expected[i]);
    }
  });
  lg_grid_free(grid);
  report_race(work, ours / PAIRS, "usual knight formula", theirs / PAIRS, wanted, target);
}

int main(void) {
  draw_pairs(1000000);
  race_piece("knight distance in a batch, ±10⁶", "knight", AT_LEAST, 8);
  CHECK(memcmp(costs, expected, sizeof costs) == 0);
  draw_pairs(INT32_MAX);
  race_piece("zebra distance, all of int32", "zebra", AT_MOST, 4);
  race_piece("giraffe distance, all of int32", "giraffe", AT_MOST, 4);
  double time;
  TIME_BEST(time, 3, lg_grid_free(new_grid("15,16", 0, 0)));
  report_time("make a grid for the piece 15,16", time);
  return 0;
}
