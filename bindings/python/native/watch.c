/* Lets Ctrl-C, other signal handlers and the user's callback stop a query. */
#include "native.h"

#ifdef _WIN32
#include <windows.h>
static uint64_t now_ms(void) { return GetTickCount64(); }
#else
#include <time.h>
static uint64_t now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}
#endif

/* Signal handlers need the GIL, which can take 5 ms to get from a busy thread. */
#define SIGNALS_EVERY_MS 20

/* Other threads never ask for the GIL on their own account. They have no handlers to run, and as
 * Python exits it would end a daemon thread then and there, in the middle of the library. */
static unsigned long main_thread;

int note_main_thread(void *unused) {
  (void)unused;
  main_thread = PyThread_get_thread_ident();
  return 0;
}

static bool are_signals_due(watch *self) {
  if (!self->hears_signals) return false;
  uint64_t now = now_ms();
  bool is_first_report = !self->signals_due_ms;
  if (now < self->signals_due_ms) return false;
  self->signals_due_ms = now + SIGNALS_EVERY_MS;
  return !is_first_report;
}

/* 1 to cancel, 0 to go on, or -1 with an exception set. */
static int ask_python(PyObject *progress, unsigned long long spent, unsigned long long allowed) {
  if (PyErr_CheckSignals() < 0) return -1;
  if (!progress) return 0;
  PyObject *result = PyObject_CallFunction(progress, "KK", spent, allowed);
  int cancels = result ? PyObject_IsTrue(result) : -1;
  Py_XDECREF(result);
  return cancels;
}

static int32_t report(void *context, uint64_t spent, uint64_t allowed) {
  watch *self = context;
  if (self->has_raised) return 1;
  if (!self->progress && !are_signals_due(self)) return 0;
  PyEval_RestoreThread(self->thread);
  int answer = ask_python(self->progress, spent, allowed);
  self->thread = PyEval_SaveThread();
  self->has_raised = answer < 0;
  return answer;
}

void begin_watch(watch *self, lg_search *search) {
  if (search) {
    self->hears_signals = PyThread_get_thread_ident() == main_thread;
    lg_search_set_progress(search, report, self);
  }
  self->thread = PyEval_SaveThread();
}

void end_watch(watch *self) { PyEval_RestoreThread(self->thread); }
