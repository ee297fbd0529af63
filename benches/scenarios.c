/* Checks an octile path against the published optimum of every scenario in the .scen file beside each
 * map, and fails on a miss. Generated maps have no scenarios. */
#include "maps.h"

enum { MOST_STEPS = 1 << 16 };

/* The files round to two decimals at the coarsest, and 99/70 is a little above the root of 2. */
static int meets(uint64_t cost, double optimum) {
  const double rounding = 0.00501, length = (double)cost / LG_OCTILE_STEP;
  return length >= optimum - rounding && length <= (optimum + rounding) * 99 / 70 / sqrt(2);
}

static FILE *open_scenarios(const char *map_path) {
  char path[4096];
  snprintf(path, sizeof path, "%s.scen", map_path);
  FILE *file = fopen(path, "r");
  CHECK(file && fgets(path, sizeof path, file) && !strncmp(path, "version 1", 9));
  return file;
}

/* Returns how many it missed. */
static int check_map(const char *path) {
  static lg_step steps[MOST_STEPS];
  map board = read_map(path);
  FILE *file = open_scenarios(path);
  lg_grid *grid = grid_of(&board, "octile");
  lg_search *search = new_search();
  lg_point start, end;
  int scenarios = 0, missed = 0;
  CHECK_OK(lg_grid_set_corners(grid, LG_CORNERS_NO_CUT));
  double optimum, began = seconds();
  for (; fscanf(file, "%*d %*s %*d %*d %d %d %d %d %lf", &start.x, &start.y, &end.x, &end.y, &optimum) == 5; scenarios++) {
    size_t count;
    lg_status status = lg_grid_path(grid, search, &start, &end, 0, steps, MOST_STEPS, &count);
    if (status == LG_OK && meets(count ? steps[count - 1].cost : 0, optimum)) continue;
    fprintf(stderr, "%s: (%d,%d) to (%d,%d) misses %g\n", board.name, start.x, start.y, end.x, end.y, optimum);
    missed++;
  }
  CHECK(scenarios && feof(file));
  text work;
  snprintf(work.letters, sizeof work.letters, "%d published scenarios, %s", scenarios, board.name);
  report_figure(work.letters, (seconds() - began) / scenarios, 100.0 * (scenarios - missed) / scenarios, "% optimal", AT_LEAST, 100);
  fclose(file);
  lg_search_free(search);
  lg_grid_free(grid);
  free(board.costs);
  return missed;
}

int main(int argc, char **argv) {
  int missed = 0;
  for (int i = 1; i < argc; i++)
    if (is_wanted("published scenarios") || is_wanted(argv[i])) missed += check_map(argv[i]);
  return missed != 0;
}
