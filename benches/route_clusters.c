/* Round trips through clustered targets, beside the lengths that LKH found. The argument, if there
 * is one, is a folder with TSPLIB files. */
#include "bench.h"

#include "../c_tests/route.h"

/* The targets, in percent. */
#define OVER_LKH 0.3
#define OVER_BOUND 5

static recorded_trip trip;

static void report_trip(double bound_target) {
  double began = seconds();
  lg_route route = checked_trip(&trip, 0);
  printf("| route, %s, %s | %llu in %s | LKH: %llu |", trip.name, trip.piece,
         (unsigned long long)route.cost, time_text(seconds() - began).letters,
         (unsigned long long)trip.length);
  print_verdict(100.0 * route.cost / trip.length - 100, "% longer", AT_MOST, OVER_LKH);
  report_figure("the same", 0, 100.0 * route.cost / route.lower_bound - 100, "% over its bound",
                AT_MOST, bound_target);
}

static void recorded_clusters(void) {
  FILE *file = fopen(CLUSTERED_TRIPS, "r");
  CHECK(file);
  while (read_recorded_trip(file, &trip)) report_trip(OVER_BOUND);
  fclose(file);
}

static void fresh_clusters(const char *piece, size_t count, size_t clusters, int32_t reach,
                           uint64_t length) {
  snprintf(trip.name, sizeof trip.name, "fresh-%zu-%zu", count, clusters);
  snprintf(trip.piece, sizeof trip.piece, "%s", piece);
  trip.count = count, trip.length = length;
  make_tight_clusters(trip.points, count, clusters, reach);
  report_trip(OVER_BOUND);
}

/* Coordinates are rounded, halves to even. */
static void tsplib(const char *folder, const char *name, const char *piece, uint64_t length,
                   double bound_target) {
  char line[4096];
  snprintf(line, sizeof line, "%s/%s.tsp", folder, name);
  FILE *file = fopen(line, "r");
  CHECK(file);
  snprintf(trip.name, sizeof trip.name, "%s", name);
  snprintf(trip.piece, sizeof trip.piece, "%s", piece);
  trip.count = 0, trip.length = length;
  while (fgets(line, sizeof line, file)) {
    double x, y;
    if (sscanf(line, "%*d %lf %lf", &x, &y) != 2) continue;
    CHECK(trip.count < COUNT(trip.points));
    trip.points[trip.count++] = (lg_point){(int32_t)lrint(x), (int32_t)lrint(y)};
  }
  fclose(file);
  report_trip(bound_target);
}

int main(int argument_count, char **arguments) {
  recorded_clusters();
  /* LKH's lengths here are from one run each of elkai 2.0.1. */
  fresh_clusters("knight", 600, 150, 200, 4438034);
  fresh_clusters("wazir", 1200, 40, 1000, 6810698);
  fresh_clusters("king", 2000, 150, 400, 8175793);
  if (argument_count < 2) return 0;
  tsplib(arguments[1], "fl417", "king", 10566, OVER_BOUND);
  tsplib(arguments[1], "fl1577", "wazir", 25404, OVER_BOUND);
  tsplib(arguments[1], "fl3795", "wazir", 31928, NO_TARGET);
  tsplib(arguments[1], "pla7397", "wazir", 25697100, NO_TARGET);
  return 0;
}
