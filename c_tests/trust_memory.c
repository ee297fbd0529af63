/* Refuses the n-th allocation of every kind of query for every n, once and from then on. */
#include "ledger.h"
#include "trust_recipes.h"

static ledger book;

/* Returns whether the query asked for more after the first refusal. */
static int survives_refusal(const scene *stage, answer right, size_t first, size_t last,
                            int has_search) {
  size_t bytes = book.bytes;
  lg_search *search = has_search ? prepare(new_search(), stage) : NULL;
  book.requests = 0, book.refuse_from = first, book.refuse_to = last;
  answer got = ask(stage, search);
  size_t requests = book.requests;
  book.refuse_to = 0;

  CHECK_SCENE(stage, first, requests >= first);
  if (got.status == LG_OUT_OF_MEMORY) CHECK_SCENE(stage, first, got.count == 0);
  else CHECK_SCENE(stage, first, same_answer(got, right));
  if (search) {
    CHECK_SCENE(stage, first, (got.status == LG_OK) == !*lg_search_message(search));
    CHECK_SCENE(stage, first, same_answer(ask(stage, search), right));
  }
  lg_search_free(search);
  CHECK_SCENE(stage, first, book.bytes == bytes);
  return requests > first;
}

static size_t refuse_each_in_turn(const scene *stage, int has_search) {
  lg_search *search = has_search ? prepare(new_search(), stage) : NULL;
  book.requests = 0;
  answer right = ask(stage, search);
  size_t requests = book.requests, tried = 0;
  lg_search_free(search);
  for (size_t n = 1; n <= requests; n += stride_through(requests), tried++)
    /* If the first refusal ends the query, it cannot tell once from always. */
    if (survives_refusal(stage, right, n, n, has_search))
      survives_refusal(stage, right, n, SIZE_MAX, has_search);
  return tried;
}

int main(void) {
  size_t refusals = 0;
  ledger_open(&book);
  for (size_t i = 0; i < COUNT(RECIPES); i++) {
    const recipe *plan = &RECIPES[i];
    scene stage = build_scene(plan);
    refusals += refuse_each_in_turn(&stage, takes_search(plan));
    /* A temporary search differs only in who frees it, so one scene of each job will do. */
    if (takes_search(plan) && plan[1].job != plan->job) refusals += refuse_each_in_turn(&stage, 0);
    free_scene(&stage);
  }
  ledger_close(&book);
  printf("%lu allocations refused in turn\n", (unsigned long)refusals);
  return 0;
}
