/* A panic comes back as a status when the system's realloc refuses, as its text grows. Link the
 * static library that has the forced-panic feature, with -Wl,--wrap=malloc,--wrap=realloc. */
#include "../check.h"

void lg_force_panic(uint32_t pass);
void *__real_malloc(size_t size);

static size_t mallocs_left, refused_reallocs;

void *__wrap_malloc(size_t size) {
  if (!mallocs_left) return NULL;
  mallocs_left--;
  return __real_malloc(size);
}

void *__wrap_realloc(void *block, size_t size) {
  (void)block, (void)size;
  refused_reallocs++;
  return NULL;
}

int main(void) {
  /* Memory runs out at each point of the panic in turn, so some text begins outside the reserve. */
  for (size_t allowed = 0; allowed < 8; allowed++) {
    lg_point point;
    mallocs_left = allowed;
    lg_force_panic(1);
    CHECK_EQ(lg_point_parse("1 2", &point), LG_INTERNAL_ERROR);
  }
  CHECK(refused_reallocs > 0);
  return 0;
}
