/* An allocator hook that counts what the library takes, and can refuse. For one thread. */
#ifndef LEDGER_H
#define LEDGER_H
#include "check.h"

typedef struct ledger {
  size_t requests, bytes, peak_bytes;
  /* Requests numbered refuse_from to refuse_to, counting from 1, are refused. */
  size_t refuse_from, refuse_to;
} ledger;

/* Stands just before each block. */
typedef struct ledger_tag {
  void *from_malloc;
  size_t size;
} ledger_tag;

static inline void *ledger_allocate(void *context, size_t size, size_t alignment) {
  ledger *book = context;
  book->requests++;
  if (book->refuse_from <= book->requests && book->requests <= book->refuse_to) return NULL;
  ledger_tag tag = {malloc(sizeof tag + alignment + size), size};
  if (!tag.from_malloc) return NULL;
  char *block = (char *)tag.from_malloc + sizeof tag;
  block += (alignment - (uintptr_t)block % alignment) % alignment;
  memcpy(block - sizeof tag, &tag, sizeof tag);
  book->bytes += size;
  if (book->bytes > book->peak_bytes) book->peak_bytes = book->bytes;
  return block;
}

static inline void ledger_release(void *context, void *block, size_t size, size_t alignment) {
  ledger_tag tag;
  memcpy(&tag, (char *)block - sizeof tag, sizeof tag);
  CHECK(tag.size == size && (uintptr_t)block % alignment == 0);
  ((ledger *)context)->bytes -= size;
  free(tag.from_malloc);
}

/* Clears the book and installs it. No handle may be alive. */
static inline void ledger_open(ledger *book) {
  lg_allocator hook = {ledger_allocate, ledger_release, book};
  memset(book, 0, sizeof *book);
  CHECK_OK(lg_set_allocator(&hook));
}

/* Checks that everything came back, and restores malloc. */
static inline void ledger_close(const ledger *book) {
  CHECK_EQ(book->bytes, 0);
  CHECK_OK(lg_set_allocator(NULL));
}

#endif
