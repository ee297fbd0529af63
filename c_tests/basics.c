/* Statuses, the version, points, knight distances, the allocator hook and search settings. */
#include "ledger.h"

static void statuses_have_distinct_words(void) {
  for (lg_status a = LG_ALLOCATOR_IN_USE; a <= LG_UNPROVED + 1; a++)
    for (lg_status b = LG_ALLOCATOR_IN_USE; b < a; b++)
      CHECK(strcmp(lg_status_string(a), lg_status_string(b)) != 0);
  CHECK(*lg_status_string(INT32_MIN));
}

static void points_parse(void) {
  const char *good[] = {"3 -4", " 3\t-4\r\n", "3,-4", "(+3, -4)", "( 3  -4 )", "003 , -04"};
  const char *bad[] = {"",     "3",     "3 4 5",  "3,,4",         "(3 4",          "3 4)",
                       "3-4",  "- 3 4", "3.0 4",  "2147483648 0", "0 -2147483649", "0x3 4",
                       "3 4,", "+-3 4", "3 \xff", "((3 4))",      "3 4 ,5",        ","};
  lg_point at;
  for (size_t i = 0; i < COUNT(good); i++) {
    CHECK_OK(lg_point_parse(good[i], &at));
    CHECK(at.x == 3 && at.y == -4);
  }
  for (size_t i = 0; i < COUNT(bad); i++) CHECK_EQ(lg_point_parse(bad[i], &at), LG_BAD_POINT);
  CHECK_OK(lg_point_parse("2147483647 -2147483648", &at));
  CHECK(at.x == INT32_MAX && at.y == INT32_MIN);
  CHECK_EQ(lg_point_parse(NULL, &at), LG_NULL_POINTER);
  CHECK_EQ(lg_point_parse("1 2", NULL), LG_NULL_POINTER);
}

static void knight_distances(void) {
  CHECK_EQ(lg_knight_distance(0, 0, 1, 0), 3);
  CHECK_EQ(lg_knight_distance(0, 0, 1, 1), 2);
  CHECK_EQ(lg_knight_distance(0, 0, 2, 2), 4);
  CHECK_EQ(lg_knight_distance(0, 0, -1, -1), 2);
  CHECK_EQ(lg_knight_distance(INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX), 2863311530);
}

static void handles_pin_the_allocator(void) {
  ledger book;
  ledger_open(&book);
  lg_search *search = new_search();
  lg_grid *grid = new_grid("zebra", 9, 9), *refused = grid;
  CHECK(book.bytes > 0);
  CHECK_EQ(lg_set_allocator(NULL), LG_ALLOCATOR_IN_USE);
  book.refuse_to = SIZE_MAX;
  CHECK_EQ(lg_grid_new("king", NULL, &refused), LG_OUT_OF_MEMORY);
  CHECK(refused == NULL);
  lg_grid_free(grid);
  CHECK_EQ(lg_set_allocator(NULL), LG_ALLOCATOR_IN_USE);
  lg_search_free(search);
  ledger_close(&book);
  lg_allocator half = {ledger_allocate, NULL, &book};
  CHECK_EQ(lg_set_allocator(&half), LG_NULL_POINTER);
}

static void settings_need_a_search(void) {
  lg_search *search = new_search();
  lg_point square = {0, 0};
  CHECK_EQ(lg_search_new(NULL), LG_NULL_POINTER);
  CHECK_EQ(lg_search_set_seed(NULL, 1), LG_NULL_POINTER);
  CHECK_EQ(lg_search_set_effort(NULL, 1), LG_NULL_POINTER);
  CHECK_EQ(lg_search_set_progress(NULL, NULL, NULL), LG_NULL_POINTER);
  CHECK_EQ(lg_search_set_blockers(NULL, &square, 1), LG_NULL_POINTER);
  CHECK_EQ(lg_search_set_blockers(search, NULL, 1), LG_NULL_POINTER);
  CHECK_EQ(lg_search_set_blockers(search, &square, SIZE_MAX), LG_TOO_LARGE);
  CHECK_OK(lg_search_set_blockers(search, NULL, 0));
  CHECK(!*lg_search_message(search) && !*lg_search_message(NULL));
  lg_search_free(search);
  lg_search_free(NULL);
}

int main(void) {
  CHECK_EQ(lg_version(), LG_VERSION);
  statuses_have_distinct_words();
  points_parse();
  knight_distances();
  handles_pin_the_allocator();
  settings_need_a_search();
  puts("ok");
  return 0;
}
