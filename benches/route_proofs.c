/* How often routes are proved, and whether the known optima are found. */
#include "bench.h"

#include "../c_tests/route.h"

/* Every other instance is a round trip. */
static void count_proofs(const lg_grid *grid, family kind, size_t count, int sets, double target) {
  lg_point *targets = allocate(count, sizeof *targets);
  int proved = 0;
  double began = seconds();
  for (int set = 0; set < sets; set++) {
    make_targets(kind, (uint64_t)set, targets, count);
    lg_route route = checked_route(grid, NULL, targets, count, set % 2);
    proved += route.cost == route.lower_bound;
  }
  text work;
  sprintf(work.letters, "route, %zu %s targets (mean of %d)", count, family_name(kind), sets);
  report_figure(work.letters, (seconds() - began) / sets, 100.0 * proved / sets, "% proved",
                AT_LEAST, target);
  free(targets);
}

static void known_routes(const lg_grid *grid) {
  static known_route known;
  FILE *file = fopen(KNOWN_ROUTES, "r");
  CHECK(file);
  int optima = 0, found = 0;
  while (read_known_route(file, &known)) {
    double began = seconds();
    lg_route route = checked_route(grid, NULL, known.targets, known.count, known.is_closed);
    optima += known.is_proved;
    found += known.is_proved && route.cost == known.moves;
    if (known.is_proved) continue;
    text work;
    sprintf(work.letters, "route, %s", known.name);
    report_figure(work.letters, seconds() - began, 100.0 * route.cost / known.moves - 100,
                  "% over the best known", AT_MOST, 0.1);
  }
  report_figure("route, known optima of 12 to 100 targets", 0, 100.0 * found / optima, "% found",
                AT_LEAST, 100);
  fclose(file);
}

int main(void) {
  lg_grid *grid = new_grid("knight", 0, 0);
  for (family kind = UNIFORM; kind <= DENSE; kind++) {
    count_proofs(grid, kind, 50, 200, 100);
    count_proofs(grid, kind, 100, 40, 70);
    count_proofs(grid, kind, 200, 30, 90);
  }
  known_routes(grid);
  lg_grid_free(grid);
  return 0;
}
