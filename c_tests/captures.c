/* quick_knight and lg_quick_knight_text. */
#include "route.h"

/* Each line is {"pieces": ["X Y", ...], "moves": N}. */
static void known_captures(void) {
  FILE *file = fopen("core/tests/data/knight_captures.jsonl", "r");
  CHECK(file);
  char line[1024];
  size_t rows = 0;
  for (; fgets(line, sizeof line, file); rows++) {
    uint64_t expected = strtoull(after_key(line, "\"moves\":"), NULL, 10), moves;
    const char *texts[20];
    lg_point pieces[20];
    size_t count = 0;
    *strchr(line, ']') = 0;
    for (char *quote = strchr(line, '['); (quote = strchr(quote + 1, '"')); count++) {
      texts[count] = quote + 1;
      *(quote = strchr(quote + 1, '"')) = 0;
      CHECK_OK(lg_point_parse(texts[count], &pieces[count]));
    }
    CHECK_OK(lg_quick_knight_text(texts, count, &moves));
    CHECK_EQ(moves, expected);
    CHECK_OK(quick_knight(pieces, count, &moves));
    CHECK_EQ(moves, expected);
  }
  CHECK_EQ(rows, 74);
  fclose(file);
}

static void repeats_and_the_start_are_free(void) {
  lg_point pieces[3000] = {{0, 0}};
  for (size_t i = 0; i < COUNT(pieces); i += 2) pieces[i].x = 4, pieces[i].y = i % 4 ? 2 : -2;
  uint64_t moves;
  CHECK_OK(quick_knight(pieces, COUNT(pieces), &moves));
  CHECK_EQ(moves, 4);
}

/* Out to a corner of int32 and round three sides. Pieces on the way there cost nothing more. */
static void corners(void) {
  lg_point pieces[20] = {
      {INT32_MAX, INT32_MAX}, {INT32_MAX, INT32_MIN}, {INT32_MIN, INT32_MIN}, {INT32_MIN, INT32_MAX}};
  lg_point origin = {0, 0};
  uint64_t expected = knight_moves(origin, pieces[0]) + 3 * knight_moves(pieces[0], pieces[1]), moves;
  for (size_t count = 5; count <= COUNT(pieces); count++) {
    pieces[count - 1].x = pieces[count - 1].y = 3000000 * (int32_t)count;
    CHECK_OK(quick_knight(pieces, count, &moves));
    CHECK_EQ(moves, expected);
  }
}

static void bad_input(void) {
  lg_point piece = {1, 2};
  const char *texts[] = {"1 2", "1 2147483648", NULL};
  uint64_t moves = 7;
  CHECK_EQ(quick_knight(&piece, 1, NULL), LG_NULL_POINTER);
  CHECK_EQ(quick_knight(NULL, 1, &moves), LG_NULL_POINTER);
  CHECK_EQ(moves, 0);
  CHECK_EQ(quick_knight(&piece, LG_MAX_TARGETS + 1, &moves), LG_TOO_LARGE);
  CHECK_OK(quick_knight(NULL, 0, &moves));
  CHECK_EQ(lg_quick_knight_text(texts, 1, NULL), LG_NULL_POINTER);
  CHECK_EQ(lg_quick_knight_text(NULL, 1, &moves), LG_NULL_POINTER);
  CHECK_EQ(lg_quick_knight_text(texts, 2, &moves), LG_BAD_POINT);
  CHECK_EQ(lg_quick_knight_text(texts + 2, 1, &moves), LG_NULL_POINTER);
  CHECK_EQ(lg_quick_knight_text(texts, SIZE_MAX, &moves), LG_TOO_LARGE);
  CHECK_OK(lg_quick_knight_text(NULL, 0, &moves));
  CHECK_EQ(moves, 0);
}

int main(void) {
  known_captures();
  repeats_and_the_start_are_free();
  corners();
  bad_input();
  return 0;
}
