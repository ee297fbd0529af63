/* Marks: what each kind does, how they are set and updated, and what is refused. */
#include "ways.h"

static lg_search *search;

static void set_mark(int32_t x, int32_t y, uint32_t toll, uint32_t flags) {
  CHECK_OK(lg_search_set_marks(search, &(lg_mark){{x, y}, toll, flags}, 1));
}

static uint64_t cost_along(const lg_grid *corridor, int32_t from, int32_t to) {
  return cost_of_way(corridor, search, AT(from, 0), AT(to, 0));
}

static void check_each_kind(const lg_grid *corridor) {
  static const struct {
    uint32_t flags;
    uint64_t onto, past, from;
  } kinds[] = {{0, 7, 9, 2},
               {LG_MARK_BLOCKED, LG_NO_WAY, LG_NO_WAY, 2},
               {LG_MARK_PASS_ONLY, LG_NO_WAY, 9, 2},
               {LG_MARK_END_ONLY, 7, LG_NO_WAY, 2},
               {LG_MARK_PASS_ONLY | LG_MARK_END_ONLY, LG_NO_WAY, LG_NO_WAY, 2},
               {LG_MARK_WALL, LG_NO_WAY, LG_NO_WAY, LG_NO_WAY}};
  for (size_t i = 0; i < COUNT(kinds); i++) {
    set_mark(2, 0, 5, kinds[i].flags);
    CHECK_EQ(cost_along(corridor, 0, 2), kinds[i].onto);
    CHECK_EQ(cost_along(corridor, 0, 4), kinds[i].past);
    CHECK_EQ(cost_along(corridor, 2, 4), kinds[i].from);
  }
}

static void check_allies(const lg_grid *corridor) {
  lg_step steps[5];
  uint32_t field[5];
  size_t count;
  set_mark(1, 0, 0, LG_MARK_PASS_ONLY);
  CHECK_OK(lg_grid_range(corridor, search, &AT(0, 0), 3, 0, steps, COUNT(steps), &count));
  CHECK(count == 3 && is_step(steps[1], 2, 0, 2) && is_step(steps[2], 3, 0, 3));
  CHECK_OK(lg_grid_path(corridor, search, &AT(0, 0), &AT(4, 0), LG_PATH_PREFIX, steps, 1, &count));
  CHECK(count == 1 && is_step(steps[0], 1, 0, 1));
  CHECK_EQ(lg_grid_path(corridor, search, &AT(4, 0), &AT(1, 0), LG_PATH_NEAREST, steps, 5, &count), LG_PARTIAL);
  CHECK(count == 2 && is_step(steps[1], 2, 0, 2));
  CHECK_OK(lg_grid_field(corridor, search, &AT(1, 0), 1, 99, 0, field, COUNT(field)));
  CHECK(field[0] == 1 && field[1] == 0 && field[4] == 3);
}

static void check_fields(const lg_grid *corridor) {
  const uint32_t none = LG_FIELD_NO_WAY, inward[] = {0, 1, 2, none, none}, outward[] = {0, 1, none, none, none};
  lg_mark marks[] = {{{0, 0}, 0, LG_MARK_BLOCKED}, {{2, 0}, 0, LG_MARK_BLOCKED}};
  uint32_t field[5];
  CHECK_OK(lg_search_set_marks(search, marks, COUNT(marks)));
  CHECK_OK(lg_grid_field(corridor, search, &AT(0, 0), 1, 99, 0, field, COUNT(field)));
  CHECK(!memcmp(field, inward, sizeof field));
  CHECK_OK(lg_grid_field(corridor, search, &AT(0, 0), 1, 99, LG_FIELD_OUTWARD, field, COUNT(field)));
  CHECK(!memcmp(field, outward, sizeof field));
}

static void check_joining_and_updating(const lg_grid *corridor) {
  lg_mark marks[] = {{{1, 0}, 40000, 0}, {{3, 0}, 2, 0}, {{1, 0}, 40000, LG_MARK_PASS_ONLY}, {{3, 0}, 3, 0}, {{9, 9}, 1, 0}};
  CHECK_OK(lg_search_set_marks(search, marks, COUNT(marks)));
  CHECK_EQ(cost_along(corridor, 0, 4), 4 + LG_MAX_TOLL + 5);
  CHECK_EQ(cost_along(corridor, 0, 1), LG_NO_WAY);

  lg_mark updates[] = {{{1, 0}, 10, 0}, {{1, 0}, 20, 0}, {{2, 0}, 0, 0}};
  CHECK_OK(lg_search_update_marks(search, updates, COUNT(updates)));
  CHECK_EQ(cost_along(corridor, 0, 4), 4 + 30 + 5);
  CHECK_OK(lg_search_update_marks(search, &(lg_mark){{3, 0}, 0, 0}, 1));
  CHECK_OK(lg_search_update_marks(search, NULL, 0));
  CHECK_EQ(cost_along(corridor, 0, 4), 4 + 30);

  /* Blockers and marks are set and cleared apart. */
  CHECK_OK(lg_search_set_blockers(search, &AT(4, 0), 1));
  CHECK_EQ(cost_along(corridor, 0, 3), 3 + 30);
  CHECK_OK(lg_search_update_marks(search, &(lg_mark){{4, 0}, 0, 0}, 1));
  CHECK_OK(lg_search_set_marks(search, NULL, 0));
  CHECK_EQ(cost_along(corridor, 0, 4), LG_NO_WAY);
  CHECK_OK(lg_search_set_blockers(search, NULL, 0));
  CHECK_EQ(cost_along(corridor, 0, 4), 4);
}

/* The good mark before the bad one must not take effect. */
static void check_refusals(const lg_grid *corridor, lg_status (*edit)(lg_search *, const lg_mark *, size_t)) {
  lg_mark too_dear[] = {{{1, 0}, 1, 0}, {{2, 0}, LG_MAX_TOLL + 1, 0}}, unknown[] = {{{1, 0}, 1, 0}, {{2, 0}, 0, 16}};
  set_mark(1, 0, LG_MAX_TOLL, 0);
  CHECK_EQ(edit(search, too_dear, 2), LG_TOO_LARGE);
  CHECK_EQ(edit(search, unknown, 2), LG_BAD_ARGUMENT);
  CHECK_EQ(edit(search, NULL, 1), LG_NULL_POINTER);
  CHECK_EQ(edit(NULL, unknown, 1), LG_NULL_POINTER);
  CHECK_EQ(cost_along(corridor, 0, 2), 2 + LG_MAX_TOLL);
}

static void check_what_marks_need(const lg_grid *corridor) {
  lg_grid *plane = new_grid("king", 0, 0);
  lg_point path[5];
  uint32_t order[1];
  lg_route route;
  size_t count;
  set_mark(1, 0, 1, 0);
  CHECK_EQ(lg_grid_reachable(plane, search, &AT(0, 0), &AT(4, 0)), LG_NEEDS_BOUNDS);
  CHECK_OK(lg_search_update_marks(search, &(lg_mark){{1, 0}, 0, 0}, 1));
  CHECK_OK(lg_grid_reachable(plane, search, &AT(0, 0), &AT(4, 0)));
  for (uint32_t flag = LG_MARK_PASS_ONLY; flag <= LG_MARK_END_ONLY; flag *= 2)
    for (int32_t row = 0; row < 2; row++) {
      lg_status status = row == 0 ? LG_UNSUPPORTED : LG_OK; /* The second row is off the board. */
      set_mark(4, row, 0, flag);
      CHECK_EQ(lg_grid_route(corridor, search, &AT(0, 0), NULL, &AT(2, 0), 1, 0, order, &route), status);
      CHECK_EQ(lg_grid_tour(corridor, search, NULL, 0, 0, path, COUNT(path), &count), status);
      CHECK((status == LG_OK) == !*lg_search_message(search));
    }
  lg_grid_free(plane);
}

int main(void) {
  lg_grid *corridor = new_grid("king", 5, 1);
  search = new_search();
  check_each_kind(corridor);
  check_allies(corridor);
  check_fields(corridor);
  check_joining_and_updating(corridor);
  check_refusals(corridor, lg_search_set_marks);
  check_refusals(corridor, lg_search_update_marks);
  check_what_marks_need(corridor);
  lg_search_free(search);
  lg_grid_free(corridor);
  puts("marks hold");
  return 0;
}
