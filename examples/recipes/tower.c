/* Tower defence: a tower may go anywhere that leaves every spawn a way to the base. */
#include "recipe.h"

static const char MAP[] = "...#..."
                          "......."
                          "......."
                          "...#...";

static const lg_point SPAWNS[] = {{0, 0}, {0, 3}}, BASE = {6, 1};

/* The grid is not edited, so this can run on every move of the pointer, and on any thread. */
static int may_build(const lg_grid *grid, lg_search *search, lg_point at) {
  int is_open = 1;
  check(lg_search_update_marks(search, &(lg_mark){at, 0, LG_MARK_WALL}, 1));
  for (size_t i = 0; is_open && i < sizeof SPAWNS / sizeof *SPAWNS; i++)
    is_open = check(lg_grid_reachable(grid, search, &SPAWNS[i], &BASE)) == LG_OK;
  check(lg_search_update_marks(search, &(lg_mark){at, 0, 0}, 1));
  return is_open;
}

int main(void) {
  const lg_point clicks[] = {{3, 1}, {3, 2}, {4, 2}, {4, 1}};
  lg_grid *grid = new_map("octile", 7, 4, MAP);
  lg_search *search = new_search();
  for (size_t i = 0; i < sizeof clicks / sizeof *clicks; i++) {
    int is_allowed = may_build(grid, search, clicks[i]);
    if (is_allowed) check(lg_grid_set_terrain(grid, &(lg_rect){clicks[i], clicks[i]}, &(uint8_t){0}, 1));
    printf("(%d,%d): %s\n", clicks[i].x, clicks[i].y, is_allowed ? "built" : "would cut the way");
  }
  lg_search_free(search);
  lg_grid_free(grid);
  return 0;
}
