/* A crowd follows one flow field, which is worked out a little each frame while the world changes. */
#include "recipe.h"
#include <string.h>

enum { SIDE = 200, SQUARES = SIDE * SIDE, CROWD = 100, FRAME_BUDGET = 20000 };

typedef struct flow {
  lg_grid *snapshot; /* NULL unless a field is being worked out */
  lg_search *search; /* its own, as any other query would end the one under way */
  lg_goal goal;
  uint32_t next[SQUARES];
} flow;

/* An edit would make the search begin again, so it works on a copy of the world. */
static void order_move(flow *field, const lg_grid *world, lg_point goal) {
  lg_grid_free(field->snapshot);
  check(lg_grid_clone(world, &field->snapshot));
  field->goal = (lg_goal){goal, 0};
}

/* Only the last call writes, so the crowd keeps its old directions until then. Returns the work done. */
static uint64_t work_on(flow *field, uint64_t budget) {
  if (!field->snapshot || !budget) return 0; /* An effort of 0 would be no limit. */
  check(lg_search_set_effort(field->search, budget));
  if (check(lg_grid_flow(field->snapshot, field->search, &field->goal, 1, UINT32_MAX, LG_RESUME, NULL,
                         field->next, SQUARES)) == LG_OK)
    lg_grid_free(field->snapshot), field->snapshot = NULL;
  return lg_search_spent(field->search);
}

static void walk(const flow *field, uint32_t *square) {
  if (field->next[*square] != LG_FIELD_NO_WAY) *square = field->next[*square];
}

int main(void) {
  static char map[SQUARES];
  static flow field;
  uint32_t crowd[CROWD];
  int busy_frames = 0, arrived = 0;
  for (int i = 0; i < SQUARES; i++) map[i] = i % SIDE == SIDE / 2 && i / SIDE > 9 ? '#' : i % 7 ? '.' : '~';
  for (uint32_t i = 0; i < CROWD; i++) crowd[i] = (SIDE - 1 - i) * SIDE;
  lg_grid *world = new_map("octile", SIDE, SIDE, map);
  field.search = new_search();
  memset(field.next, 0xff, sizeof field.next);

  order_move(&field, world, (lg_point){SIDE - 1, SIDE - 1});
  for (int frame = 0; frame < 1000; frame++) {
    lg_rect puddle = {{frame % SIDE, 0}, {frame % SIDE, 0}};
    check(lg_grid_set_terrain(world, &puddle, &(uint8_t){3}, 1));
    busy_frames += work_on(&field, FRAME_BUDGET) > 0;
    for (int i = 0; i < CROWD; i++) walk(&field, &crowd[i]);
  }
  for (int i = 0; i < CROWD; i++) arrived += crowd[i] == SQUARES - 1;
  printf("the field took %s, and %d of %d units arrived\n", busy_frames > 1 ? "several frames" : "one frame", arrived, CROWD);
  lg_search_free(field.search);
  lg_grid_free(world);
  return 0;
}
