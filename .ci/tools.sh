# shellcheck shell=bash
# The tools that each kind of work needs. Each function installs its tools and selects them.

# need NAME: puts one of .ci/environments on PATH.
need() {
  install_environments "$1"
  PATH=$(environment "$1")/bin:$PATH
}

need_build_tools() {
  need build
  export CCACHE_DIR=${cache:?}/ccache CCACHE_BASEDIR=${root:?} CCACHE_MAXSIZE=4G
  export CCACHE_SLOPPINESS=pch_defines,time_macros # so that precompiled headers are cached
  export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
}

need_compiler() {
  export CC=${CC:-cc} CXX=${CXX:-c++}
  have "$CXX" ||
    die "no C++ compiler found. Install g++ 12 or later (on Debian or Ubuntu," \
      "apt-get install g++), or name a compiler in CXX"
}

need_emscripten() {
  install_environments emscripten binaryen
  local prefix
  prefix=$(environment emscripten)
  # The environment's bin folder stays off PATH, where its linker would hide the system's.
  EMSCRIPTEN=$(echo "$prefix"/lib/emscripten-*)
  PATH=$EMSCRIPTEN:$PATH
  EM_BINARYEN_ROOT=$(environment binaryen)
  export EMSCRIPTEN EM_BINARYEN_ROOT EMSDK_PYTHON=$prefix/bin/python3
}

need_npm_packages() {
  local stamp=$root/node_modules/.installed-lock
  cmp -s "$root/package-lock.json" "$stamp" && return
  (cd "$root" && npm ci --no-audit --no-fund >&2)
  cp "$root/package-lock.json" "$stamp"
}

need_torch() {
  install_environments torch
  TLVIEW_TORCH_PYTHON=$(environment torch)/bin/python
  export TLVIEW_TORCH_PYTHON
}

find_chromium() {
  if [[ -n ${CHROMIUM:-} ]]; then
    command -v "$CHROMIUM"
  else
    command -v chromium || command -v chromium-browser || command -v google-chrome
  fi
}

need_chromium() {
  if [[ -z ${CHROMIUM:-} ]] && ! find_chromium >/dev/null && have apt-get; then
    say "installing Chromium with apt-get"
    as_root apt-get -qq update >&2
    as_root apt-get -qq install --no-install-recommends chromium >&2
  fi
  find_chromium >/dev/null ||
    die "cannot find ${CHROMIUM:-chromium}: put Chromium or Chrome on PATH, or name it in CHROMIUM"
  CHROMIUM=$(find_chromium)
  export CHROMIUM
}

need_firefox() {
  if [[ -z ${FIREFOX:-} ]] && ! have firefox && ! have firefox-esr && have apt-get; then
    say "installing Firefox with apt-get"
    as_root apt-get -qq update >&2
    as_root apt-get -qq install --no-install-recommends firefox-esr >&2
  fi
  FIREFOX=$(command -v "${FIREFOX:-firefox}" || command -v firefox-esr) ||
    die "cannot find Firefox: put it on PATH, or name it in FIREFOX"
  export FIREFOX
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}
