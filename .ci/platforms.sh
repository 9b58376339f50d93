# shellcheck shell=bash
# The systems that users have, as far as each can be tried on Linux x86-64. A missing tool is an
# error. docs/reference/installing.md says what this covers.

# shellcheck disable=SC2034 # ./dev reads it
platforms=(windows arm libcxx old-glibc webkit git-url)

# These need nothing of POSIX, and are few enough for an emulator.
portable_tests=(tests/cli/test_{portable,ground_truth,contract,check,threads}.py)

# build_for NAME CMAKE_ARGUMENT...
build_for() {
  cmake --preset release -B "build/$1" "${settings[@]:?}" "${@:2}"
  cmake --build "build/$1"
}

# test_through FOLDER SUFFIX LAUNCHER...
# Runs the core's tests and the command line's, and compares its answers with this machine's.
test_through() {
  local folder=${root:?}/build/$1 suffix=$2
  shift 2
  "$@" "$folder/tlview_tests$suffix"
  printf '#!/usr/bin/env bash\nexec %s "$@"\n' "${*@Q} ${folder@Q}/tlview$suffix" >"$folder/run"
  chmod +x "$folder/run"
  TLVIEW_SHARED='' TLVIEW_TEST_BINARY=$folder/run pytest -q "${portable_tests[@]}" tests/platforms
}

try_windows() {
  local compiler=x86_64-w64-mingw32
  need windows
  need_program wine wine wine64
  build_for windows -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
    -DCMAKE_C_COMPILER=$compiler-gcc -DCMAKE_CXX_COMPILER=$compiler-g++ \
    -DCMAKE_RC_COMPILER=$compiler-windres -DCMAKE_EXE_LINKER_FLAGS=-static
  export WINEPREFIX=${cache:?}/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
  mkdir -p "$WINEPREFIX"
  # Otherwise each command would start Wine's services again.
  wineserver --persistent || true
  trap 'wineserver --kill' EXIT
  wineboot --init &>/dev/null
  TLVIEW_TEST_DRIVE=Z: test_through windows .exe wine
}

try_arm() {
  local compiler=aarch64-linux-gnu
  need_program $compiler-g++ g++-$compiler
  need_program qemu-aarch64 qemu-user
  build_for arm -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=$compiler-gcc -DCMAKE_CXX_COMPILER=$compiler-g++
  test_through arm '' qemu-aarch64 -L /usr/$compiler
}

# The compiler and the standard library that macOS has.
try_libcxx() {
  need_program clang++-19 clang-19 libc++-19-dev libc++abi-19-dev
  build_for libcxx -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCMAKE_CXX_FLAGS=-stdlib=libc++
  test_through libcxx '' env
}

# Builds the wheel from the sdist, outside the checkout, against the C library of RHEL 8.
try_old_glibc() {
  need_torch
  need_program unshare util-linux
  need old-glibc
  local tools=x86_64-conda-linux-gnu sysroot work=$cache/old-glibc.work
  sysroot=$(environment old-glibc)/$tools/sysroot
  rm -rf "$work" build/old-glibc
  pyproject-build --no-isolation --sdist --outdir "$work"
  tar -xf "$work"/tlview-*.tar.gz -C "$work" --strip-components 1
  CC=$tools-gcc CXX=$tools-g++ pyproject-build --no-isolation --wheel --outdir "$work/plain" "$work" \
    -Cbuild-dir="$root/build/old-glibc" -Ccmake.define.BUILD_TESTING=ON \
    "${settings[@]/#-D/-Ccmake.define.}"
  auditwheel repair --plat manylinux_2_28_x86_64 -w "$work/repaired" "$work"/plain/*.whl
  twine check --strict "$work"/repaired/*.whl "$work"/tlview-*.tar.gz
  (cd / && python "$root/tests/cli/try_wheel.py" "$work"/repaired/*.whl)

  mkdir "$work/root"
  cp -a "$sysroot"/lib64 build/old-glibc/tlview tests/fixtures/trace/2.6/graph_breaks "$work/root"
  unshare --map-root-user --root "$work/root" /tlview /graph_breaks | grep 'Graph break'
  need checks
  test_through old-glibc '' "$sysroot/lib64/ld-linux-x86-64.so.2" --library-path "$sysroot/lib64"
}

try_webkit() {
  need_program WebKitWebDriver webkit2gtk-driver
  need_program xvfb-run xvfb xauth
  xvfb-run --auto-servernum npx vitest run --config tests/webkit/vitest.config.ts
}

# Of the last commit. This builds the page too, as it does for a user.
try_git_url() {
  need_torch
  need package
  (cd / && python "$root/tests/cli/try_wheel.py" "git+file://$root")
}
