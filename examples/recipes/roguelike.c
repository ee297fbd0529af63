/* Monsters that chase or flee, and a hero who explores. */
#include "recipe.h"

enum { WIDTH = 12, HEIGHT = 5, SQUARES = WIDTH * HEIGHT };

static const char MAP[] = "....#......."
                          "....#.###.#."
                          "........#.#."
                          "....#.###.#."
                          "....#.......";

static lg_grid *grid;
static lg_search *search;

static lg_point square_numbered(uint32_t index) { return (lg_point){(int32_t)index % WIDTH, (int32_t)index / WIDTH}; }

/* One step towards a square beside the hero, or as near as the walls and the blockers allow. */
static lg_point chase(lg_point monster, lg_point hero) {
  const uint32_t flags = LG_PATH_BESIDE | LG_PATH_NEAREST | LG_PATH_PREFIX;
  lg_step step;
  size_t count;
  check(lg_grid_path(grid, search, &monster, &hero, flags, &step, 1, &count));
  return count ? step.at : monster;
}

/* Every square is a goal, and cheaper the further it is from the hero. As distance from the hero counts
 * twice as much as the walk, a monster leaves a dead end for a better refuge. One map serves them all. */
static void make_flee_map(lg_point hero, uint32_t next[SQUARES]) {
  uint32_t distances[SQUARES], furthest = 0;
  lg_goal goals[SQUARES];
  size_t count = 0;
  check(lg_grid_field(grid, search, &hero, 1, UINT32_MAX, LG_FIELD_OUTWARD, distances, SQUARES));
  for (uint32_t i = 0; i < SQUARES; i++)
    if (distances[i] != LG_FIELD_NO_WAY && distances[i] > furthest) furthest = distances[i];
  for (uint32_t i = 0; i < SQUARES; i++)
    if (distances[i] != LG_FIELD_NO_WAY) goals[count++] = (lg_goal){square_numbered(i), (furthest - distances[i]) * 2};
  check(lg_grid_flow(grid, search, goals, count, UINT32_MAX, 0, NULL, next, SQUARES));
}

/* Takes one step towards the nearest square not yet seen. Returns 0 once none can be reached. */
static int explore(lg_point *hero, const char is_seen[SQUARES]) {
  lg_goal goals[SQUARES];
  lg_step step;
  size_t goal_count = 0, count, chosen;
  for (uint32_t i = 0; i < SQUARES; i++)
    if (!is_seen[i]) goals[goal_count++] = (lg_goal){square_numbered(i), 0};
  check(lg_grid_path_to_any(grid, search, hero, goals, goal_count, LG_NO_WAY, LG_PATH_PREFIX, &step, 1, &count, &chosen));
  if (count) *hero = step.at;
  return count > 0;
}

static void look_around(lg_point hero, char is_seen[SQUARES]) {
  for (uint32_t i = 0; i < SQUARES; i++)
    is_seen[i] |= abs(square_numbered(i).x - hero.x) <= 1 && abs(square_numbered(i).y - hero.y) <= 1;
}

int main(void) {
  lg_point hero = {1, 2}, monster = {9, 2};
  uint32_t next[SQUARES], square = 2 * WIDTH + 7;
  char is_seen[SQUARES] = {0};
  int seen = 0;
  grid = new_map("octile", WIDTH, HEIGHT, MAP);
  search = new_search();

  check(lg_search_set_blockers(search, &hero, 1));
  for (int turn = 0; turn < 20; turn++) monster = chase(monster, hero);
  printf("the chase ends on (%d,%d)\n", monster.x, monster.y);

  make_flee_map(hero, next);
  while (next[square] != square) square = next[square];
  printf("the flight from the dead end at (7,2) ends on (%d,%d)\n", square_numbered(square).x, square_numbered(square).y);

  check(lg_search_set_blockers(search, NULL, 0));
  do look_around(hero, is_seen);
  while (explore(&hero, is_seen));
  for (int i = 0; i < SQUARES; i++) seen += is_seen[i];
  printf("the hero has seen %d of %d squares\n", seen, SQUARES);
  lg_search_free(search);
  lg_grid_free(grid);
  return 0;
}
