/* A program that only finds paths. Linked statically, it must not pay for routes and tours. */
#include "../../c_tests/check.h"

int main(void) {
  lg_rect bounds = {{0, 0}, {2, 1}};
  uint8_t terrain[] = {1, 0, 1, 1, 1, 1};
  lg_point start = {0, 0}, end = {2, 0};
  lg_step steps[6];
  size_t count;
  lg_grid *grid;
  lg_search *search;
  CHECK_OK(lg_grid_new("wazir", &bounds, &grid));
  CHECK_OK(lg_grid_set_terrain(grid, NULL, terrain, COUNT(terrain)));
  CHECK_OK(lg_search_new(&search));
  CHECK_OK(lg_grid_path(grid, search, &start, &end, 0, steps, COUNT(steps), &count));
  CHECK_EQ(count, 4);
  lg_search_free(search);
  lg_grid_free(grid);
  return 0;
}
