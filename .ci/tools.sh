# shellcheck shell=bash
# The tools that each kind of work needs. Each function installs its tools and selects them.

need_build_tools() {
  install_environments build
  PATH=$(environment build)/bin:$PATH
  export CCACHE_DIR=${cache:?}/ccache CCACHE_BASEDIR=${root:?} CCACHE_MAXSIZE=1G
  install_libraries
}

need_compiler() {
  have "${CXX:-c++}" ||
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

need_checkers() {
  install_environments checks
  PATH=$(environment checks)/bin:$PATH
}

need_torch() {
  install_environments torch
  TLVIEW_TORCH_PYTHON=$(environment torch)/bin/python
  export TLVIEW_TORCH_PYTHON
}

find_chromium() {
  command -v "${CHROMIUM:-chromium}" ||
    { [[ -z ${CHROMIUM:-} ]] && { command -v google-chrome || command -v chromium-browser; }; }
}

need_chromium() {
  if [[ -z ${CHROMIUM:-} ]] && ! find_chromium >/dev/null && have apt-get; then
    say "installing Chromium with apt-get"
    as_root apt-get -qq update >&2
    as_root apt-get -qq install --no-install-recommends chromium >&2
  fi
  CHROMIUM=$(find_chromium) ||
    die "no Chromium found. Install Chromium or Chrome, and name it in CHROMIUM if it is not on PATH"
  export CHROMIUM
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}
