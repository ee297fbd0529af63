/* What the plain searches work out beforehand, outside the time: a padded board with each square's
 * legal moves as a byte. Every rule of a scene but wormholes and wrapping ends up in those bytes. */
#ifndef PLAIN_BOARD_H
#define PLAIN_BOARD_H
#include "scene.h"

enum { PADDING = 2 };

typedef struct plain_piece {
  int count;
  lg_point leaps[8];
  uint32_t costs[8];
} plain_piece;

#define KING_LEAPS {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
static const plain_piece PLAIN_PIECES[] = {
    [KING] = {8, KING_LEAPS, {1, 1, 1, 1, 1, 1, 1, 1}},
    [OCTILE] = {8, KING_LEAPS, {70, 70, 70, 70, 99, 99, 99, 99}},
    [DECIMAL] = {8, KING_LEAPS, {10, 10, 10, 10, 14, 14, 14, 14}},
    [WAZIR] = {4, KING_LEAPS, {1, 1, 1, 1}},
    [KNIGHT] = {8, {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}}, {1, 1, 1, 1, 1, 1, 1, 1}},
    [HEX] = {6, {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {-1, 1}}, {1, 1, 1, 1, 1, 1}},
};

typedef struct plain_board {
  recipe rules;
  int32_t width, height, stride;
  size_t cells;
  uint8_t *terrain; /* a large unit's is that of its places */
  uint8_t *moves;
  uint32_t *partners; /* the other end of a wormhole, or 0 */
  uint32_t least_terrain;
} plain_board;

static inline uint32_t cell_of(const plain_board *board, lg_point at) {
  return (uint32_t)((at.y + PADDING) * board->stride + at.x + PADDING);
}

static inline lg_point point_of(const plain_board *board, uint32_t cell) {
  uint32_t stride = (uint32_t)board->stride;
  return (lg_point){(int32_t)(cell % stride) - PADDING, (int32_t)(cell / stride) - PADDING};
}

static inline int32_t wrap_around(int32_t place, int32_t side) {
  return place < 0 ? place + side : place >= side ? place - side : place;
}

static inline uint32_t cell_after(const plain_board *board, lg_point from, int32_t dx, int32_t dy) {
  lg_point to = {from.x + dx, from.y + dy};
  if (board->rules.is_wrapped) to = (lg_point){wrap_around(to.x, board->width), wrap_around(to.y, board->height)};
  return cell_of(board, to);
}

static inline void fill_terrain(plain_board *board, const map *source) {
  uint8_t *squares = allocate(board->cells, 1);
  for (lg_point row = {0, 0}; row.y < board->height; row.y++)
    memcpy(&squares[cell_of(board, row)], &source->costs[index_of(source, row)], (size_t)board->width);
  board->least_terrain = UINT8_MAX;
  for (lg_point at = {0, 0}; at.y < board->height; at.y++)
    for (at.x = 0; at.x < board->width; at.x++) {
      uint8_t cost = 1;
      for (int part = 0; cost && part < (board->rules.is_2x2 ? 4 : 1); part++) {
        uint8_t covered = squares[cell_after(board, at, part % 2, part / 2)];
        if (!covered || covered > cost) cost = covered;
      }
      board->terrain[cell_of(board, at)] = cost;
      if (cost && cost < board->least_terrain) board->least_terrain = cost;
    }
  free(squares);
}

/* Bits of a square's obstacles. A closed side is kept on the square with the lesser coordinate. */
enum { CLOSED_RIGHT = 1, CLOSED_BELOW = 2, OCCUPIED = 4 };

static inline int is_side_open(const uint8_t *obstacles, uint32_t from, uint32_t to) {
  uint32_t lesser = from < to ? from : to;
  return !(obstacles[lesser] & (from + to - 2 * lesser == 1 ? CLOSED_RIGHT : CLOSED_BELOW));
}

static inline int is_legal(const plain_board *board, const uint8_t *obstacles, lg_point at, lg_point leap) {
  uint32_t from = cell_of(board, at), to = cell_after(board, at, leap.x, leap.y);
  if (!board->terrain[to] || obstacles[to] & OCCUPIED) return 0;
  if (board->rules.piece == KNIGHT || board->rules.piece == HEX) return 1;
  if (!leap.x || !leap.y) return is_side_open(obstacles, from, to);
  uint32_t beside[] = {cell_after(board, at, leap.x, 0), cell_after(board, at, 0, leap.y)};
  int ways = 0;
  for (int i = 0; i < 2; i++)
    ways += (board->rules.corners == LG_CORNERS_FREE || board->terrain[beside[i]]) &&
            is_side_open(obstacles, from, beside[i]) && is_side_open(obstacles, beside[i], to);
  return ways >= (board->rules.corners == LG_CORNERS_NO_CUT ? 2 : 1);
}

static inline void fill_moves(plain_board *board, const scene *world) {
  const plain_piece *piece = &PLAIN_PIECES[board->rules.piece];
  uint8_t *obstacles = allocate(board->cells, 1);
  for (size_t i = 0; i < board->rules.blockers; i++) obstacles[cell_of(board, world->blockers[i])] |= OCCUPIED;
  for (size_t i = 0; i < board->rules.closed_edges; i++) {
    lg_edge side = world->thin_walls[i];
    obstacles[cell_of(board, side.from)] |= side.from.y == side.to.y ? CLOSED_RIGHT : CLOSED_BELOW;
  }
  for (lg_point at = {0, 0}; at.y < board->height; at.y++)
    for (at.x = 0; at.x < board->width; at.x++)
      for (int i = 0; i < piece->count && board->terrain[cell_of(board, at)]; i++)
        board->moves[cell_of(board, at)] |= (uint8_t)(is_legal(board, obstacles, at, piece->leaps[i]) << i);
  free(obstacles);
}

static inline plain_board new_plain_board(const scene *world) {
  const recipe *rules = &world->rules;
  /* Mixes that no benchmark needs, and that the bytes would get wrong. */
  CHECK(!rules->closed_edges || !(rules->is_wrapped || rules->is_2x2 || rules->piece == HEX));
  CHECK(!rules->blockers || !(rules->is_2x2 || rules->wormholes));
  plain_board board = {.rules = *rules, .width = world->board.width, .height = world->board.height};
  board.stride = board.width + 2 * PADDING;
  board.cells = (size_t)board.stride * (size_t)(board.height + 2 * PADDING);
  board.terrain = allocate(board.cells, 1);
  board.moves = allocate(board.cells, 1);
  board.partners = allocate(board.cells, sizeof *board.partners);
  fill_terrain(&board, &world->board);
  fill_moves(&board, world);
  for (size_t i = 0; i < rules->wormholes; i++)
    board.partners[cell_of(&board, world->wormholes[i].at)] = cell_of(&board, world->wormholes[i ^ 1].at);
  return board;
}

static inline void free_plain_board(plain_board *board) {
  free(board->terrain);
  free(board->moves);
  free(board->partners);
}

#endif
