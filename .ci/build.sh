# shellcheck shell=bash
# The three builds: build/native, build/wasm, and the page as build/site and build/standalone.

# configure FOLDER COMMAND...
# Ninja reruns CMake when its files change, but CMake never notices that the tools have.
configure() {
  local folder=$1 tools settings=${TLVIEW_CMAKE_SETTINGS:-/dev/null}
  shift
  tools="$PWD ${cache:?} ${CXX:-} $(fingerprint .ci/build.sh .ci/environments/* "$settings")"
  [[ -e $folder/.tools && $(<"$folder/.tools") == "$tools" ]] && return
  "$@" --fresh -S . -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE="${build_type:-Release}" \
    -DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON ${TLVIEW_CMAKE_SETTINGS:+-C "$settings"}
  echo "$tools" >"$folder/.tools"
}

configure_native() {
  need_compiler
  configure build/native cmake
}

configure_wasm() {
  need_emscripten
  configure build/wasm emcmake cmake
}

build_native() {
  configure_native
  cmake --build build/native
}

build_wasm() {
  configure_wasm
  cmake --build build/wasm
}

build_site() {
  build_wasm
  need_npm_packages
  npm run build
}

build_fuzzers() {
  build_type=None CC=clang-22 CXX=clang++-22 configure build/fuzz cmake -DTLVIEW_FUZZ=ON
  cmake --build build/fuzz --target tlview_fuzz
}
