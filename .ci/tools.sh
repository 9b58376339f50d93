# shellcheck shell=bash
# The tools that each kind of work needs. Each function installs its tools and selects them.

# need NAME: puts one of .ci/environments on PATH.
need() {
  install_environment "$1"
  PATH=$(environment "$1")/bin:$PATH
}

need_build_tools() {
  need build
  export CCACHE_DIR=${cache:?}/ccache CCACHE_BASEDIR=${root:?} CCACHE_MAXSIZE=4G
  export CCACHE_SLOPPINESS=pch_defines,time_macros # so that precompiled headers are cached
  # By its whole path, so that the build folders still work without ./dev.
  CMAKE_C_COMPILER_LAUNCHER=$(command -v ccache)
  export CMAKE_C_COMPILER_LAUNCHER CMAKE_CXX_COMPILER_LAUNCHER=$CMAKE_C_COMPILER_LAUNCHER
}

need_compiler() {
  export CC=${CC:-cc} CXX=${CXX:-c++}
  have "$CXX" ||
    die "no C++ compiler found. Install g++ 12 or later (on Debian or Ubuntu," \
      "apt-get install g++), or name a compiler in CXX"
}

need_emscripten() {
  install_environment emscripten
  install_environment binaryen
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
  install_environment torch
  TLVIEW_TORCH_PYTHON=$(environment torch)/bin/python
  export TLVIEW_TORCH_PYTHON
}

need_onnx() {
  install_environment onnx
  TLVIEW_ONNX_PYTHON=$(environment onnx)/bin/python
  export TLVIEW_ONNX_PYTHON
}

need_jupyter() {
  install_environment notebook
  TLVIEW_JUPYTER=$(environment notebook)/bin/jupyter-lab
  export TLVIEW_JUPYTER
}

# find_browser VARIABLE NAME...
# Exports the path of the program that VARIABLE names, or else of the first NAME that is on PATH.
find_browser() {
  local name path names=("${@:2}")
  [[ -z ${!1:-} ]] || names=("${!1}")
  for name in "${names[@]}"; do
    path=$(command -v "$name") && export "$1=$path" && return
  done
}

apt_install() {
  say "installing $* with apt-get"
  local apt=(apt-get -qq)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update >&2
  "${apt[@]}" install --no-install-recommends "$@" >&2
}

# need_program PROGRAM DEBIAN_PACKAGE...
need_program() {
  if ! have "$1" && have apt-get; then apt_install "${@:2}"; fi
  have "$1" || die "cannot find $1. On Debian it comes with: ${*:2}"
}

# need_browser VARIABLE NAME..., of which the first is Debian's package too.
need_browser() {
  find_browser "$@" && return
  if [[ -z ${!1:-} ]] && have apt-get; then
    apt_install "$2"
  fi
  find_browser "$@" || die "cannot find ${!1:-$2}: put the browser on PATH, or name it in $1"
}

chromium_names=(chromium chromium-browser google-chrome)
need_chromium() { need_browser CHROMIUM "${chromium_names[@]}"; }
need_firefox() { need_browser FIREFOX firefox-esr firefox; }
