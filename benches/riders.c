/* A rook's or a queen's path must take time for the squares, not for the squares times the side. */
#include "maps.h"

enum { SMALL = 256, LARGE = 1024, BURROW = 12 };

/* From SMALL to LARGE the squares grow 16 times, and the squares times the side 64 times. */
#define MOST_GROWTH 32

/* Both ends lie deep in winding burrows in opposite corners. So a search from either end, or from
 * both, has time to cover all the open ground between them. */
static void dig_burrows(map *board) {
  for (lg_point at = {0, 0}; at.y < BURROW; at.y++)
    for (at.x = 0; at.x <= BURROW; at.x++) {
      int32_t gap = at.y % 4 == 1 ? BURROW - 1 : 0;
      uint8_t is_open = at.x < BURROW && (at.y % 2 == 0 || at.x == gap);
      board->costs[index_of(board, at)] = board->costs[area_of(board) - 1 - index_of(board, at)] = is_open;
    }
}

static double time_path(const char *piece, int32_t side, int has_hills) {
  uint64_t seed = 1;
  map board = level_map(side, side, 1);
  if (has_hills) add_hills(&board, &seed);
  dig_burrows(&board);
  lg_grid *grid = grid_of(&board, piece);
  lg_search *search = new_search();
  lg_point start = {0, 0}, end = {side - 1, side - 1};
  lg_step steps[200];
  size_t count;
  double time;
  TIME_BEST(time, 3, CHECK_OK(lg_grid_path(grid, search, &start, &end, 0, steps, COUNT(steps), &count)));
  lg_search_free(search);
  lg_grid_free(grid);
  free(board.costs);
  return time;
}

static void measure_growth(const char *work, const char *piece, int has_hills) {
  if (!is_wanted(work)) return;
  double small = time_path(piece, SMALL, has_hills);
  report_race(work, time_path(piece, LARGE, has_hills), "256×256", small, AT_MOST, MOST_GROWTH);
}

int main(void) {
  measure_growth("rook path over all of 1024×1024", "rook", 0);
  measure_growth("queen path over all of 1024×1024", "queen", 0);
  measure_growth("queen path over all of 1024×1024 on hills", "queen", 1);
  return 0;
}
