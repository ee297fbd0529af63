/* Tours, against one pass of plain Warnsdorff, and their count against backtracking. Every tour that
 * is timed is also checked. */
#include "bench.h"

#include "../c_tests/tour_check.h"

#define PADDING 4
#define LEAPS 8

typedef struct piece {
  const char *name, *text;
  int kinds[2][2];
} piece;

static const piece pieces[] = {{"`0,3+2,2`", "0,3+2,2", {{0, 3}, {2, 2}}},
                               {"knight", "1,2", {{1, 2}, {2, 1}}},
                               {"zebra", "2,3", {{2, 3}, {3, 2}}},
                               {"giraffe", "1,4", {{1, 4}, {4, 1}}}};

static lg_point *path;
/* A square of the padding, from which the baseline only sets up its board. */
static const lg_point NO_START = {-PADDING, -PADDING};

/* The baseline: a padded board, degrees kept incrementally, the first minimum, one pass. Returns
 * the squares that it visits before it is stuck. */
static size_t plain_warnsdorff(const piece *mover, int32_t width, int32_t height,
                               const uint8_t *terrain, lg_point start) {
  enum { MOST_CELLS = (1001 + 2 * PADDING) * (1001 + 2 * PADDING) };
  static int8_t is_open[MOST_CELLS], degrees[MOST_CELLS];
  static int32_t order[MOST_CELLS];
  int32_t stride = width + 2 * PADDING, first = PADDING * stride + PADDING, steps[LEAPS];
  int32_t cells = stride * (height + 2 * PADDING);
  for (int kind = 0; kind < 2; kind++) {
    int x = mover->kinds[kind][0], y = mover->kinds[kind][1];
    steps[4 * kind] = y * stride + x, steps[4 * kind + 1] = x * stride - y;
    steps[4 * kind + 2] = -steps[4 * kind], steps[4 * kind + 3] = -steps[4 * kind + 1];
  }
  memset(is_open, 0, (size_t)cells);
  memset(degrees, -1, (size_t)cells);
  for (int32_t y = 0; y < height; y++)
    for (int32_t x = 0; x < width; x++)
      is_open[first + y * stride + x] = !terrain || terrain[y * width + x];
  for (int32_t cell = first; cell < cells - first; cell++) {
    int8_t degree = 0;
    for (int leap = 0; leap < LEAPS; leap++) degree += is_open[cell + steps[leap]];
    degrees[cell] = is_open[cell] ? degree : -1;
  }
  size_t visited = 0;
  for (int32_t at = first + start.y * stride + start.x; at;) {
    int32_t best = 0, fewest = LEAPS;
    order[visited++] = at;
    degrees[at] = -1;
    for (int leap = 0; leap < LEAPS; leap++) {
      int32_t next = at + steps[leap];
      if (degrees[next] >= 0 && --degrees[next] < fewest) fewest = degrees[next], best = next;
    }
    at = best;
  }
  keep((uintptr_t)order);
  return visited;
}

static void race_on_10x10(void) {
  enum { ROUNDS = 200, STARTS = 100 };
  double ours, theirs;
  lg_point starts[STARTS];
  for (int i = 0; i < STARTS; i++) starts[i] = (lg_point){i % 10, i / 10};
  TIME_BEST(ours, ROUNDS, for (int i = 0; i < STARTS; i++) {
    CHECK_OK(piece_tour(NULL, 10, 10, &starts[i], path + 100 * i, 100));
  });
  TIME_BEST(theirs, ROUNDS, for (int i = 0; i < STARTS; i++) {
    keep(plain_warnsdorff(&pieces[0], 10, 10, NULL, starts[i]));
  });
  for (int i = 0; i < STARTS; i++) {
    tour_rules rules = {pieces[0].text, rect_of_size(10, 10), NULL, &starts[i], 1, 0};
    check_tour(&rules, path + 100 * i, 100);
  }
  report_race("`piece_tour`, 10×10, mean over all starts", ours / STARTS, "one Warnsdorff pass",
              theirs / STARTS, AT_MOST, 2);
}

/* A square on the colour that an odd board must start on. */
static lg_point random_start(uint64_t *state, int32_t width, int32_t height) {
  lg_point start = random_point(state, rect_of_size(width, height));
  return (lg_point){start.x & ~1, start.y & ~1};
}

/* The time a square, or 0 if it is proved that there is no tour. */
static double time_tour(const piece *mover, int32_t width, int32_t height, const uint8_t *terrain,
                        lg_point start) {
  size_t area = (size_t)width * (size_t)height, count;
  lg_grid *grid = new_grid(mover->text, width, height);
  lg_search *search = new_search();
  if (terrain) CHECK_OK(lg_grid_set_terrain(grid, NULL, terrain, area));
  double time;
  lg_status status;
  TIME_BEST(time, 3, status = lg_grid_tour(grid, search, &start, 1, 0, path, area, &count));
  lg_search_free(search);
  lg_grid_free(grid);
  if (status == LG_NO_TOUR) return 0;
  CHECK_OK(status);
  tour_rules rules = {mover->text, rect_of_size(width, height), terrain, &start, 1, 0};
  check_tour(&rules, path, count);
  return time / (double)count;
}

/* Returns our mean time a square, over a few starts and sets of holes. */
static double race_on_large_board(const piece *mover, int32_t side, int has_holes) {
  enum { BOARDS = 4 };
  uint64_t state = (uint64_t)side;
  double ours = 0, theirs = 0, visited = 0;
  for (int boards = 0; boards < BOARDS;) {
    lg_point start = random_start(&state, side, side);
    size_t pairs = (size_t)(side * side / 200), squares;
    uint8_t *terrain = has_holes ? scatter_walls(&state, side, side, pairs, start) : NULL;
    double time = time_tour(mover, side, side, terrain, start);
    CHECK(time > 0 || has_holes);
    if (time > 0) {
      ours += time / BOARDS;
      TIME_BEST(time, 3, squares = plain_warnsdorff(mover, side, side, terrain, start));
      /* A pass that is stuck early would be charged mostly for setting up its board. */
      double set_up;
      TIME_BEST(set_up, 3, plain_warnsdorff(mover, side, side, terrain, NO_START));
      theirs += time - set_up * (1 - (double)squares / side / side);
      visited += (double)squares;
      boards++;
    }
    free(terrain);
  }
  text work;
  snprintf(work.letters, sizeof work.letters, "tour, %d×%d%s, %s, a square", side, side,
           has_holes ? " with 1% holes" : "", mover->name);
  report_race(work.letters, ours, "Warnsdorff", theirs / visited, has_holes ? AT_MOST : AT_LEAST,
              has_holes ? 12 : 6);
  return ours;
}

/* The slowest of a few pairs of ends, beside an open tour with 1% holes. */
static void race_with_both_ends(double with_holes) {
  enum { SIDE = 1000, AREA = SIDE * SIDE, ENDS = 4 };
  lg_grid *grid = new_grid("knight", SIDE, SIDE);
  lg_search *search = new_search();
  uint64_t state = SIDE, found;
  double slowest = 0, time;
  size_t length;
  for (int nth = 0; nth < ENDS; nth++) {
    lg_point start = nth ? random_start(&state, SIDE, SIDE) : (lg_point){0, 0};
    lg_point end = nth ? random_start(&state, SIDE, SIDE) : (lg_point){SIDE - 2, SIDE - 2};
    end.x++;
    lg_clue clues[] = {{start, 1}, {end, LG_CLUE_LAST}};
    TIME_BEST(time, 3, {
      CHECK_OK(lg_grid_find_tours(grid, search, clues, 2, 0, 1, path, AREA, &length, &found));
    });
    tour_rules rules = {"1,2", rect_of_size(SIDE, SIDE), NULL, &start, 1, 0};
    check_tour(&rules, path, length);
    CHECK(same_point(path[AREA - 1], end));
    slowest = fmax(slowest, time);
  }
  report_race("tour, 1000×1000, knight, both ends fixed, a square", slowest / AREA,
              "open with 1% holes", with_holes, AT_MOST, 10);
  TIME_BEST(time, 1,
            CHECK_OK(lg_grid_tour(grid, search, NULL, 0, LG_TOUR_SHUFFLED, path, AREA, &length)));
  check_tour(&(tour_rules){"1,2", rect_of_size(SIDE, SIDE), NULL, NULL, 0, 0}, path, length);
  report_time("tour, 1000×1000, knight, shuffled, a square", time / AREA);
  lg_search_free(search);
  lg_grid_free(grid);
}

enum { SMALL_SIDE = 6, SMALL_AREA = SMALL_SIDE * SMALL_SIDE };
static uint64_t knight_moves[SMALL_AREA];

/* The baseline: backtracking on bitboards. A square that the piece passes by, and that is left with
 * one move, can only be the tour's last; with none, or a second such, there is no tour. */
static uint64_t count_by_backtracking(int at, uint64_t unvisited, uint64_t last) {
  if (!unvisited) return 1;
  uint64_t onward = knight_moves[at] & unvisited, cornered = 0, tours = 0;
  for (uint64_t rest = onward; rest; rest &= rest - 1) {
    uint64_t moves = knight_moves[__builtin_ctzll(rest)] & unvisited;
    if (!moves) return unvisited == (rest & -rest);
    if (!(moves & (moves - 1))) cornered |= rest & -rest;
  }
  for (; onward; onward &= onward - 1) {
    uint64_t next = onward & -onward, ends = last | (cornered & ~next);
    if (!(ends & (ends - 1))) tours += count_by_backtracking(__builtin_ctzll(next), unvisited ^ next, ends);
  }
  return tours;
}

static void race_to_count(void) {
  leap_table leaps = read_leaps("1,2");
  for (int from = 0; from < SMALL_AREA; from++)
    for (int to = 0; to < SMALL_AREA; to++) {
      lg_point a = {from % SMALL_SIDE, from / SMALL_SIDE}, b = {to % SMALL_SIDE, to / SMALL_SIDE};
      knight_moves[from] |= (uint64_t)is_leap(&leaps, a, b) << to;
    }
  lg_grid *grid = new_grid("knight", SMALL_SIDE, SMALL_SIDE);
  lg_search *search = new_search();
  uint64_t found, expected = 0, board = ((uint64_t)1 << SMALL_AREA) - 1;
  double ours, theirs;
  size_t length;
  TIME_BEST(ours, 3, {
    CHECK_OK(lg_grid_find_tours(grid, search, NULL, 0, 0, UINT64_MAX, NULL, 0, &length, &found));
  });
  TIME_BEST(theirs, 1, for (int start = 0; start < SMALL_AREA; start++) {
    expected += count_by_backtracking(start, board ^ (uint64_t)1 << start, 0);
  });
  CHECK_EQ(found, expected);
  report_race("count the knight's 6,637,920 tours of 6×6", ours, "backtracking", theirs, AT_LEAST, 5);
  report_figure("the same, effort", 0, (double)lg_search_spent(search) / 1e6, " million units",
                AT_MOST, NO_TARGET);
  lg_search_free(search);
  lg_grid_free(grid);
}

int main(void) {
  enum { HUGE_SIDE = 10000, HUGE_AREA = HUGE_SIDE * HUGE_SIDE };
  path = memset(allocate(HUGE_AREA, sizeof *path), 1, HUGE_AREA * sizeof *path);
  race_on_10x10();
  double usual[COUNT(pieces)], with_holes[COUNT(pieces)];
  for (size_t i = 0; i < COUNT(pieces); i++) {
    usual[i] = race_on_large_board(&pieces[i], 1000, 0);
    race_on_large_board(&pieces[i], 1001, 0);
  }
  for (size_t i = 0; i < COUNT(pieces); i++) with_holes[i] = race_on_large_board(&pieces[i], 1000, 1);
  race_with_both_ends(with_holes[1]);

  const piece *knight = &pieces[1];
  ledger book;
  ledger_open(&book);
  double huge = time_tour(knight, HUGE_SIDE, HUGE_SIDE, NULL, (lg_point){4321, 1234});
  ledger_close(&book);
  report_race("tour, 10,000×10,000, knight, a square", huge, "1000×1000", usual[1], AT_MOST, 2);
  report_figure("the same, memory beyond the buffer", 0, (double)book.peak_bytes / HUGE_AREA,
                " bytes a square", AT_MOST, 1);
  report_time("tour, 1,000,000×5, knight, a square",
              time_tour(knight, 1000000, 5, NULL, (lg_point){0, 0}));
  race_to_count();
  free(path);
  return 0;
}
