/* 1,000 cycles of dlopen, use and dlclose, as an editor that reloads plug-ins makes, do not grow
 * the process. The program calls nothing by name, so that the linker leaves the library out. */
#define _GNU_SOURCE
#include "check.h"

#if defined __GLIBC__ && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 234
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>

#define CYCLES 1000
#define LIBRARY "libleapgrid.so.1"
#define LOADED(name) ((__typeof__(name) *)find(library, #name))

static void (*find(void *library, const char *name))(void) {
  void (*function)(void);
  void *address = dlsym(library, name);
  CHECK(address);
  memcpy(&function, &address, sizeof function);
  return function;
}

static void *use(void *library) {
  lg_point pieces[] = {{0, 7}, {7, 7}, {7, 0}}, path[100];
  lg_wormhole wormholes[] = {{{0, 6}, 1, 0, 0}, {{7, 1}, 2, 0, 0}};
  lg_journey journey;
  lg_search *search;
  lg_grid *grid;
  uint64_t moves;
  CHECK_OK(LOADED(quick_knight)(pieces, COUNT(pieces), &moves));
  CHECK_OK(LOADED(piece_tour)(NULL, 10, 10, NULL, path, COUNT(path)));
  CHECK_OK(LOADED(lg_search_new)(&search));
  CHECK_OK(LOADED(lg_grid_new)("king", NULL, &grid));
  CHECK_OK(LOADED(lg_grid_add_wormholes)(grid, wormholes, COUNT(wormholes)));
  CHECK_OK(LOADED(lg_grid_shortest_journey)(grid, search, &pieces[0], &pieces[2], &journey));
  CHECK(moves == 15 && journey.distance == 2);
  LOADED(lg_grid_free)(grid);
  LOADED(lg_search_free)(search);
  return NULL;
}

static void cycle(int times) {
  while (times--) {
    void *library = dlopen(LIBRARY, RTLD_NOW);
    pthread_t thread;
    CHECK(library);
    use(library);
    CHECK_EQ(pthread_create(&thread, NULL, use, library), 0);
    CHECK_EQ(pthread_join(thread, NULL), 0);
    CHECK_EQ(dlclose(library), 0);
    CHECK(!dlopen(LIBRARY, RTLD_NOW | RTLD_NOLOAD));
  }
}

static size_t mapped_bytes(void) {
  FILE *maps = fopen("/proc/self/maps", "r");
  unsigned long long low, high, bytes = 0;
  CHECK(maps);
  while (fscanf(maps, "%llx-%llx%*[^\n]", &low, &high) == 2) bytes += high - low;
  fclose(maps);
  return (size_t)bytes;
}

int main(void) {
  if (dlopen(LIBRARY, RTLD_NOW | RTLD_NOLOAD)) return puts("skipped: link with --as-needed") < 0;
  /* The C library fills some caches of its own at first. */
  cycle(20);
  size_t mapped = mapped_bytes(), allocated = mallinfo2().uordblks;
  cycle(CYCLES);
  /* Blocks in malloc's own caches count as in use. The least leak would be 16 bytes a cycle. */
  CHECK(mallinfo2().uordblks < allocated + 8 * CYCLES);
  CHECK_EQ(mapped_bytes(), mapped);
  printf("%d cycles of loading leave nothing behind\n", CYCLES);
  return 0;
}
#else
int main(void) { return puts("skipped: needs glibc 2.34") < 0; }
#endif
