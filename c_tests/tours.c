/* piece_tour and lg_grid_tour. */
#include "ledger.h"
#include "tour_check.h"

#define ROOM (300 * 300)
static lg_point path[ROOM], again[ROOM];

static void default_piece_tours_from_every_start(void) {
  for (int32_t square = 0; square < 100; square++) {
    lg_point start = {square % 10, square / 10};
    CHECK_OK(piece_tour(NULL, 10, 10, &start, path, 100));
    check_tour(&(tour_rules){"0,3+2,2", rect_of_size(10, 10), NULL, &start, 1, 0}, path, 100);
  }
}

static void piece_tour_takes_any_piece_and_size(void) {
  const struct {
    const char *name, *leaps;
    int32_t width, height;
  } cases[] = {{"Knight", "1,2", 41, 41},  {"knight", "1,2", 59, 59},  {"knight", "1,2", 9001, 5},
               {"zebra", "2,3", 201, 99},  {"giraffe", "1,4", 10, 10}, {"king", "0,1+1,1", 1, 1},
               {"wazir", "0,1", 1, 50000}, {"camel + 0,1", "1,3+0,1", 300, 300}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    int32_t width = cases[i].width, height = cases[i].height;
    for (size_t is_given = 0; is_given < 2; is_given++) {
      lg_point start = {0, 0};
      tour_rules rules = {cases[i].leaps, rect_of_size(width, height), NULL, &start, is_given, 0};
      CHECK_OK(piece_tour(cases[i].name, width, height, is_given ? &start : NULL, path, ROOM));
      check_tour(&rules, path, (size_t)(width * height));
    }
  }
  CHECK_EQ(piece_tour("knight", 4, 4, NULL, path, 16), LG_NO_TOUR);
}

static void piece_tour_refuses_bad_input(void) {
  lg_point outside = {10, 0}, mark = {-7, -7};
  path[0] = path[99] = mark;
  CHECK_EQ(piece_tour(NULL, 10, 10, NULL, NULL, 100), LG_NULL_POINTER);
  CHECK_EQ(piece_tour("dragon", 10, 10, NULL, path, 100), LG_BAD_PIECE);
  CHECK_EQ(piece_tour("bishop", 10, 10, NULL, path, 100), LG_UNSUPPORTED);
  CHECK_EQ(piece_tour(NULL, 0, 10, NULL, path, 100), LG_BAD_ARGUMENT);
  CHECK_EQ(piece_tour(NULL, 10, 0, NULL, path, 100), LG_BAD_ARGUMENT);
  CHECK_EQ(piece_tour(NULL, UINT32_MAX, UINT32_MAX, NULL, path, 100), LG_TOO_LARGE);
  CHECK_EQ(piece_tour("king", LG_MAX_SQUARES + 1, 1, NULL, path, 100), LG_TOO_LARGE);
  CHECK_EQ(piece_tour(NULL, 16384, 16384, NULL, path, 100), LG_BUFFER_TOO_SMALL);
  CHECK_EQ(piece_tour(NULL, 10, 10, NULL, path, 99), LG_BUFFER_TOO_SMALL);
  CHECK_EQ(piece_tour(NULL, 10, 10, NULL, NULL, 0), LG_BUFFER_TOO_SMALL);
  CHECK_EQ(piece_tour(NULL, 10, 10, &outside, path, 100), LG_OUT_OF_BOUNDS);
  CHECK(same_point(path[0], mark) && same_point(path[99], mark));
}

/* Expects a status other than LG_OK, with its count and some message. */
static void check_refusal(const lg_grid *grid, lg_search *search, const lg_point *opening,
                          size_t opening_count, uint32_t flags, lg_status expected) {
  size_t count = 7;
  CHECK_EQ(lg_grid_tour(grid, search, opening, opening_count, flags, path, ROOM, &count), expected);
  CHECK_EQ(count, 0);
  CHECK(*lg_search_message(search));
}

static void grid_tour_refuses_bad_input(void) {
  lg_grid *grid = new_grid("king", 4, 4), *endless = new_grid("king", 0, 0);
  lg_grid *huge = new_grid("king", 16385, 16384);
  lg_search *search = new_search();
  set_square(grid, 1, 0, 0);
  CHECK_OK(lg_grid_set_corners(grid, LG_CORNERS_NO_CUT));
  CHECK_OK(lg_search_set_blockers(search, (lg_point[]){{3, 3}, {1, 0}, {9, 9}}, 3));
  /* Bad input is refused, and the size is told, however little effort there is. */
  CHECK_OK(lg_search_set_effort(search, 1));

  check_refusal(NULL, search, NULL, 0, 0, LG_NULL_POINTER);
  check_refusal(grid, search, NULL, 1, 0, LG_NULL_POINTER);
  check_refusal(grid, search, NULL, 0, 4, LG_BAD_ARGUMENT);
  check_refusal(endless, search, NULL, 0, 0, LG_NEEDS_BOUNDS);
  check_refusal(huge, search, NULL, 0, 0, LG_TOO_LARGE);
  check_refusal(grid, search, again, (size_t)LG_MAX_SQUARES + 1, 0, LG_TOO_LARGE);
  check_refusal(grid, search, (lg_point[]){{1, 0}}, 1, 0, LG_UNREACHABLE);
  check_refusal(grid, search, (lg_point[]){{0, 0}, {-1, 0}}, 2, 0, LG_OUT_OF_BOUNDS);
  const lg_point illegal[][3] = {{{0, 0}, {0, 1}, {0, 3}}, {{0, 0}, {0, 1}, {0, 0}},
                                 {{0, 1}, {0, 0}, {1, 0}}, {{2, 1}, {2, 2}, {3, 3}},
                                 {{0, 1}, {0, 0}, {1, 1}}, {{0, 0}, {0, 1}, {0, 1}}};
  for (size_t i = 0; i < COUNT(illegal); i++)
    check_refusal(grid, search, illegal[i], 3, 0, LG_BAD_ARGUMENT);
  check_refusal(grid, search, NULL, 0, 0, LG_GAVE_UP);

  size_t count;
  CHECK_EQ(lg_grid_tour(grid, search, NULL, 0, 0, path, ROOM, NULL), LG_NULL_POINTER);
  CHECK_EQ(lg_grid_tour(grid, search, NULL, 0, 0, NULL, 14, &count), LG_NULL_POINTER);
  CHECK_EQ(lg_grid_tour(grid, search, NULL, 0, 0, NULL, 0, &count), LG_BUFFER_TOO_SMALL);
  CHECK_EQ(count, 14);
  CHECK_OK(lg_search_set_effort(search, 0));
  CHECK_OK(lg_grid_tour(grid, search, &(lg_point){3, 3}, 1, 0, path, 15, &count));
  CHECK_EQ(count, 15);
  CHECK(!*lg_search_message(search));
  lg_search_free(search);
  lg_grid_free(grid);
  lg_grid_free(endless);
  lg_grid_free(huge);
}

static void boards_may_touch_the_corners_of_int32(void) {
  const int32_t sizes[] = {8, 150};
  for (size_t i = 0; i < 4 * COUNT(sizes); i++) {
    int32_t last = sizes[i / 4] - 1;
    lg_point min = {i & 1 ? INT32_MIN : INT32_MAX - last, i & 2 ? INT32_MIN : INT32_MAX - last};
    lg_rect bounds = {min, {min.x + last, min.y + last}};
    tour_rules rules = {"1,2", bounds, NULL, &bounds.max, 1, LG_TOUR_CLOSED};
    lg_grid *grid;
    size_t count;
    CHECK_OK(lg_grid_new("knight", &bounds, &grid));
    CHECK_OK(lg_grid_tour(grid, NULL, &bounds.max, 1, LG_TOUR_CLOSED, path, ROOM, &count));
    check_tour(&rules, path, count);
    lg_grid_free(grid);
  }
}

/* One board for each method: Warnsdorff, merging, exhaustive search, stitching and mending. */
static const struct scene {
  const char *piece;
  int32_t width, height;
  size_t wall_pairs;
  lg_status status;
} scenes[] = {{"1,2", 8, 8, 0, LG_OK},       {"1,2", 700, 3, 0, LG_OK},
              {"1,4", 8, 8, 0, LG_NO_TOUR},  {"2,3", 199, 199, 0, LG_OK},
              {"1,2", 100, 100, 50, LG_OK}};

static lg_grid *stage(const struct scene *scene) {
  uint64_t state = 1;
  lg_grid *grid = new_grid(scene->piece, scene->width, scene->height);
  uint8_t *terrain =
      scatter_walls(&state, scene->width, scene->height, scene->wall_pairs, (lg_point){0, 0});
  CHECK_OK(lg_grid_set_terrain(grid, NULL, terrain, (size_t)(scene->width * scene->height)));
  free(terrain);
  return grid;
}

static lg_status tour_into(lg_point *squares, const lg_grid *grid, lg_search *search) {
  size_t count;
  memset(squares, 0, sizeof path);
  lg_status status = lg_grid_tour(grid, search, &(lg_point){0, 0}, 1, 0, squares, ROOM, &count);
  CHECK((count > 0) == (status == LG_OK));
  return status;
}

static void check_same_answer(const struct scene *scene, const lg_grid *grid, lg_search *search) {
  CHECK_EQ(tour_into(again, grid, search), scene->status);
  CHECK(!memcmp(path, again, sizeof path));
}

static void every_allocation_may_be_refused(const struct scene *scene) {
  ledger book;
  ledger_open(&book);
  lg_grid *grid = stage(scene);
  CHECK_EQ(tour_into(path, grid, NULL), scene->status);
  for (size_t nth = 1, was_refused = 1; was_refused; nth++) {
    lg_search *search = new_search();
    book.refuse_from = book.refuse_to = book.requests + nth;
    lg_status status = tour_into(again, grid, search);
    was_refused = book.requests >= book.refuse_from;
    CHECK_EQ(status, was_refused ? LG_OUT_OF_MEMORY : scene->status);
    book.refuse_from = book.refuse_to = 0;
    size_t requests = book.requests;
    check_same_answer(scene, grid, search);
    CHECK(was_refused || book.requests == requests);
    lg_search_free(search);
  }
  lg_grid_free(grid);
  ledger_close(&book);
}

static int32_t count_down(void *context, uint64_t spent, uint64_t allowed) {
  CHECK(spent <= allowed);
  return --*(int *)context == 0;
}

static void every_progress_call_may_cancel(const struct scene *scene) {
  lg_grid *grid = stage(scene);
  lg_search *search = new_search();
  CHECK_EQ(tour_into(path, grid, search), scene->status);
  for (int nth = 1, calls_left = 0; calls_left <= 0; nth++) {
    calls_left = nth;
    CHECK_OK(lg_search_set_progress(search, count_down, &calls_left));
    lg_status status = tour_into(again, grid, search);
    CHECK_EQ(status, calls_left == 0 ? LG_GAVE_UP : scene->status);
    CHECK_OK(lg_search_set_progress(search, NULL, NULL));
    check_same_answer(scene, grid, search);
  }
  lg_search_free(search);
  lg_grid_free(grid);
}

int main(void) {
  default_piece_tours_from_every_start();
  piece_tour_takes_any_piece_and_size();
  piece_tour_refuses_bad_input();
  grid_tour_refuses_bad_input();
  boards_may_touch_the_corners_of_int32();
  for (size_t i = 0; i < COUNT(scenes); i++) {
    every_allocation_may_be_refused(&scenes[i]);
    every_progress_call_may_cancel(&scenes[i]);
  }
  puts("ok");
  return 0;
}
