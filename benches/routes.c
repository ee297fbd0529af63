/* Captures against textbook Held-Karp, and the quality, time and memory of large routes. */
#include "bench.h"

#include "../c_tests/route.h"

/* The triple loop over subset, last and next, on a table that is allocated beforehand. */
static uint64_t textbook_held_karp(const lg_point *pieces, int count, int32_t *table) {
  const int32_t far = 1 << 30;
  const lg_point origin = {0, 0};
  int32_t legs[16][16], least = far;
  for (int cell = 0; cell < count << count; cell++) table[cell] = far;
  for (int a = 0; a < count; a++) {
    table[(1 << a) * count + a] = (int32_t)knight_moves(origin, pieces[a]);
    for (int b = 0; b <= a; b++) legs[a][b] = legs[b][a] = (int32_t)knight_moves(pieces[a], pieces[b]);
  }
  for (int subset = 1; subset < 1 << count; subset++)
    for (int last = 0; last < count; last++) {
      if (!(subset >> last & 1)) continue;
      int32_t reach = table[subset * count + last];
      for (int next = 0; next < count; next++) {
        if (subset >> next & 1) continue;
        int32_t *cell = &table[(subset | 1 << next) * count + next], cost = reach + legs[last][next];
        *cell = cost < *cell ? cost : *cell;
      }
    }
  const int32_t *whole = &table[((1 << count) - 1) * count];
  for (int last = 0; last < count; last++) least = whole[last] < least ? whole[last] : least;
  return (uint64_t)least;
}

static void race_held_karp(family kind, int count, size_t sets, double target) {
  lg_point(*pieces)[16] = allocate(sets, sizeof *pieces);
  uint64_t *moves = allocate(sets, sizeof *moves);
  int32_t *table = allocate((size_t)count << count, sizeof *table);
  for (size_t set = 0; set < sets; set++) make_targets(kind, set, pieces[set], (size_t)count);
  double ours, theirs;
  TIME_RACE(ours, theirs, count > 9 ? 2 : 30, {
    for (size_t set = 0; set < sets; set++) CHECK_OK(quick_knight(pieces[set], (size_t)count, &moves[set]));
  }, {
    for (size_t set = 0; set < sets; set++) CHECK_EQ(textbook_held_karp(pieces[set], count, table), moves[set]);
  });
  text work;
  sprintf(work.letters, "`quick_knight`, %d %s pieces (mean of %zu)", count, family_name(kind), sets);
  report_race(work.letters, ours / (double)sets, "textbook Held-Karp", theirs / (double)sets,
              AT_LEAST, target);
  free(table), free(moves), free(pieces);
}

/* Returns the time. */
static double large_route(family kind, size_t count, double ratio_target, double bytes_target) {
  ledger book;
  ledger_open(&book);
  lg_grid *grid = new_grid("knight", 0, 0);
  lg_point *targets = allocate(count, sizeof *targets);
  make_targets(kind, 1, targets, count);
  double began = seconds();
  lg_route route = checked_route(grid, NULL, targets, count, 0);
  double time = seconds() - began;
  text work;
  sprintf(work.letters, "route, %zu %s targets", count, family_name(kind));
  report_figure(work.letters, time, (double)route.cost / route.lower_bound, "× its bound", AT_MOST,
                ratio_target);
  if (bytes_target != NO_TARGET)
    report_figure(work.letters, 0, (double)book.peak_bytes / count, " bytes a target", AT_MOST,
                  bytes_target);
  free(targets);
  lg_grid_free(grid);
  ledger_close(&book);
  return time;
}

/* With an argument, it stops before the large routes. */
int main(int argument_count, char **arguments) {
  (void)arguments;
  race_held_karp(UNIFORM, 9, 1000, 6);
  for (family kind = UNIFORM; kind <= DENSE; kind++) race_held_karp(kind, 16, 20, 40);
  if (argument_count > 1) return 0;
  double smaller = large_route(UNIFORM, 10000, NO_TARGET, NO_TARGET);
  double larger = large_route(UNIFORM, 100000, 1.15, NO_TARGET);
  report_race("route, 100000 uniform targets", larger, "10000 targets", smaller, AT_MOST, 15);
  large_route(CLUSTERED, 100000, 1.15, NO_TARGET);
  large_route(DENSE, 100000, 1.15, NO_TARGET);
  large_route(UNIFORM, LG_MAX_TARGETS, NO_TARGET, 400);
  return 0;
}
