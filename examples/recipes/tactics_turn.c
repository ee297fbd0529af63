/* One turn of a tactics game: where a unit can go, where it would be in danger, whom it can attack, and
 * how to advance on a target that is out of reach. */
#include "recipe.h"
#include <string.h>

enum { WIDTH = 14, HEIGHT = 5, SQUARES = WIDTH * HEIGHT, UNITS = 4, MOVES = 4, SIDES = 4 };

static const char MAP[] = "......#......."
                          "..~...#......."
                          ".............."
                          "......#......."
                          "......#.......";

typedef struct unit {
  lg_point at;
  int team;
} unit;

static const unit units[UNITS] = {{{1, 2}, 0}, {{2, 2}, 0}, {{4, 4}, 1}, {{12, 1}, 1}};
static lg_grid *grid;
static lg_search *search;

/* The squares that a unit standing here could strike, whoever is on them. */
static size_t within_reach(lg_point at, lg_step squares[SIDES]) {
  size_t count;
  check(lg_grid_moves(grid, NULL, &at, squares, SIDES, &count)); /* No search, so no marks. */
  return count;
}

/* Allies can be passed and enemies cannot. With zones, a unit must stop beside an enemy. */
static void mark_units(int team, int with_zones) {
  lg_mark marks[UNITS * (1 + SIDES)];
  size_t count = 0;
  for (const unit *other = units; other < units + UNITS; other++) {
    lg_step zone[SIDES];
    size_t zone_size = with_zones && other->team != team ? within_reach(other->at, zone) : 0;
    marks[count++] = (lg_mark){other->at, 0, other->team == team ? LG_MARK_PASS_ONLY : LG_MARK_BLOCKED};
    for (size_t i = 0; i < zone_size; i++) marks[count++] = (lg_mark){zone[i].at, 0, LG_MARK_END_ONLY};
  }
  check(lg_search_set_marks(search, marks, count));
}

static size_t move_range(const unit *mover, lg_step squares[SQUARES]) {
  size_t count;
  mark_units(mover->team, 1);
  check(lg_grid_range(grid, search, &mover->at, MOVES, 0, squares, SQUARES, &count));
  return count;
}

/* Writes '!' on each square that an enemy could strike after its next move. */
static void danger_zone(int team, char picture[SQUARES]) {
  for (const unit *enemy = units; enemy < units + UNITS; enemy++) {
    lg_step stands[SQUARES], struck[SIDES];
    for (size_t i = enemy->team == team ? 0 : move_range(enemy, stands); i-- > 0;)
      for (size_t j = within_reach(stands[i].at, struck); j-- > 0;)
        picture[struck[j].at.y * WIDTH + struck[j].at.x] = '!';
  }
}

/* Walks to a square beside the enemy that is cheapest to attack this turn. Returns it, or NULL. */
static const unit *attack(const unit *mover, lg_point *stand) {
  const unit *enemies[UNITS];
  lg_goal goals[UNITS];
  lg_step steps[SQUARES];
  size_t goal_count = 0, count, chosen;
  for (const unit *other = units; other < units + UNITS; other++)
    if (other->team != mover->team) enemies[goal_count] = other, goals[goal_count++] = (lg_goal){other->at, 0};
  mark_units(mover->team, 1);
  if (check(lg_grid_path_to_any(grid, search, &mover->at, goals, goal_count, MOVES, LG_PATH_BESIDE, steps,
                                SQUARES, &count, &chosen)) != LG_OK)
    return NULL;
  *stand = count ? steps[count - 1].at : mover->at;
  return enemies[chosen];
}

/* The square in this turn's range from which the target is nearest. */
static lg_point advance(const unit *mover, lg_point target) {
  uint32_t left[SQUARES];
  lg_step squares[SQUARES];
  mark_units(mover->team, 0); /* A zone ends one turn's move, not the whole way. */
  check(lg_grid_field(grid, search, &target, 1, UINT32_MAX, 0, left, SQUARES));
  lg_point best = mover->at;
  for (size_t i = 0, count = move_range(mover, squares); i < count; i++) {
    lg_point at = squares[i].at;
    if (left[at.y * WIDTH + at.x] < left[best.y * WIDTH + best.x]) best = at;
  }
  return best;
}

static void draw_range(const unit *mover, char picture[SQUARES]) {
  lg_step squares[SQUARES];
  for (size_t i = move_range(mover, squares); i-- > 0;)
    picture[squares[i].at.y * WIDTH + squares[i].at.x] = (char)('0' + squares[i].cost);
}

int main(void) {
  char range[SQUARES], danger[SQUARES];
  const unit *hero = &units[0];
  lg_point stand;
  grid = new_map("wazir", WIDTH, HEIGHT, MAP);
  search = new_search();

  draw_range(hero, memcpy(range, MAP, SQUARES));
  danger_zone(hero->team, memcpy(danger, MAP, SQUARES));
  for (int i = 0; i < UNITS; i++) {
    int square = units[i].at.y * WIDTH + units[i].at.x;
    range[square] = danger[square] = i == 0 ? 'H' : units[i].team ? 'E' : 'A';
  }
  printf("%-*s   danger zone\n", WIDTH, "move range");
  for (int row = 0; row < SQUARES; row += WIDTH) printf("%.*s   %.*s\n", WIDTH, range + row, WIDTH, danger + row);

  const unit *victim = attack(hero, &stand);
  if (victim) printf("attack (%d,%d) from (%d,%d)\n", victim->at.x, victim->at.y, stand.x, stand.y);
  stand = advance(hero, units[3].at);
  printf("or advance on (%d,%d) to (%d,%d)\n", units[3].at.x, units[3].at.y, stand.x, stand.y);
  lg_search_free(search);
  lg_grid_free(grid);
  return 0;
}
