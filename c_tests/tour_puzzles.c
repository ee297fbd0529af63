/* lg_grid_find_tours and LG_TOUR_SHUFFLED. */
#include "tour_check.h"

#define ROOM (100 * 100)
static lg_point paths[ROOM];
static size_t length;
static uint64_t found;

static void a_puzzle_is_solved_and_shown_unique(void) {
  const lg_clue clues[] = {{{0, 0}, 1}, {{2, 0}, 3}, {{2, 1}, 4}, {{0, 2}, LG_CLUE_LAST}};
  const lg_point solution[] = {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}, {0, 2}};
  lg_grid *grid = new_grid("wazir", 3, 3);
  CHECK_OK(lg_grid_find_tours(grid, NULL, clues, 4, 0, 2, paths, ROOM, &length, &found));
  CHECK(length == 9 && found == 1 && !memcmp(paths, solution, sizeof solution));

  /* Of the two tours from corner to corner, each meets these two squares in its own order. */
  lg_clue zip[] = {{{0, 0}, 1}, {{2, 2}, 9}, {{0, 2}, LG_CLUE_IN_ORDER}, {{2, 0}, LG_CLUE_IN_ORDER}};
  CHECK_OK(lg_grid_find_tours(grid, NULL, zip, 4, 0, 2, paths, ROOM, &length, &found));
  CHECK(found == 1 && same_point(paths[2], zip[2].at));
  lg_grid_free(grid);
}

static uint64_t count_tours(const char *piece, int32_t side, size_t clue_count, uint32_t flags) {
  lg_grid *grid = new_grid(piece, side, side);
  lg_clue corner = {{0, 0}, 1};
  CHECK_OK(lg_grid_find_tours(grid, NULL, &corner, clue_count, flags, UINT64_MAX, NULL, 0, &length, &found));
  CHECK_EQ(length, side * side);
  lg_grid_free(grid);
  return found;
}

static void tours_are_counted(void) {
  CHECK_EQ(count_tours("knight", 5, 0, 0), 1728);
  CHECK_EQ(count_tours("knight", 6, 1, LG_TOUR_CLOSED), 19724);
  CHECK_EQ(count_tours("wazir", 6, 1, LG_TOUR_CLOSED), 2144);
}

static void only_whole_tours_are_written(void) {
  const uint64_t limits[] = {1, 3, 1000, UINT64_MAX};
  lg_grid *grid = new_grid("knight", 5, 5);
  for (size_t i = 0; i < COUNT(limits); i++) {
    size_t written = limits[i] == 1 ? 1 : 2;
    memset(paths, -1, sizeof paths);
    CHECK_OK(lg_grid_find_tours(grid, NULL, NULL, 0, 0, limits[i], paths, 74, &length, &found));
    CHECK_EQ(found, limits[i] < 1728 ? limits[i] : 1728);
    for (size_t nth = 0; nth < written; nth++)
      check_tour(&(tour_rules){"1,2", rect_of_size(5, 5), NULL, NULL, 0, 0}, paths + 25 * nth, 25);
    CHECK(memcmp(paths, paths + 25, 25 * sizeof *paths));
    CHECK_EQ(paths[25 * written].x, -1);
  }
  lg_grid_free(grid);
}

static void spent_effort_keeps_the_tours_so_far(void) {
  lg_grid *grid = new_grid("knight", 8, 8);
  lg_search *search = new_search();
  CHECK_OK(lg_search_set_effort(search, 50000));
  CHECK_EQ(lg_grid_find_tours(grid, search, NULL, 0, 0, UINT64_MAX, paths, 64, &length, &found), LG_UNPROVED);
  CHECK(found > 0 && *lg_search_message(search));
  check_tour(&(tour_rules){"1,2", rect_of_size(8, 8), NULL, NULL, 0, 0}, paths, length);
  CHECK_OK(lg_search_set_effort(search, 1));
  CHECK_EQ(lg_grid_find_tours(grid, search, NULL, 0, 0, 1, paths, 64, &length, &found), LG_GAVE_UP);
  CHECK_EQ(found, 0);
  lg_search_free(search);
  lg_grid_free(grid);
}

/* Expects a status other than LG_OK, with its counts and some message. */
static void check_refusal(const lg_grid *grid, lg_search *search, const lg_clue *clues, size_t clue_count,
                          uint32_t flags, uint64_t limit, lg_status expected) {
  length = found = 7;
  CHECK_EQ(lg_grid_find_tours(grid, search, clues, clue_count, flags, limit, paths, ROOM, &length, &found), expected);
  CHECK(length == 0 && found == 0 && *lg_search_message(search));
}

static void bad_input_is_refused(void) {
  lg_grid *grid = new_grid("king", 4, 4), *infinite = new_grid("king", 0, 0);
  lg_grid *rook = new_grid("rook", 4, 4), *walled = new_grid("king", 1, 1);
  lg_search *search = new_search();
  lg_clue start = {{1, 1}, 1};
  check_refusal(grid, search, &start, 1, 0, 0, LG_BAD_ARGUMENT);
  check_refusal(grid, search, &start, 1, 4, 1, LG_BAD_ARGUMENT);
  check_refusal(grid, search, &(lg_clue){{1, 1}, 0}, 1, 0, 1, LG_BAD_ARGUMENT);
  check_refusal(grid, search, &(lg_clue){{4, 1}, 1}, 1, 0, 1, LG_OUT_OF_BOUNDS);
  check_refusal(grid, search, &(lg_clue){{1, 1}, 17}, 1, 0, 1, LG_NO_TOUR);
  check_refusal(grid, search, &start, (size_t)LG_MAX_SQUARES + 1, 0, 1, LG_TOO_LARGE);
  check_refusal(grid, search, NULL, 1, 0, 1, LG_NULL_POINTER);
  check_refusal(NULL, search, &start, 1, 0, 1, LG_NULL_POINTER);
  check_refusal(infinite, search, &start, 1, 0, 1, LG_NEEDS_BOUNDS);
  check_refusal(rook, search, &start, 1, 0, 1, LG_UNSUPPORTED);
  set_square(walled, 0, 0, 0);
  check_refusal(walled, search, NULL, 0, 0, 1, LG_NO_TOUR);
  CHECK_OK(lg_search_set_blockers(search, &start.at, 1));
  check_refusal(grid, search, &start, 1, 0, 1, LG_NO_TOUR);

  CHECK_EQ(lg_grid_find_tours(grid, NULL, NULL, 0, 0, 1, NULL, 16, &length, &found), LG_NULL_POINTER);
  CHECK_EQ(lg_grid_find_tours(grid, NULL, NULL, 0, 0, 1, paths, 16, NULL, &found), LG_NULL_POINTER);
  CHECK_EQ(lg_grid_find_tours(grid, NULL, NULL, 0, 0, 1, paths, 16, &length, NULL), LG_NULL_POINTER);
  lg_search_free(search);
  lg_grid_free(grid), lg_grid_free(infinite), lg_grid_free(rook), lg_grid_free(walled);
}

static void shuffled_tours_keep_their_opening_and_their_shape(void) {
  const lg_point opening[] = {{0, 0}, {1, 2}};
  for (int32_t side = 10; side <= 100; side *= 10) {
    lg_grid *grid = new_grid("knight", side, side);
    for (uint32_t flags = LG_TOUR_SHUFFLED; flags <= (LG_TOUR_SHUFFLED | LG_TOUR_CLOSED); flags++) {
      CHECK_OK(lg_grid_tour(grid, NULL, opening, 2, flags, paths, ROOM, &length));
      check_tour(&(tour_rules){"1,2", rect_of_size(side, side), NULL, opening, 2, flags}, paths, length);
    }
    lg_grid_free(grid);
  }
}

int main(void) {
  a_puzzle_is_solved_and_shown_unique();
  tours_are_counted();
  only_whole_tours_are_written();
  spent_effort_keeps_the_tours_so_far();
  bad_input_is_refused();
  shuffled_tours_keep_their_opening_and_their_shape();
  puts("ok");
  return 0;
}
