// Criterion reports a leak as a pass unless the sanitizer aborts.
const char *__asan_default_options(void) { // NOLINT(bugprone-reserved-identifier)
    return "abort_on_error=1";
}
