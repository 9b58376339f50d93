# shellcheck shell=bash
# The tool cache, which every clone and worktree shares. A folder in it is named after the file that
# pins its contents, so a changed pin installs afresh and an unchanged one costs nothing.

cache=${TLVIEW_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tlview}
[[ $cache == /* ]] || cache=$PWD/$cache

# fingerprint FILE...
fingerprint() { cat "$@" | cksum | cut -d ' ' -f 1; }

# download URL FILE
download() {
  curl --fail --silent --show-error --location --connect-timeout 5 --create-dirs -o "$2" "$1"
}

# verify FILE SHA256
verify() {
  local actual
  if have sha256sum; then actual=$(sha256sum <"$1"); else actual=$(shasum -a 256 <"$1"); fi
  [[ ${actual%% *} == "$2" ]] || die "$1 has the SHA-256 ${actual%% *}, but $2 is pinned"
}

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
