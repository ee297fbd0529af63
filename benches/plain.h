/* The searches that a careful programmer would write by hand: A*, and with no heuristic a flood. They
 * have a binary heap with ties to the deeper square, stamped labels, and a loop compiled for each piece. */
#ifndef PLAIN_H
#define PLAIN_H
#include "plain_board.h"

#define SPECIALISED static inline __attribute__((always_inline))
#define PLAIN_NO_WAY UINT32_MAX

typedef struct plain_label {
  uint32_t stamp, cost, parent;
} plain_label;

/* The key is the estimate in its high half, and the complement of the cost so far in its low half. */
typedef struct heap_item {
  uint64_t key;
  uint32_t cell;
} heap_item;

typedef struct heap {
  heap_item *items;
  size_t count;
} heap;

static inline void heap_push(heap *open, uint32_t estimate, uint32_t cost, uint32_t cell) {
  heap_item item = {(uint64_t)estimate << 32 | ~cost, cell};
  size_t hole = open->count++;
  for (; hole && item.key < open->items[(hole - 1) / 2].key; hole = (hole - 1) / 2)
    open->items[hole] = open->items[(hole - 1) / 2];
  open->items[hole] = item;
}

static inline heap_item heap_pop(heap *open) {
  heap_item *items = open->items, top = items[0], last = items[--open->count];
  size_t hole = 0;
  for (size_t child; (child = 2 * hole + 1) < open->count; hole = child) {
    child += items[child + 1].key < items[child].key; /* One past the end is `last` itself. */
    if (last.key <= items[child].key) break;
    items[hole] = items[child];
  }
  items[hole] = last;
  return top;
}

typedef struct plain {
  plain_board board;
  const scene *world;
  plain_label *labels;
  uint32_t stamp;
  heap open;
  uint8_t *is_goal;
  lg_point *path; /* the last path found, from its end back to the first step */
  size_t path_length;
} plain;

/* The scene must outlive it. */
static inline plain new_plain(const scene *world) {
  plain peer = {.board = new_plain_board(world), .world = world};
  peer.labels = allocate(peer.board.cells, sizeof *peer.labels);
  peer.open.items = allocate(10 * peer.board.cells, sizeof *peer.open.items);
  peer.is_goal = allocate(peer.board.cells, 1);
  peer.path = allocate(peer.board.cells, sizeof *peer.path);
  return peer;
}

static inline void free_plain(plain *peer) {
  free_plain_board(&peer->board);
  free(peer->labels);
  free(peer->open.items);
  free(peer->is_goal);
  free(peer->path);
}

/* The piece's distance on open ground, times the least terrain. For a knight it is a close bound. */
SPECIALISED uint32_t plain_heuristic(const plain_board *board, mover piece, int is_wrapped, lg_point from, lg_point to) {
  int32_t dx = abs(to.x - from.x), dy = abs(to.y - from.y);
  if (is_wrapped && 2 * dx > board->width) dx = board->width - dx;
  if (is_wrapped && 2 * dy > board->height) dy = board->height - dy;
  int32_t longer = dx > dy ? dx : dy, shorter = dx + dy - longer, moves;
  if (piece == HEX) {
    moves = (dx + dy + abs(to.x - from.x + to.y - from.y)) / 2;
  } else if (piece == KNIGHT) {
    moves = (longer + 1) / 2 > (dx + dy + 2) / 3 ? (longer + 1) / 2 : (dx + dy + 2) / 3;
    moves += (moves ^ dx ^ dy) & 1;
  } else if (piece == WAZIR) {
    moves = dx + dy;
  } else {
    const uint32_t *costs = PLAIN_PIECES[piece].costs;
    moves = (int32_t)costs[0] * (longer - shorter) + (int32_t)costs[4] * shorter;
  }
  return (uint32_t)moves * board->least_terrain;
}

/* What a search looks for: one end by A*, or by Dijkstra's algorithm the first goal or every square. */
typedef enum plain_aim { ONE_END, FIRST_GOAL, EVERY_SQUARE } plain_aim;

typedef struct plain_query {
  lg_point end;
  uint32_t by_wormhole; /* no way to the end with a jump in it costs less */
  int may_jump;
} plain_query;

static inline void plain_begin(plain *peer) {
  peer->stamp++;
  peer->open.count = 0;
}

static inline int plain_improves(plain *peer, uint32_t cell, uint32_t cost, uint32_t parent) {
  plain_label *label = &peer->labels[cell];
  if (label->stamp == peer->stamp && label->cost <= cost) return 0;
  *label = (plain_label){peer->stamp, cost, parent};
  return 1;
}

static inline void plain_add_source(plain *peer, lg_point at, uint32_t cost) {
  uint32_t cell = cell_of(&peer->board, at);
  if (peer->board.terrain[cell] && plain_improves(peer, cell, cost, 0)) heap_push(&peer->open, cost, cost, cell);
}

/* Returns the cell where it stopped, or 0. */
SPECIALISED uint32_t plain_loop(plain *peer, plain_query query, plain_aim aim, mover piece, int is_wrapped) {
  const plain_board board = peer->board;
  const uint32_t last = cell_of(&board, query.end);
  while (peer->open.count) {
    heap_item top = heap_pop(&peer->open);
    uint32_t cost = ~(uint32_t)top.key, moves = board.moves[top.cell];
    if (cost != peer->labels[top.cell].cost) continue;
    if (aim == ONE_END ? top.cell == last : aim == FIRST_GOAL && peer->is_goal[top.cell]) return top.cell;
    lg_point from = point_of(&board, top.cell);
#pragma GCC unroll 8
    for (int i = 0; i < PLAIN_PIECES[piece].count; i++) {
      if (!(moves >> i & 1)) continue;
      lg_point leap = PLAIN_PIECES[piece].leaps[i], to = {from.x + leap.x, from.y + leap.y};
      if (is_wrapped) to = (lg_point){wrap_around(to.x, board.width), wrap_around(to.y, board.height)};
      uint32_t cell = is_wrapped ? cell_of(&board, to) : top.cell + (uint32_t)(leap.y * board.stride + leap.x);
      uint32_t total = cost + PLAIN_PIECES[piece].costs[i] * board.terrain[cell];
      if (!plain_improves(peer, cell, total, top.cell)) continue;
      uint32_t left = aim == ONE_END ? plain_heuristic(&board, piece, is_wrapped, to, query.end) : 0;
      heap_push(&peer->open, total + (left < query.by_wormhole ? left : query.by_wormhole), total, cell);
    }
    uint32_t exit = query.may_jump ? board.partners[top.cell] : 0, total = cost + board.rules.jump_cost;
    if (exit && plain_improves(peer, exit, total, top.cell)) heap_push(&peer->open, total, total, exit);
  }
  return 0;
}

SPECIALISED uint32_t plain_run(plain *peer, plain_query query, plain_aim aim) {
  const recipe *rules = &peer->board.rules;
  query.may_jump = rules->wormholes > 0;
  CHECK(!rules->is_wrapped || rules->piece == OCTILE);
  if (rules->is_wrapped) return plain_loop(peer, query, aim, OCTILE, 1);
  switch (rules->piece) {
    case KING: return plain_loop(peer, query, aim, KING, 0);
    case OCTILE: return plain_loop(peer, query, aim, OCTILE, 0);
    case DECIMAL: return plain_loop(peer, query, aim, DECIMAL, 0);
    case WAZIR: return plain_loop(peer, query, aim, WAZIR, 0);
    case KNIGHT: return plain_loop(peer, query, aim, KNIGHT, 0);
    default: return plain_loop(peer, query, aim, HEX, 0);
  }
}

static inline uint32_t plain_write_path(plain *peer, uint32_t last) {
  peer->path_length = 0;
  if (!last) return PLAIN_NO_WAY;
  for (uint32_t cell = last; peer->labels[cell].parent; cell = peer->labels[cell].parent)
    peer->path[peer->path_length++] = point_of(&peer->board, cell);
  return peer->labels[last].cost;
}

/* Writes the cheapest path, and returns its cost or PLAIN_NO_WAY. */
static inline uint32_t plain_path(plain *peer, lg_point start, lg_point end) {
  const recipe *rules = &peer->board.rules;
  plain_query query = {.end = end, .by_wormhole = PLAIN_NO_WAY};
  for (size_t i = 0; i < rules->wormholes; i++) {
    lg_point exit = peer->world->wormholes[i].at;
    uint32_t left = rules->jump_cost + plain_heuristic(&peer->board, rules->piece, rules->is_wrapped, exit, end);
    if (left < query.by_wormhole) query.by_wormhole = left;
  }
  plain_begin(peer);
  plain_add_source(peer, start, 0);
  return plain_write_path(peer, plain_run(peer, query, ONE_END));
}

/* The same to the first goal that Dijkstra's algorithm meets. */
static inline uint32_t plain_path_to_any(plain *peer, lg_point start, const lg_point *goals, size_t count) {
  for (size_t i = 0; i < count; i++) peer->is_goal[cell_of(&peer->board, goals[i])] = 1;
  plain_begin(peer);
  plain_add_source(peer, start, 0);
  uint32_t cost = plain_write_path(peer, plain_run(peer, (plain_query){0}, FIRST_GOAL));
  for (size_t i = 0; i < count; i++) peer->is_goal[cell_of(&peer->board, goals[i])] = 0;
  return cost;
}

/* Labels every square with its cost from the sources that were added since plain_begin. */
static inline void plain_spread(plain *peer) { plain_run(peer, (plain_query){0}, EVERY_SQUARE); }

static inline void plain_flood(plain *peer, lg_point source) {
  plain_begin(peer);
  plain_add_source(peer, source, 0);
  plain_spread(peer);
}

/* What the last flood found for a square. */
static inline uint32_t plain_cost(const plain *peer, lg_point at) {
  const plain_label *label = &peer->labels[cell_of(&peer->board, at)];
  return label->stamp == peer->stamp ? label->cost : PLAIN_NO_WAY;
}

typedef struct pair {
  lg_point start, end;
  uint32_t cost;
} pair;

/* Random pairs of squares with a way between them, and its cost. */
static inline void draw_connected_pairs(plain *peer, pair *pairs, size_t count, uint64_t *seed) {
  for (pair *drawn = pairs; drawn < pairs + count; drawn += drawn->cost != PLAIN_NO_WAY) {
    drawn->start = random_open_square(&peer->world->board, seed);
    drawn->end = random_open_square(&peer->world->board, seed);
    int has_room = peer->board.terrain[cell_of(&peer->board, drawn->end)];
    drawn->cost = has_room ? plain_path(peer, drawn->start, drawn->end) : PLAIN_NO_WAY;
  }
}

#endif
