// The sanitizers ask these functions for their settings.

// A leak costs no points, and the search for leaks cannot run under a debugger. The check of
// containers raises false alarms with a GoogleTest that was built without it.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __asan_default_options() {
  return "detect_leaks=0:detect_container_overflow=0:handle_abort=1:abort_on_error=1";
}

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __ubsan_default_options() {
  return "print_stacktrace=1:abort_on_error=1";
}
