/* Eight threads query each grid at once, with searches that another thread made and frees. */
#include "trust_recipes.h"
#include <pthread.h>

#define THREADS 8

typedef struct worker {
  pthread_t thread;
  const scene *stage;
  lg_search *search;
  answer got;
} worker;

static void *work(void *context) {
  worker *self = context;
  lg_grid *copy;
  CHECK_OK(lg_grid_clone(self->stage->grid, &copy));
  lg_grid_free(copy);
  self->got = ask(self->stage, prepare(self->search, self->stage));
  return NULL;
}

int main(void) {
  worker workers[THREADS];
  pthread_attr_t small_stack;
  /* As little as the fibres of a game's job system have. */
  CHECK_EQ(pthread_attr_init(&small_stack), 0);
  CHECK_EQ(pthread_attr_setstacksize(&small_stack, 128 << 10), 0);
  for (size_t i = 0; i < THREADS; i++) workers[i].search = new_search();

  for (const recipe *plan = RECIPES; plan < RECIPES + COUNT(RECIPES); plan++) {
    scene stage = build_scene(plan);
    for (size_t i = 0; i < THREADS; i++) {
      workers[i].stage = &stage;
      CHECK_EQ(pthread_create(&workers[i].thread, &small_stack, work, &workers[i]), 0);
    }
    answer right = ask_afresh(&stage);
    for (size_t i = 0; i < THREADS; i++) {
      CHECK_EQ(pthread_join(workers[i].thread, NULL), 0);
      CHECK_SCENE(&stage, i, same_answer(workers[i].got, right));
    }
    free_scene(&stage);
  }

  for (size_t i = 0; i < THREADS; i++) lg_search_free(workers[i].search);
  pthread_attr_destroy(&small_stack);
  /* It succeeds only if the threads kept count of the handles between them. */
  CHECK_OK(lg_set_allocator(NULL));
  printf("%d threads agree\n", THREADS);
  return 0;
}
