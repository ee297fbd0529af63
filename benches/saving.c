/* Loading a saved game map, beside building the same grid by calls. */
#include "race.h"

static void load(const uint8_t *bytes, size_t length) {
  lg_grid *grid;
  CHECK_OK(lg_grid_load(bytes, length, &grid));
  lg_grid_free(grid);
}

static race race_loading(track *course) {
  size_t length;
  race time;
  CHECK_EQ(lg_grid_save(course->grid, NULL, 0, &length), LG_BUFFER_TOO_SMALL);
  uint8_t *bytes = allocate(length, 1);
  CHECK_OK(lg_grid_save(course->grid, bytes, length, &length));
  TIME_RACE(time.ours, time.theirs, 5, { load(bytes, length); }, { lg_grid_free(grid_of_scene(&course->world)); });
  free(bytes);
  return time;
}

#define LOADING race_loading, "building by calls", AT_MOST, 2

static const row ROWS[] = {
    {"load a saved map", LOADING, {.piece = KING}},
    {"load one with hills, edges and wormholes", LOADING,
     {OCTILE_RULES, .has_hills = 1, .closed_edges = 2000, .wormholes = 200, .jump_cost = 70}},
};

int main(int argc, char **argv) {
  run_rows_on_maps(ROWS, COUNT(ROWS), argc, argv);
  return 0;
}
