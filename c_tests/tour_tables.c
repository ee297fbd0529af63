/* lg_tour_format. */
#include "tour_check.h"

/* Reads the path back from a 10x10 table, and returns its length. */
static size_t read_path(const char *table, lg_point *path) {
  size_t count = 0;
  for (int32_t square = 0; square < 100; square++) {
    char *end;
    size_t number = strtoul(table + strcspn(table, "0123456789"), &end, 10);
    table = end;
    if (number == 0) continue;
    path[number - 1] = (lg_point){square % 10, square / 10};
    count++;
  }
  return count;
}

static void known_tables_come_out_byte_for_byte(void) {
  static char known[4096];
  FILE *file = fopen("core/tests/data/tour_tables.txt", "rb");
  CHECK(file && fread(known, 1, sizeof known - 1, file) > 0);
  fclose(file);
  lg_rect bounds = rect_of_size(10, 10);
  size_t tables = 0, length;
  for (const char *table = known; *table; table += length, tables++) {
    lg_point path[100];
    char text[1024];
    size_t count = read_path(table, path);
    if (count) check_tour(&(tour_rules){"0,3+2,2", bounds, NULL, NULL, 0, 0}, path, count);
    CHECK_OK(lg_tour_format(&bounds, path, count, text, sizeof text, &length));
    CHECK_EQ(length, strlen(text) + 1);
    CHECK(!memcmp(text, table, length - 1));
    CHECK(table[length - 1] == '\n' || table[length - 1] == 0);
  }
  CHECK_EQ(tables, 3);
}

static void any_bounds_and_short_buffers(void) {
  const char expected[] = "+-+-+-+\n|0|0|2|\n|1|0|0|\n+-+-+-+\n";
  lg_rect bounds = {{INT32_MAX - 2, INT32_MIN}, {INT32_MAX, INT32_MIN + 1}};
  lg_point path[] = {{INT32_MAX - 2, INT32_MIN + 1}, {INT32_MAX, INT32_MIN}};
  char text[sizeof expected + 1];
  size_t length;
  memset(text, '?', sizeof text);
  CHECK_EQ(lg_tour_format(&bounds, path, 2, NULL, 0, &length), LG_BUFFER_TOO_SMALL);
  CHECK_EQ(length, sizeof expected);
  CHECK_EQ(lg_tour_format(&bounds, path, 2, text, length - 1, &length), LG_BUFFER_TOO_SMALL);
  CHECK_EQ(text[sizeof expected - 1], '?');
  CHECK_OK(lg_tour_format(&bounds, path, 2, text, length, &length));
  CHECK(!strcmp(text, expected) && text[sizeof expected] == '?');
}

static void check_refusal(const lg_rect *bounds, const lg_point *path, size_t count,
                          lg_status expected) {
  char text[256];
  size_t length = 7;
  CHECK_EQ(lg_tour_format(bounds, path, count, text, sizeof text, &length), expected);
  CHECK_EQ(length, 0);
}

static void bad_input_is_refused(void) {
  lg_rect bounds = rect_of_size(3, 3);
  lg_point path[] = {{0, 0}, {1, 2}, {0, 0}, {3, 0}};
  size_t length;
  check_refusal(NULL, path, 2, LG_NULL_POINTER);
  check_refusal(&bounds, NULL, 2, LG_NULL_POINTER);
  check_refusal(&bounds, path, 3, LG_BAD_ARGUMENT);
  check_refusal(&bounds, path + 2, 2, LG_OUT_OF_BOUNDS);
  check_refusal(&bounds, path, (size_t)LG_MAX_SQUARES + 1, LG_TOO_LARGE);
  check_refusal(&(lg_rect){{1, 0}, {0, 0}}, NULL, 0, LG_BAD_ARGUMENT);
  check_refusal(&(lg_rect){{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}}, NULL, 0, LG_TOO_LARGE);
  CHECK_EQ(lg_tour_format(&bounds, path, 2, NULL, 1, &length), LG_NULL_POINTER);
  CHECK_EQ(lg_tour_format(&bounds, path, 2, NULL, 0, NULL), LG_NULL_POINTER);
}

int main(void) {
  known_tables_come_out_byte_for_byte();
  any_bounds_and_short_buffers();
  bad_input_is_refused();
  puts("ok");
  return 0;
}
