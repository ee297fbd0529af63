/* Pieces' text, wrapped boards and edges: what they do, how they read back, and what is refused. */
#include "saved.h"
#include "ways.h"

static const lg_rect SIX_BY_SIX = {{0, 0}, {5, 5}};

static void check_refused(const char *piece, const lg_rect *bounds, uint32_t wrap, lg_status status) {
  lg_grid *grid = (lg_grid *)&grid;
  CHECK_EQ(lg_grid_new_wrapped(piece, bounds, wrap, &grid), status);
  CHECK(!grid);
}

static void check_refused_pieces(void) {
  static const struct {
    const char *text, *word_of_reason;
    lg_status status;
  } faults[] = {{"king*0", "cost", LG_BAD_PIECE},       {"king*65536", "cost", LG_TOO_LARGE},
                {"only king", "only", LG_BAD_PIECE},    {"1,-2", "only", LG_BAD_PIECE},
                {"17x1 king", "16", LG_TOO_LARGE},      {"0x1 king", "size", LG_BAD_PIECE},
                {"2x2 hex", "hex", LG_BAD_PIECE},       {"octile*2", "octile", LG_BAD_PIECE},
                {"lame rook", "modifier", LG_BAD_PIECE}, {"dragon", "name", LG_BAD_PIECE}};
  const char *reason;
  for (size_t i = 0; i < COUNT(faults); i++) {
    check_refused(faults[i].text, &SIX_BY_SIX, 0, faults[i].status);
    CHECK_EQ(lg_piece_check(faults[i].text, &reason), faults[i].status);
    if (!strstr(reason, faults[i].word_of_reason)) fprintf(stderr, "%s: %s\n", faults[i].text, reason);
    CHECK(strstr(reason, faults[i].word_of_reason));
  }
  CHECK_OK(lg_piece_check("2x2 octile", &reason));
  CHECK(!*reason);
  CHECK_EQ(lg_piece_check(NULL, &reason), LG_NULL_POINTER);
  check_refused("\xff\xfe", &SIX_BY_SIX, 0, LG_BAD_PIECE);
  check_refused("octile", NULL, 0, LG_NEEDS_BOUNDS);
  check_refused(NULL, &SIX_BY_SIX, 0, LG_NULL_POINTER);
}

static void check_reading_a_piece(const char *piece) {
  lg_grid *grid = new_grid(piece, 6, 6);
  char text[200];
  size_t length, needed;
  CHECK_EQ(lg_grid_get_piece(grid, NULL, 0, &needed), LG_BUFFER_TOO_SMALL);
  memset(text, '?', sizeof text);
  CHECK_EQ(lg_grid_get_piece(grid, text, needed - 1, &length), LG_BUFFER_TOO_SMALL);
  CHECK(length == needed && text[needed - 1] == '?');
  CHECK_OK(lg_grid_get_piece(grid, text, needed, &length));
  CHECK_EQ(strlen(text) + 1, length);
  lg_grid *again = new_grid(text, 6, 6);
  CHECK(hold_the_same(grid, again));
  CHECK_EQ(lg_grid_get_piece(grid, text, sizeof text, NULL), LG_NULL_POINTER);
  CHECK_EQ(lg_grid_get_piece(grid, NULL, 1, &length), LG_NULL_POINTER);
  CHECK_EQ(lg_grid_get_piece(NULL, text, sizeof text, &length), LG_NULL_POINTER);
  CHECK_EQ(length, 0);
  lg_grid_free(grid), lg_grid_free(again);
}

static void check_wrapping(void) {
  lg_grid *grid = new_wrapped_grid("wazir", 10, 3, LG_WRAP_X), *copy;
  uint32_t setting;
  CHECK_EQ(cost_of_way(grid, NULL, AT(0, 0), AT(9, 2)), 3);
  CHECK_EQ(lg_grid_reachable(grid, NULL, &AT(0, 0), &AT(10, 0)), LG_OUT_OF_BOUNDS);
  CHECK_OK(lg_grid_set_edges(grid, &(lg_edge){{0, 1}, {9, 1}, 0, LG_EDGE_CLOSED}, 1));
  CHECK_OK(lg_grid_clone_as(grid, "wazir*2", &copy));
  CHECK_EQ(cost_of_way(copy, NULL, AT(0, 1), AT(9, 1)), 6);
  CHECK_EQ(cost_of_way(copy, NULL, AT(9, 1), AT(0, 1)), 2);
  CHECK_OK(lg_grid_get_wrap(copy, &setting));
  CHECK_EQ(setting, LG_WRAP_X);
  lg_grid_free(copy);
  CHECK_EQ(lg_grid_clone_as(grid, "11x1 wazir", &copy), LG_BAD_ARGUMENT);
  CHECK_EQ(lg_grid_clone_as(grid, "hex", &copy), LG_BAD_PIECE);
  CHECK_EQ(lg_grid_get_wrap(grid, NULL), LG_NULL_POINTER);
  CHECK_EQ(lg_grid_get_wrap(NULL, &setting), LG_NULL_POINTER);
  lg_grid_free(grid);
}

static void check_refused_wrapping(void) {
  const lg_rect two_wide = rect_of_size(2, 6), five_wide = rect_of_size(5, 6), five_high = rect_of_size(6, 5);
  check_refused("king", &SIX_BY_SIX, 4, LG_BAD_ARGUMENT);
  check_refused("king", NULL, LG_WRAP_X, LG_NEEDS_BOUNDS);
  check_refused("king", &two_wide, LG_WRAP_X, LG_BAD_ARGUMENT);
  check_refused("1x7 king", &SIX_BY_SIX, LG_WRAP_Y, LG_BAD_ARGUMENT);
  check_refused("hex-odd-r", &five_high, LG_WRAP_Y, LG_BAD_ARGUMENT);
  check_refused("hex-even-q", &five_wide, LG_WRAP_X, LG_BAD_ARGUMENT);
  CHECK_EQ(lg_grid_new_wrapped("king", &SIX_BY_SIX, 0, NULL), LG_NULL_POINTER);
  lg_grid_free(new_wrapped_grid("king", 2, 3, LG_WRAP_Y));
  lg_grid_free(new_wrapped_grid("1x6 king", 6, 6, LG_WRAP_Y));
  lg_grid_free(new_wrapped_grid("hex-odd-r", 5, 6, LG_WRAP_X | LG_WRAP_Y));
  lg_grid_free(new_wrapped_grid("hex", 5, 5, LG_WRAP_X | LG_WRAP_Y));
}

static void check_corners(void) {
  lg_grid *grid = new_grid("king", 0, 0);
  uint32_t rule;
  CHECK_OK(lg_grid_get_corners(grid, &rule));
  CHECK_EQ(rule, LG_CORNERS_FREE);
  CHECK_OK(lg_grid_set_corners(grid, LG_CORNERS_NO_CUT));
  CHECK_OK(lg_grid_get_corners(grid, &rule));
  CHECK_EQ(rule, LG_CORNERS_NO_CUT);
  CHECK_EQ(lg_grid_get_corners(grid, NULL), LG_NULL_POINTER);
  CHECK_EQ(lg_grid_get_corners(NULL, &rule), LG_NULL_POINTER);
  lg_grid_free(grid);
}

static void check_edges(void) {
  const lg_edge set[] = {{{1, 1}, {0, 1}, 9, LG_EDGE_BOTH_WAYS},
                         {{1, 0}, {0, 0}, UINT32_MAX, LG_EDGE_CLOSED | LG_EDGE_BOTH_WAYS},
                         {{1, 1}, {1, 0}, LG_MAX_TOLL, 0},
                         {{0, 1}, {1, 1}, 0, 0}};
  const lg_edge listed[] = {{{0, 0}, {1, 0}, 0, LG_EDGE_CLOSED},
                            {{1, 0}, {0, 0}, 0, LG_EDGE_CLOSED},
                            {{1, 1}, {1, 0}, LG_MAX_TOLL, 0},
                            {{1, 1}, {0, 1}, 9, 0}};
  lg_grid *grid = new_grid("wazir", 2, 2);
  lg_edge read[COUNT(listed)];
  size_t count;
  CHECK_OK(lg_grid_get_edges(grid, NULL, 0, &count));
  CHECK_EQ(count, 0);
  CHECK_OK(lg_grid_set_edges(grid, set, COUNT(set)));
  CHECK_EQ(cost_of_way(grid, NULL, AT(0, 0), AT(1, 0)), 3 + LG_MAX_TOLL);
  CHECK_EQ(cost_of_way(grid, NULL, AT(1, 0), AT(0, 0)), 3 + 9);
  CHECK_EQ(lg_grid_get_edges(grid, read, COUNT(read) - 1, &count), LG_BUFFER_TOO_SMALL);
  CHECK_EQ(count, COUNT(listed));
  CHECK_OK(lg_grid_get_edges(grid, read, COUNT(read), &count));
  CHECK(count == COUNT(listed) && !memcmp(read, listed, sizeof read));
  CHECK_EQ(lg_grid_get_edges(grid, read, COUNT(read), NULL), LG_NULL_POINTER);
  CHECK_EQ(lg_grid_get_edges(grid, NULL, 1, &count), LG_NULL_POINTER);
  CHECK_EQ(lg_grid_get_edges(NULL, read, COUNT(read), &count), LG_NULL_POINTER);
  CHECK_EQ(count, 0);
  lg_grid_free(grid);
}

/* The good edge before the bad one must not take effect. */
static void check_refused_edge(const char *piece, lg_edge bad, lg_status status) {
  lg_grid *grid = new_grid(piece, 6, 6), *untouched = new_grid(piece, 6, 6);
  lg_edge edges[] = {{{0, 0}, {1, 0}, 1, 0}, bad};
  CHECK_EQ(lg_grid_set_edges(grid, edges, COUNT(edges)), status);
  CHECK_EQ(hold_the_same(grid, untouched), status != LG_OK);
  lg_grid_free(grid), lg_grid_free(untouched);
}

static void check_refused_edges(void) {
  check_refused_edge("king", (lg_edge){{1, 1}, {2, 2}, 1, 0}, LG_BAD_ARGUMENT);
  check_refused_edge("king", (lg_edge){{1, 1}, {1, 1}, 1, 0}, LG_BAD_ARGUMENT);
  check_refused_edge("king", (lg_edge){{0, 1}, {5, 1}, 1, 0}, LG_BAD_ARGUMENT);
  check_refused_edge("king", (lg_edge){{1, 1}, {1, 2}, 1, 4}, LG_BAD_ARGUMENT);
  check_refused_edge("king", (lg_edge){{1, 1}, {1, 2}, LG_MAX_TOLL + 1, 0}, LG_TOO_LARGE);
  check_refused_edge("king", (lg_edge){{5, 1}, {6, 1}, 1, 0}, LG_OUT_OF_BOUNDS);
  check_refused_edge("king", (lg_edge){{INT32_MIN, 0}, {INT32_MAX, 0}, 1, 0}, LG_OUT_OF_BOUNDS);
  check_refused_edge("hex-odd-r", (lg_edge){{1, 1}, {2, 2}, 1, 0}, LG_OK);
  check_refused_edge("hex-odd-r", (lg_edge){{1, 1}, {0, 2}, 1, 0}, LG_BAD_ARGUMENT);
  check_refused_edge("hex", (lg_edge){{1, 1}, {0, 2}, 1, 0}, LG_OK);
  check_refused_edge("hex", (lg_edge){{1, 1}, {2, 2}, 1, 0}, LG_BAD_ARGUMENT);

  lg_grid *plane = new_grid("king", 0, 0), *grid = new_grid("king", 6, 6);
  lg_edge edge = {{0, 0}, {1, 0}, 1, 0};
  CHECK_EQ(lg_grid_set_edges(plane, &edge, 1), LG_NEEDS_BOUNDS);
  CHECK_EQ(lg_grid_set_edges(NULL, &edge, 1), LG_NULL_POINTER);
  CHECK_EQ(lg_grid_set_edges(grid, NULL, 1), LG_NULL_POINTER);
  CHECK_OK(lg_grid_set_edges(grid, NULL, 0));
  lg_grid_free(plane), lg_grid_free(grid);
}

int main(void) {
  const char *pieces[] = {"king", "octile", "hex-even-q", "3x2 only lame -1,2*7+nightrider+flamingo"};
  for (size_t i = 0; i < COUNT(pieces); i++) check_reading_a_piece(pieces[i]);
  check_refused_pieces();
  check_wrapping();
  check_refused_wrapping();
  check_corners();
  check_edges();
  check_refused_edges();
  CHECK(strcmp(lg_status_string(LG_UNSUPPORTED), lg_status_string(-99)));
  CHECK(strcmp(lg_status_string(LG_BAD_DATA), lg_status_string(-99)));
  puts("pieces, seams and edges hold");
  return 0;
}
