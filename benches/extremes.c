/* The longest gap between progress calls on large inputs, the worst shapes, and each job at ten
 * times its usual size. An argument keeps to the rows whose names contain it. */
#include "bench.h"

#include "../c_tests/trust_answer.h"

/* CFLAGS=-DSIDE=16384 tries the largest board, which takes minutes and 16 GB. */
#ifndef SIDE
#define SIDE 4096
#endif
#define MAP BOARD(SIDE, SIDE)
#define ODD_MAP BOARD(SIDE - 3, SIDE - 3)
#define MILLION 1000000
#define PLANE AREA(MILLION, MILLION)
#define MOST_GAP 1e-3
/* Of the time for ten times the input. Linear growth gives 10, and quadratic 100. */
#define MOST_GROWTH 30

static const recipe LARGE[] = {
    {"nearest of 10⁶ wormholes, few in reach", NEAREST, "0,16", PLANE, .wormholes = MILLION, .networks = 1},
    {"nearest wormhole in a spiral", NEAREST, "wazir", ODD_MAP, .barrier = SPIRAL, .wormholes = 1, .networks = 1},
    {"journey by 500,000 portals", JOURNEY, "king", PLANE, .wormholes = MILLION, .networks = MILLION / 2},
    {"journey by two networks of 500,000", JOURNEY, "knight", PLANE, .wormholes = MILLION, .networks = 2, .is_one_way = 1},
    {"journey into 10⁶ blockers", JOURNEY, "king", MAP, .barrier = END_HEMMED_IN, .blockers = MILLION, .status = LG_UNREACHABLE},
    {"journey past a wall, 10⁶ wormholes", JOURNEY, "king", MAP, .barrier = WALL_ACROSS, .wormholes = MILLION, .networks = MILLION / 2},
    {"distances of 10⁷ pairs", DISTANCES, "zebra", PLANE, .count = 10 * MILLION},
    {"path of 4×10⁶ moves", PATH, "wazir", AREA(2 * MILLION, 2 * MILLION)},
    {"path of a long leaper along an edge", PATH, "15,16", BOARD(SIDE * 64, 40)},
    {"path through a spiral", PATH, "king", ODD_MAP, .barrier = SPIRAL, .corners = LG_CORNERS_NO_CUT},
    {"path among walls", PATH, "king", MAP, .walls = 300},
    {"path over costs", PATH, "knight", MAP, .walls = 100, .dearest = 9},
    {"path towards another component", PATH, "king", MAP, .barrier = WALL_ACROSS, .flags = LG_PATH_NEAREST, .status = LG_PARTIAL},
    {"range on open ground", RANGE, "knight", PLANE, .wormholes = 2, .networks = 1, .max_cost = SIDE / 8},
    {"range over costs", RANGE, "king", MAP, .walls = 200, .dearest = 9, .max_cost = SIDE},
    {"field among walls", FIELD, "king", MAP, .walls = 300, .count = 1},
    {"field of a spiral", FIELD, "wazir", ODD_MAP, .barrier = SPIRAL, .count = 1},
    {"field over costs, 10⁶ goals and wormholes", FIELD, "knight", MAP, .dearest = 9, .blockers = 1000, .wormholes = MILLION, .networks = 2, .fare = 2000, .count = MILLION},
    {"path among marks and edges", PATH, "octile", MAP, .walls = 200, .mud = 100000, .edges = 100000, .marks = 100000},
    {"path of a queen", PATH, "queen", BOARD(SIDE / 2, SIDE / 2), .walls = 10, .dearest = 9},
    {"path with the fewest turns", PATH, "wazir", BOARD(SIDE / 4, SIDE / 4), .walls = 100, .flags = LG_PATH_FEWEST_TURNS},
    {"path to any of 10⁶ goals", PATH_TO_ANY, "octile", MAP, .walls = 200, .count = MILLION},
    {"flow from 10⁶ goals", FLOW, "octile", MAP, .walls = 200, .dearest = 9, .count = MILLION},
    {"route of 20 targets", ROUTE, "knight", PLANE, .count = 20},
    {"route of 100 targets", ROUTE, "knight", PLANE, .count = 100},
    {"route of 1,000 targets", ROUTE, "knight", PLANE, .count = 1000, .status = LG_UNPROVED},
    {"route of 10⁶ targets, cut short", ROUTE, "knight", PLANE, .count = LG_MAX_TARGETS, .effort = 200 * MILLION, .status = LG_UNPROVED},
    {"route of 4,096 targets among walls", ROUTE, "king", BOARD(100, 100), .walls = 200, .dearest = 9, .count = LG_MAX_SEARCHED_TARGETS, .status = LG_UNPROVED},
    {"route of 1,000 targets by one-way portals", ROUTE, "knight", PLANE, .wormholes = 20, .networks = 10, .is_one_way = 1, .count = 1000, .status = LG_UNPROVED},
    {"tour of LG_MAX_SQUARES", TOUR, "knight", BOARD(16384, 16384), .count = 1},
    {"tour of 10⁶×5", TOUR, "knight", BOARD(MILLION, 5), .count = 1},
    {"tour of 4×250,000", TOUR, "knight", BOARD(4, MILLION / 4), .count = 1},
    {"tour with holes", TOUR, "king", BOARD(SIDE / 2, SIDE / 2), .walls = 10, .blockers = 1000},
    {"tour from a long opening", TOUR, "knight", BOARD(SIDE / 4, SIDE / 4), .count = SIDE * SIDE / 32},
    {"tour refuted on a large board", TOUR, "king", BOARD(SIDE / 4, SIDE / 4), .barrier = WALL_ACROSS, .status = LG_NO_TOUR},
    {"tour refuted by search", TOUR, "zebra", BOARD(12, 12), .status = LG_NO_TOUR},
    {"tour of 1000×1000, shuffled", TOUR, "knight", BOARD(1000, 1000), .flags = LG_TOUR_SHUFFLED},
    {"count of the tours of 8×8, cut short", FIND_TOURS, "knight", BOARD(8, 8), .most_tours = UINT64_MAX, .effort = 100 * MILLION, .status = LG_UNPROVED},
};

/* Each job at its usual size. */
static const recipe USUAL[] = {
    {"route of 1,000 targets", ROUTE, "knight", PLANE, .count = 1000, .status = LG_UNPROVED},
    {"tour of 1000×1000", TOUR, "knight", BOARD(1000, 1000), .count = 1},
    {"tour of 300×300 with holes", TOUR, "king", BOARD(300, 300), .walls = 10},
    {"journey among 10⁶ wormholes", JOURNEY, "king", PLANE, .wormholes = MILLION, .networks = 1},
    {"journey by 25,000 portals", JOURNEY, "king", PLANE, .wormholes = 50000, .networks = 25000},
    {"path among walls on 1000×1000", PATH, "king", BOARD(1000, 1000), .walls = 300},
    {"path through a spiral of 501×501", PATH, "wazir", BOARD(501, 501), .barrier = SPIRAL},
    {"field of a spiral of 501×501", FIELD, "king", BOARD(501, 501), .barrier = SPIRAL, .count = 1},
    {"field over costs on 1000×1000", FIELD, "king", BOARD(1000, 1000), .dearest = 9, .count = 1},
    {"range of all 500×500", RANGE, "king", BOARD(500, 500), .dearest = 9, .max_cost = UINT32_MAX},
};

/* The gaps between progress calls, with those before the first and after the last. Calls come at
 * the same places in every round, so the least time for each gap is free of most noise. */
typedef struct stopwatch {
  float gaps[1 << 20];
  size_t next, count;
  double last;
} stopwatch;

static int32_t lap(void *context, uint64_t spent, uint64_t allowed) {
  stopwatch *watch = context;
  double now = seconds();
  (void)spent, (void)allowed;
  CHECK(watch->next < COUNT(watch->gaps));
  if (watch->next == watch->count) watch->gaps[watch->count++] = INFINITY;
  watch->gaps[watch->next] = fminf(watch->gaps[watch->next], (float)(now - watch->last));
  watch->next++, watch->last = now;
  return 0;
}

/* The search is new, as the first use of memory is the slowest. So is the buffer, unless sizes are
 * compared: malloc hands out a small one warm and a large one cold. */
static double time_query(const scene *stage, stopwatch *watch) {
  lg_search *search = prepare(new_search(), stage);
  void *buffer = new_buffer(stage);
  if (!watch && buffer) memset(buffer, 1, buffer_bytes(stage));
  double began = seconds();
  if (watch) watch->next = 0, watch->last = began;
  CHECK_OK(lg_search_set_progress(search, watch ? lap : NULL, watch));
  CHECK_SCENE(stage, 0, call(stage, search, buffer).status == stage->recipe->status);
  if (watch) lap(watch, 0, 0);
  double time = seconds() - began;
  free(buffer);
  lg_search_free(search);
  return time;
}

static void measure_gaps(const recipe *plan) {
  static stopwatch watch;
  scene stage = build_scene(plan);
  double time = INFINITY, longest = INFINITY;
  watch.count = 0;
  for (int round = 0; round < 2 && longest > MOST_GAP; round++) {
    time = fmin(time, time_query(&stage, &watch));
    longest = 0;
    for (size_t i = 0; i < watch.count; i++) longest = fmax(longest, watch.gaps[i]);
  }
  report_figure(plan->name, time, longest * 1000, " ms at most between progress calls", AT_MOST,
                MOST_GAP * 1000);
  free_scene(&stage);
}

/* The time of a query or some edits, and the most memory that the library held. */
typedef struct cost {
  double time, megabytes;
} cost;

static ledger book;

static cost cost_with(double time) {
  ledger_close(&book);
  return (cost){time, (double)book.peak_bytes / 1e6};
}

static void report_growth(const char *work, const char *other, cost small, cost large) {
  printf("| %s | %s, %.3g MB | %s: %s, %.3g MB |", work, time_text(large.time).letters,
         large.megabytes, other, time_text(small.time).letters, small.megabytes);
  print_verdict(large.time / small.time, "× its time", AT_MOST, MOST_GROWTH);
}

static cost cost_of_scene(const recipe *plan) {
  ledger_open(&book);
  scene stage = build_scene(plan);
  double time = fmin(time_query(&stage, NULL), time_query(&stage, NULL));
  free_scene(&stage);
  return cost_with(time);
}

static void measure_tenfold(const recipe *usual) {
  recipe large = *usual;
  /* A spiral needs a side that is one more than a multiple of four. */
  large.width = large.height = (int32_t)(usual->width * sqrt(10)) / 4 * 4 + usual->width % 4;
  large.wormholes *= 10;
  if (large.networks > 1) large.networks *= 10;
  if (large.count > 1) large.count *= 10;
  text work;
  snprintf(work.letters, sizeof work.letters, "%s, ten times as large", usual->name);
  cost small = cost_of_scene(usual);
  report_growth(work.letters, "as it is", small, cost_of_scene(&large));
}

static lg_wormhole on_one_square(uint32_t i) { return (lg_wormhole){{7, 7}, i, i / 2, 0}; }
static lg_wormhole on_two_squares(uint32_t i) { return (lg_wormhole){{7, i % 2 ? 7 : MILLION}, i, i / 2, 0}; }
static lg_wormhole on_one_line(uint32_t i) { return (lg_wormhole){{7, (int32_t)(i * 7919ull % MILLION)}, i, i / 2, 0}; }
static lg_wormhole with_one_id(uint32_t i) { return (lg_wormhole){{(int32_t)i % 997, (int32_t)i % 991}, 0, 0, 0}; }
static lg_wormhole in_sorted_order(uint32_t i) { return (lg_wormhole){{(int32_t)i, (int32_t)i}, i, i / 2, 0}; }

static const struct wormhole_shape {
  const char *name;
  lg_wormhole (*make)(uint32_t index);
} WORMHOLE_SHAPES[] = {
    {"10⁶ wormholes on one square", on_one_square},
    {"10⁶ wormholes on two squares", on_two_squares},
    {"10⁶ wormholes on one line", on_one_line},
    {"10⁶ wormholes with one id", with_one_id},
    {"10⁶ wormholes in sorted order", in_sorted_order},
};

/* Adds them singly, asks each kind of question, and removes them an id at a time. */
static cost cost_of_wormholes(lg_wormhole (*make)(uint32_t), uint32_t count) {
  ledger_open(&book);
  lg_grid *grid = new_grid("knight", 0, 0);
  lg_point start = {0, 0}, end = {MILLION + 3, MILLION};
  lg_wormhole wormhole;
  lg_journey journey;
  size_t size;
  double began = seconds();
  for (uint32_t i = 0; i < count; i++)
    wormhole = make(i), CHECK_OK(lg_grid_add_wormholes(grid, &wormhole, 1));
  CHECK_OK(lg_grid_nearest_wormhole(grid, NULL, &start, &wormhole, &journey.distance));
  CHECK_OK(lg_grid_shortest_journey(grid, NULL, &start, &end, &journey));
  CHECK_EQ(lg_grid_range(grid, NULL, &start, 8, 0, NULL, 0, &size), LG_BUFFER_TOO_SMALL);
  for (uint64_t id = 0; id <= make(count - 1).id; id++)
    CHECK_OK(lg_grid_remove_wormholes(grid, &id, 1));
  double time = seconds() - began;
  lg_grid_free(grid);
  return cost_with(time);
}

/* Each has a network and a cost of its own, and closes before the next opens. */
static cost cost_of_passing_portals(uint32_t count) {
  ledger_open(&book);
  lg_grid *grid = new_grid("king", 0, 0);
  double began = seconds();
  for (uint32_t i = 0; i < count; i++) {
    lg_wormhole ends[] = {{{0, 0}, i, i, 0}, {{9, 9}, i, i, 0}};
    CHECK_OK(lg_grid_set_wormhole_cost(grid, i, 1));
    CHECK_OK(lg_grid_add_wormholes(grid, ends, COUNT(ends)));
    CHECK_OK(lg_grid_remove_wormholes(grid, &ends[0].id, 1));
  }
  double time = seconds() - began;
  lg_grid_free(grid);
  return cost_with(time);
}

static const struct target_shape {
  const char *name;
  lg_point step;
} TARGET_SHAPES[] = {
    {"10⁶ equal targets", {0, 0}},
    {"10⁶ targets in one row", {1, 0}},
    {"10⁶ targets on one diagonal", {1000, 1000}},
};

/* The time until a first route, which is what no limit of effort can shorten. */
static cost cost_of_targets(lg_point step, uint32_t count) {
  ledger_open(&book);
  recipe plan = {.job = ROUTE, .piece = "knight", PLANE, .count = count, .effort = count * 150ull};
  scene stage = build_scene(&plan);
  for (int32_t i = 0; i < (int32_t)count; i++) stage.points[i] = (lg_point){7 + i * step.x, i * step.y};
  lg_search *search = prepare(new_search(), &stage);
  void *order = new_buffer(&stage);
  double began = seconds();
  lg_status status = call(&stage, search, order).status;
  double time = seconds() - began;
  CHECK(status == LG_OK || status == LG_UNPROVED);
  free(order);
  lg_search_free(search);
  free_scene(&stage);
  return cost_with(time);
}

#define EACH_WANTED(item, list) \
  for (size_t item = 0; item < COUNT(list); item++) \
    if (strstr(list[item].name, filter))

int main(int count, char **arguments) {
  const char *filter = count > 1 ? arguments[1] : "";
  EACH_WANTED(i, LARGE) measure_gaps(&LARGE[i]);
  EACH_WANTED(i, USUAL) measure_tenfold(&USUAL[i]);
  EACH_WANTED(i, WORMHOLE_SHAPES) {
    cost small = cost_of_wormholes(WORMHOLE_SHAPES[i].make, MILLION / 10);
    report_growth(WORMHOLE_SHAPES[i].name, "a tenth", small, cost_of_wormholes(WORMHOLE_SHAPES[i].make, MILLION));
  }
  const char *passing = "10⁵ portals, opened and closed in turn";
  if (strstr(passing, filter))
    report_growth(passing, "a tenth", cost_of_passing_portals(10000), cost_of_passing_portals(100000));
  EACH_WANTED(i, TARGET_SHAPES) {
    cost small = cost_of_targets(TARGET_SHAPES[i].step, MILLION / 10);
    report_growth(TARGET_SHAPES[i].name, "a tenth", small, cost_of_targets(TARGET_SHAPES[i].step, MILLION));
  }
  return 0;
}
