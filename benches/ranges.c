/* A unit's move range on a small tactics map with thin walls and marks, beside a plain heap Dijkstra. */
#include "race.h"

enum { SIDE = 32, MARKS = 40, MOVES = 6, STARTS = 500 };

/* The marks by cell, laid out beforehand as ours are. */
static lg_mark marks_by_cell[(SIDE + 2 * PADDING) * (SIDE + 2 * PADDING)];

SPECIALISED size_t plain_range_of(plain *peer, mover piece, lg_point start, lg_step *squares) {
  const plain_board board = peer->board;
  const uint32_t max_cost = MOVES * PLAIN_PIECES[piece].costs[0];
  size_t count = 0;
  plain_begin(peer);
  plain_add_source(peer, start, 0);
  while (peer->open.count) {
    heap_item top = heap_pop(&peer->open);
    uint32_t cost = ~(uint32_t)top.key, flags = cost ? marks_by_cell[top.cell].flags : 0;
    if (cost != peer->labels[top.cell].cost) continue;
    if (!(flags & LG_MARK_PASS_ONLY)) squares[count++] = (lg_step){point_of(&board, top.cell), cost, 0, 0};
    uint32_t moves = flags & LG_MARK_END_ONLY ? 0 : board.moves[top.cell];
#pragma GCC unroll 8
    for (int i = 0; i < PLAIN_PIECES[piece].count; i++) {
      lg_point leap = PLAIN_PIECES[piece].leaps[i];
      uint32_t cell = top.cell + (uint32_t)(leap.y * board.stride + leap.x);
      if (!(moves >> i & 1) || marks_by_cell[cell].flags & LG_MARK_BLOCKED) continue;
      uint32_t total = cost + PLAIN_PIECES[piece].costs[i] * board.terrain[cell] + marks_by_cell[cell].toll;
      if (total <= max_cost && plain_improves(peer, cell, total, top.cell)) heap_push(&peer->open, total, total, cell);
    }
  }
  return count;
}

static size_t plain_range(track *course, lg_point start) {
  return course->world.rules.piece == WAZIR ? plain_range_of(&course->peer, WAZIR, start, course->steps)
                                            : plain_range_of(&course->peer, OCTILE, start, course->steps);
}

static size_t our_range(track *course, lg_point start) {
  uint64_t max_cost = MOVES * PLAIN_PIECES[course->world.rules.piece].costs[0];
  size_t count;
  CHECK_OK(lg_grid_range(course->grid, course->search, &start, max_cost, 0, course->steps, MOST_STEPS, &count));
  return count;
}

/* Enemies, allies, zones of control and fire. */
static void scatter_marks(track *course) {
  static const uint32_t kinds[] = {LG_MARK_BLOCKED, LG_MARK_PASS_ONLY, LG_MARK_END_ONLY, LG_MARK_END_ONLY, 0};
  memset(marks_by_cell, 0, sizeof marks_by_cell);
  for (int i = 0; i < MARKS;) {
    uint32_t flags = kinds[i % COUNT(kinds)];
    lg_mark mark = {random_open_square(&course->world.board, &course->seed), flags ? 0 : 2, flags};
    lg_mark *place = &marks_by_cell[cell_of(&course->peer.board, mark.at)];
    if (place->flags || place->toll) continue;
    CHECK_OK(lg_search_update_marks(course->search, &mark, 1));
    *place = mark, i++;
  }
}

static race race_ranges(track *course) {
  lg_point starts[STARTS];
  size_t our_sum = 0, their_sum = 0;
  race time;
  scatter_marks(course);
  for (int i = 0; i < STARTS; i++) starts[i] = random_open_square(&course->world.board, &course->seed);
  TIME_RACE(time.ours, time.theirs, 20, { for (int i = 0; i < STARTS; i++) our_sum += our_range(course, starts[i]); },
            { for (int i = 0; i < STARTS; i++) their_sum += plain_range(course, starts[i]); });
  CHECK_EQ(our_sum, their_sum);
  return per_query(time, STARTS);
}

#define RANGES race_ranges, "plain Dijkstra", AT_LEAST, 1

static const row ROWS[] = {
    {"wazir range of 6, 32×32 with edges and 40 marks", RANGES, {.piece = WAZIR, .mud = 100, .closed_edges = 80}},
    {"octile range of 6, 32×32 with edges and 40 marks", RANGES, {OCTILE_RULES, .mud = 100, .closed_edges = 80}},
};

int main(void) {
  uint64_t seed = 1;
  map board = generate_map(SIDE, 1, 0.1, &seed);
  run_rows(ROWS, COUNT(ROWS), &board, 1);
  free(board.costs);
  return 0;
}
