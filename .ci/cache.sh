# shellcheck shell=bash
# The tool cache, which every clone and worktree shares. A folder in it is named after the file that
# pins its contents, so a changed pin installs afresh and an unchanged one costs nothing.

cache=${TLVIEW_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tlview}
[[ $cache == /* ]] || cache=$PWD/$cache

say() { echo "dev: $*" >&2; }

die() {
  say "$*"
  exit 1
}

have() { command -v "$1" >/dev/null; }

# fingerprint FILE...
fingerprint() { cat "$@" | cksum | cut -d ' ' -f 1; }

# install_once FOLDER COMMAND...
# Has COMMAND create FOLDER, unless it has done so before. Conda environments cannot be moved, so
# the folder is filled in place and marked complete last.
install_once() {
  local folder=$1
  shift
  [[ -e $folder/.complete ]] && return
  mkdir -p "$cache"
  (
    if have flock; then flock 9; fi
    [[ -e $folder/.complete ]] && exit
    say "installing $folder"
    rm -rf "$folder"
    "$@" >&2 9>&-
    touch "$folder/.complete"
  ) 9>"$folder.lock"
}
