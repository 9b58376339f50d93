# shellcheck shell=bash
# The test suites, linters and formatters.

failures=()
running=()

# timed NAME COMMAND...
timed() {
  local name=$1 start=$SECONDS
  shift
  if "$@"; then
    say "$name passed in $((SECONDS - start)) s"
  else
    say "$name FAILED"
    return 1
  fi
}

# check NAME COMMAND...
# Carries on after a failure, so that one run shows all that is wrong.
check() { timed "$@" || failures+=("$1"); }

# check_alone NAME COMMAND...
# Like check, but in a shell of its own, in which the first step that fails ends it.
check_alone() {
  local start=$SECONDS
  ("${@:2}") &
  if wait $!; then
    say "$1 passed in $((SECONDS - start)) s"
  else
    say "$1 FAILED"
    failures+=("$1")
  fi
}

# check_beside NAME COMMAND...
# Like check, but in the background, since most checks use one core. Its output is held back.
check_beside() {
  local output
  output=$(mktemp)
  timed "$@" >"$output" 2>&1 &
  running+=("$! $1 $output")
}

report_failures() {
  local each pid name output
  for each in "${running[@]}"; do
    read -r pid name output <<<"$each"
    wait "$pid" || failures+=("$name")
    cat "$output"
    rm "$output"
  done
  ((${#failures[@]} == 0)) || die "failed: ${failures[*]}"
}

# files PATHSPEC...: prints the project's files that match, committed or not.
files() {
  local file
  git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
    if [[ -e $file ]]; then echo "$file"; fi
  done
}

clang_format() { files '*.cpp' '*.h' | xargs clang-format "$@"; }

# Goes by the build's own translation units. These join a folder's files, so that the headers are
# parsed once for each folder.
tidy_native() { run-clang-tidy -quiet -hide-progress -p build/native; }

# The compile commands name em++, so they lack the flags that it passes on to Clang.
tidy_wasm() {
  clang-tidy --quiet -p build/wasm wasm/*.cpp \
    --extra-arg=--target=wasm32-unknown-emscripten \
    --extra-arg=--sysroot="$EMSCRIPTEN/cache/sysroot" \
    --extra-arg=-isystem"$EMSCRIPTEN/cache/sysroot/include/compat"
}

# run_sanitized PRESET
run_sanitized() {
  export ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1
  build "$1" && ctest --preset "$1"
}

# All of the doctest suite, and the commands on every kind of log.
run_all_sanitized() {
  run_sanitized sanitize &&
    TLVIEW_SHARED='' TLVIEW_TEST_BINARY=$PWD/build/sanitize/tlview pytest -p no:cacheprovider \
      tests/cli/test_{archives,comm,contract,diff,extract,html_and_open,ops,runtime}.py
}

# On the time that the browser tests leave over.
lint_when_idle() {
  failures=() running=()
  renice -n 19 "$BASHPID" >/dev/null
  run_linters
}

# run_tests [--lint | --all]
run_tests() {
  check ctest ctest --preset release
  if [[ ${1:-} == --all ]]; then
    check_beside pytest pytest
    check sanitizers run_all_sanitized
    check site-tests npm test
  else
    check_beside pytest pytest -m 'not exhaustive'
    # The compiler's cache has most of this build from build/native.
    check sanitizers run_sanitized sanitize-parsers
    if [[ ${1:-} == --lint ]]; then check_beside linters lint_when_idle; fi
    TLVIEW_SHARED='' check site-tests npm test -- --grep-invert @exhaustive
  fi
  report_failures
}

run_linters() {
  local python_source
  python_source=$(files '*.py' ':!tests')
  check shellcheck shellcheck --external-sources dev .ci/run .ci/*.sh
  check actionlint actionlint
  check ruff ruff check --quiet
  check ruff-format ruff format --quiet --diff
  if [[ -n $python_source ]]; then check mypy xargs mypy <<<"$python_source"; fi
  check_beside site-lint npm run --silent lint
  check typecheck npm run --silent typecheck
  check clang-format clang_format --dry-run --Werror
  check clang-tidy tidy_native
  check clang-tidy-wasm tidy_wasm
  report_failures
}

run_formatters() {
  clang_format -i
  ruff check --quiet --select I --fix
  ruff format --quiet
  npm run --silent format
}
