/* Two Rust static libraries in one program keep their own allocators and panic hooks. */
#include "../../c_tests/ledger.h"

int neighbour_recovers(void);

int main(void) {
  ledger book;
  ledger_open(&book);
  lg_grid *grid = new_grid("zebra", 8, 8);
  size_t requests = book.requests;
  CHECK(requests > 0);
  CHECK(neighbour_recovers());
  CHECK_EQ(book.requests, requests);
  lg_grid_free(grid);
  ledger_close(&book);
  return 0;
}
