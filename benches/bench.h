/* Timing and reporting for the benchmarks. Include it first. */
#ifndef BENCH_H
#define BENCH_H
#define _POSIX_C_SOURCE 200809L
#include "../c_tests/ledger.h"
#include <math.h>
#include <time.h>

static inline double read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* The process's CPU time. Reading it takes a good part of a microsecond, so time batches. */
static inline double seconds(void) { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }

static inline double wall_seconds(void) { return read_clock(CLOCK_MONOTONIC); }

/* Sets best to the least time, in seconds, that the statements take in so many rounds. */
#define TIME_BEST(best, rounds, ...)                    \
  do {                                                  \
    (best) = INFINITY;                                  \
    for (int round_ = 0; round_ < (rounds); round_++) { \
      double began_ = seconds();                        \
      __VA_ARGS__;                                      \
      (best) = fmin(best, seconds() - began_);          \
    }                                                   \
  } while (0)

/* The same for two sides in turn, so that a slow spell of the machine hits both. Each side is one
 * braced block, whose commas must all be inside parentheses. */
#define TIME_RACE(ours, theirs, rounds, our_work, their_work) \
  do {                                                        \
    (ours) = (theirs) = INFINITY;                             \
    for (int turn_ = 0; turn_ < (rounds); turn_++) {          \
      double our_time_, their_time_;                          \
      TIME_BEST(our_time_, 2, our_work);                      \
      TIME_BEST(their_time_, 2, their_work);                  \
      (ours) = fmin(ours, our_time_);                         \
      (theirs) = fmin(theirs, their_time_);                   \
    }                                                         \
  } while (0)

/* Keeps the compiler from dropping the work behind a value. */
static inline void keep(uint64_t value) { __asm__ volatile("" : : "r"(value) : "memory"); }

typedef struct text {
  char letters[96];
} text;

static inline text joined(const char *first, const char *second) {
  text result;
  snprintf(result.letters, sizeof result.letters, "%.60s, %.33s", first, second);
  return result;
}

static inline text time_text(double time) {
  const char *units[] = {"s", "ms", "µs", "ns"};
  size_t unit = 0;
  for (; time < 0.9995 && unit + 1 < COUNT(units); unit++) time *= 1000;
  text result;
  snprintf(result.letters, sizeof result.letters, "%.3g %s", time, units[unit]);
  return result;
}

/* ROWS=text keeps to the rows whose work holds that text. Several texts are joined by '|'. */
static inline int is_wanted(const char *work) {
  const char *rows = getenv("ROWS");
  if (!rows || !*rows) return 1;
  for (size_t length; *rows; rows += length + (rows[length] == '|')) {
    text part;
    length = strcspn(rows, "|");
    snprintf(part.letters, sizeof part.letters, "%.*s", (int)length, rows);
    if (strstr(work, part.letters)) return 1;
  }
  return 0;
}

/* A target of NO_TARGET only shows the figure. */
#define NO_TARGET 0
typedef enum sense { AT_LEAST, AT_MOST } sense;

/* Ends a row of the Markdown table | work | leapgrid | beside | figure | target |. */
static inline void print_verdict(double figure, const char *unit, sense wanted, double target) {
  printf(" %.*f%s |", figure < 10 ? 2 : figure < 100 ? 1 : 0, figure, unit);
  int is_met = wanted == AT_LEAST ? figure >= target : figure <= target;
  if (target != NO_TARGET)
    printf(" %s %g%s", wanted == AT_LEAST ? "≥" : "≤", target, is_met ? "" : " **missed**");
  puts(" |");
  fflush(stdout);
}

/* With AT_LEAST the figure is how many times faster we are, and with AT_MOST how many times the
 * peer's time we take. */
static inline void report_race(const char *work, double ours, const char *peer, double theirs,
                               sense wanted, double target) {
  printf("| %s | %s | %s: %s |", work, time_text(ours).letters, peer, time_text(theirs).letters);
  if (wanted == AT_LEAST) print_verdict(theirs / ours, "× faster", wanted, target);
  else print_verdict(ours / theirs, "× its time", wanted, target);
}

/* Any other figure, such as " bytes a square". time may be 0 for none. */
static inline void report_figure(const char *work, double time, double figure, const char *unit,
                                 sense wanted, double target) {
  printf("| %s | %s | |", work, time ? time_text(time).letters : "");
  print_verdict(figure, unit, wanted, target);
}

static inline void report_time(const char *work, double time) {
  printf("| %s | %s | | | |\n", work, time_text(time).letters);
  fflush(stdout);
}

#endif
