/* A route gives the order of its targets. Paths between them give its moves. */
#include "recipe.h"

enum { WIDTH = 8, HEIGHT = 4, TARGETS = 3, MOST_MOVES = (TARGETS + 1) * WIDTH * HEIGHT };

static const char MAP[] = "....#..."
                          ".##.#.#."
                          "..~...#."
                          "......#.";

/* Writes the moves of the cheapest round trip, with costs that run on from leg to leg. */
static size_t round_trip(const lg_grid *grid, lg_search *search, lg_point home, const lg_point targets[TARGETS],
                         lg_step moves[MOST_MOVES]) {
  uint32_t order[TARGETS];
  lg_route route;
  lg_status status = check(lg_grid_route(grid, search, &home, &home, targets, TARGETS, 0, order, &route));
  if (status != LG_OK && status != LG_UNPROVED) return 0;
  size_t total = 0, count;
  for (size_t leg = 0; leg <= TARGETS; leg++, total += count) {
    lg_step last = total ? moves[total - 1] : (lg_step){home, 0, 0, 0};
    const lg_point *to = leg < TARGETS ? &targets[order[leg]] : &home;
    check(lg_grid_path(grid, search, &last.at, to, 0, moves + total, MOST_MOVES - total, &count));
    for (size_t i = 0; i < count; i++) moves[total + i].cost += last.cost;
  }
  return total;
}

int main(void) {
  const lg_point home = {0, 0}, targets[TARGETS] = {{7, 3}, {0, 3}, {3, 0}};
  lg_grid *grid = new_map("wazir", WIDTH, HEIGHT, MAP);
  lg_search *search = new_search();
  lg_step moves[MOST_MOVES];
  size_t count = round_trip(grid, search, home, targets, moves);
  if (count) {
    lg_step last = moves[count - 1];
    printf("%d moves at cost %d, back to (%d,%d)\n", (int)count, (int)last.cost, last.at.x, last.at.y);
  }
  lg_search_free(search);
  lg_grid_free(grid);
  return 0;
}
