/* Plays a script of edits and refuses its n-th allocation for every n, once and from then on. An
 * edit that fails must change nothing, and succeed when it is tried again. */
#include "ledger.h"
#include "trust_recipes.h"

#define SIDE 20
#define MOST_WORMHOLES 400

typedef enum action {
  NEW_SEARCH,
  NEW_GRID,
  CLONE,
  CLONE_AS,
  PAINT,
  SET_CORNERS,
  ADD,
  REMOVE,
  SET_COST,
  BLOCK,
  SET_EDGES,
  SET_MARKS,
  UPDATE_MARKS,
  RELOAD
} action;

/* The squares, ids or networks from first to first + count - 1. */
typedef struct edit {
  action action;
  uint32_t first, count;
} edit;

static const edit SCRIPT[] = {
    {NEW_SEARCH, 0, 0},  {NEW_GRID, 0, 0},   {SET_COST, 900, 1}, {ADD, 0, 1},     {ADD, 1, 2},
    {BLOCK, 0, 3},       {PAINT, 0, SIDE},   {ADD, 3, 40},       {SET_COST, 2, 1}, {CLONE, 0, 0},
    {ADD, 43, 5},        {SET_CORNERS, 0, 0}, {REMOVE, 2, 9},    {ADD, 48, 300},  {BLOCK, 5, 40},
    {SET_COST, 901, 1},  {PAINT, 4, 2},      {ADD, 348, 20},     {CLONE_AS, 0, 0}, {REMOVE, 20, 330},
    {ADD, 368, 20},      {BLOCK, 9, 0},      {REMOVE, 350, 38},  {CLONE, 0, 0},
    {SET_EDGES, 0, 2},   {SET_MARKS, 0, 3},  {UPDATE_MARKS, 2, 60}, {SET_EDGES, 1, 200}, {RELOAD, 0, 0},
    {CLONE_AS, 1, 0},    {SET_MARKS, 70, 9}, {PAINT, 9, 3},      {SET_EDGES, 300, 20}, {CLONE, 0, 0},
    {UPDATE_MARKS, 75, 30}, {SET_CORNERS, 1, 0}, {RELOAD, 0, 0},
};

typedef struct handles {
  lg_grid *grid;
  lg_search *search;
} handles;

static ledger book;

static lg_point square_numbered(uint64_t number) {
  return random_point(&number, rect_of_size(SIDE, SIDE));
}

static lg_status replace_by_clone(handles *held, const char *piece) {
  lg_grid *copy = held->grid;
  lg_status status =
      piece ? lg_grid_clone_as(held->grid, piece, &copy) : lg_grid_clone(held->grid, &copy);
  CHECK((status == LG_OK) == (copy != NULL));
  if (copy) lg_grid_free(held->grid), held->grid = copy;
  return status;
}

static lg_status replace_by_loading(handles *held) {
  static uint8_t bytes[1 << 16];
  size_t length;
  lg_grid *copy = NULL;
  lg_status status = lg_grid_save(held->grid, bytes, sizeof bytes, &length);
  if (status == LG_OK) status = lg_grid_load(bytes, length, &copy);
  CHECK((status == LG_OK) == (copy != NULL));
  if (copy) lg_grid_free(held->grid), held->grid = copy;
  return status;
}

static lg_status apply(handles *held, edit step) {
  lg_rect bounds = rect_of_size(SIDE, SIDE), rows = bounds;
  lg_wormhole wormholes[MOST_WORMHOLES] = {{{0, 0}, 0, 0, 0}};
  lg_point squares[MOST_WORMHOLES] = {{0, 0}};
  uint64_t ids[MOST_WORMHOLES] = {0};
  lg_edge edges[MOST_WORMHOLES] = {{{0, 0}, {0, 0}, 0, 0}};
  lg_mark marks[MOST_WORMHOLES] = {{{0, 0}, 0, 0}};
  uint8_t costs[SIDE * SIDE];
  for (uint32_t i = 0, id = step.first; i < step.count; i++, id++) {
    squares[i] = square_numbered(ids[i] = id);
    wormholes[i] = (lg_wormhole){square_numbered(id + 1000), id, id / 4, id % 3};
    edges[i] = (lg_edge){squares[i], {squares[i].x ^ 1, squares[i].y}, id % 5, id % 4};
    marks[i] = (lg_mark){squares[i], id % 3, id % 8};
  }
  for (size_t i = 0; i < COUNT(costs); i++) costs[i] = (uint8_t)((i + 1) * (step.first + 3) % 7);
  rows.min.y = (int32_t)step.first, rows.max.y = (int32_t)(step.first + step.count) - 1;

  switch (step.action) {
  case NEW_SEARCH: return lg_search_new(&held->search);
  case NEW_GRID: return lg_grid_new("ferz+0,2+1,4", &bounds, &held->grid);
  case CLONE: return replace_by_clone(held, NULL);
  case CLONE_AS: return replace_by_clone(held, step.first ? "2x1 octile+0,3*150" : "ferz+0,3");
  case PAINT: return lg_grid_set_terrain(held->grid, &rows, costs, step.count * SIDE);
  case SET_CORNERS: return lg_grid_set_corners(held->grid, step.first ? LG_CORNERS_FREE : LG_CORNERS_NO_CUT);
  case ADD: return lg_grid_add_wormholes(held->grid, wormholes, step.count);
  case REMOVE: return lg_grid_remove_wormholes(held->grid, ids, step.count);
  case SET_COST: return lg_grid_set_wormhole_cost(held->grid, step.first, 5);
  case SET_EDGES: return lg_grid_set_edges(held->grid, edges, step.count);
  case SET_MARKS: return lg_search_set_marks(held->search, marks, step.count);
  case UPDATE_MARKS: return lg_search_update_marks(held->search, marks, step.count);
  case RELOAD: return replace_by_loading(held);
  default: return lg_search_set_blockers(held->search, squares, step.count);
  }
}

/* All that can be read back. None of it may allocate. */
static uint64_t digest_contents(const lg_grid *grid) {
  lg_wormhole wormholes[MOST_WORMHOLES];
  uint8_t costs[SIDE * SIDE];
  lg_edge edges[4 * SIDE * SIDE];
  lg_rect bounds;
  uint64_t digest = 0;
  uint32_t corners;
  size_t count, requests = book.requests;
  CHECK_OK(lg_grid_get_bounds(grid, &bounds));
  CHECK_OK(lg_grid_get_terrain(grid, &bounds, costs, COUNT(costs)));
  for (size_t i = 0; i < COUNT(costs); i++) absorb(&digest, costs[i]);
  CHECK_OK(lg_grid_get_wormholes(grid, wormholes, COUNT(wormholes), &count));
  for (size_t i = 0; i < count; i++) absorb(&digest, wormholes[i].id);
  CHECK_OK(lg_grid_get_edges(grid, edges, COUNT(edges), &count));
  for (size_t i = 0; i < count; i++) absorb(&digest, (uint64_t)edges[i].toll << 32 | edges[i].flags);
  CHECK_OK(lg_grid_get_corners(grid, &corners));
  absorb(&digest, corners);
  for (size_t i = 0; i < COUNT(SCRIPT); i++) {
    uint32_t cost;
    CHECK_OK(lg_grid_get_wormhole_cost(grid, SCRIPT[i].first, &cost));
    absorb(&digest, cost);
  }
  CHECK_EQ(book.requests, requests);
  return digest;
}

/* The contents, and answers that depend on every index and on the blockers and marks. */
static uint64_t digest_handles(const handles *held) {
  if (!held->grid) return held->search != NULL;
  static const recipe PROBES[] = {{.job = RANGE, .max_cost = 9999}, {.job = NEAREST}, {.job = PATH},
                                  {.job = FIELD, .count = 1}};
  static lg_point goals[SIDE * SIDE] = {{SIDE / 2, SIDE / 2 + 1}};
  uint64_t digest = digest_contents(held->grid);
  for (size_t i = 0; i < COUNT(PROBES); i++) {
    scene stage = {&PROBES[i], .grid = held->grid, .end = {SIDE - 2, SIDE - 1},
                   .points = goals, .capacity = SIDE * SIDE};
    answer got = ask(&stage, held->search);
    CHECK(got.status >= LG_OK);
    absorb(&digest, got.digest);
  }
  return digest;
}

/* Fills in the digest before each edit and after the last, and returns the edits' allocations. */
static size_t rehearse(uint64_t *digests) {
  handles held = {NULL, NULL};
  size_t requests = 0;
  digests[0] = digest_handles(&held);
  for (size_t i = 0; i < COUNT(SCRIPT); i++) {
    book.requests = 0;
    CHECK_OK(apply(&held, SCRIPT[i]));
    requests += book.requests;
    digests[i + 1] = digest_handles(&held);
  }
  lg_grid_free(held.grid);
  lg_search_free(held.search);
  return requests;
}

static void play(const uint64_t *digests, size_t first, size_t last) {
  handles held = {NULL, NULL};
  size_t requests = 0;
  for (size_t i = 0; i < COUNT(SCRIPT); i++) {
    book.requests = requests, book.refuse_from = first, book.refuse_to = last;
    lg_status status = apply(&held, SCRIPT[i]);
    int was_refused = requests < last && first <= book.requests;
    requests = book.requests, book.refuse_to = 0;
    if (status != LG_OK) {
      CHECK(status == LG_OUT_OF_MEMORY && was_refused);
      CHECK_EQ(digest_handles(&held), digests[i]);
      CHECK_OK(apply(&held, SCRIPT[i]));
    }
    if (was_refused || i + 1 == COUNT(SCRIPT)) CHECK_EQ(digest_handles(&held), digests[i + 1]);
  }
  lg_search_free(held.search);
  lg_grid_free(held.grid);
  CHECK_EQ(book.bytes, 0);
}

int main(void) {
  uint64_t digests[COUNT(SCRIPT) + 1];
  ledger_open(&book);
  size_t requests = rehearse(digests), tried = 0;
  for (size_t n = 1; n <= requests; n += stride_through(requests / COUNT(SCRIPT)), tried++) {
    play(digests, n, n);
    play(digests, n, SIZE_MAX);
  }
  ledger_close(&book);
  printf("%lu allocations of edits refused in turn\n", (unsigned long)tried);
  return 0;
}
