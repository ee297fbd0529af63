/* Saved grids, for the tests that make or compare them. */
#ifndef SAVED_H
#define SAVED_H
#include "check.h"

/* The bytes are the caller's to free. */
typedef struct saved {
  uint8_t *bytes;
  size_t length;
} saved;

static inline saved save(const lg_grid *grid) {
  saved file;
  CHECK_EQ(lg_grid_save(grid, NULL, 0, &file.length), LG_BUFFER_TOO_SMALL);
  file.bytes = allocate(file.length, 1);
  CHECK_OK(lg_grid_save(grid, file.bytes, file.length, &file.length));
  return file;
}

static inline lg_grid *saved_and_loaded(const lg_grid *grid) {
  saved file = save(grid);
  lg_grid *copy;
  CHECK_OK(lg_grid_load(file.bytes, file.length, &copy));
  free(file.bytes);
  return copy;
}

static inline int hold_the_same(const lg_grid *one, const lg_grid *other) {
  saved first = save(one), second = save(other);
  int is_same = first.length == second.length && !memcmp(first.bytes, second.bytes, first.length);
  free(first.bytes), free(second.bytes);
  return is_same;
}

#endif
