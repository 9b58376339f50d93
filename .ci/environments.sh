# shellcheck shell=bash
# Programs from conda-forge: one environment for each file in .ci/environments, in a cache that every
# clone shares. Each is named after its pins, so a change installs afresh and no change costs nothing.

cache=${TLVIEW_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tlview}
[[ $cache == /* ]] || cache=$PWD/$cache

micromamba_version=2.9.0-0
micromamba_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

# fingerprint FILE...
fingerprint() { cat "$@" | cksum | cut -d ' ' -f 1; }

# environment NAME: prints where it is, or would be, installed.
environment() { echo "$cache/$1-$(fingerprint "${root:?}/.ci/environments/$1.txt")"; }

# install_environment NAME
# An environment cannot be moved, so it is filled in place and marked complete last.
install_environment() {
  local folder output
  folder=$(environment "$1")
  [[ -e $folder/.complete ]] && return
  mkdir -p "$cache"
  (
    if have flock; then flock 9; fi
    [[ -e $folder/.complete ]] && exit
    say "installing $folder"
    rm -rf "$folder"
    conda=$(command -v micromamba || command -v mamba || command -v conda || own_micromamba) || exit
    # Not --quiet, with which micromamba hides its errors too.
    output=$("$conda" create --yes --override-channels -c conda-forge -p "$folder" \
      --file "$root/.ci/environments/$1.txt" 2>&1 9>&-) || die "cannot install $1:"$'\n'"$output"
    touch "$folder/.complete"
  ) 9>"$folder.lock"
}

# Prints its path, having downloaded it if need be.
own_micromamba() {
  local file=$cache/micromamba-$micromamba_version/micromamba
  local releases=https://github.com/mamba-org/micromamba-releases
  if [[ ! -x $file ]]; then
    [[ $(uname -sm) == "Linux x86_64" ]] &&
      curl --fail --silent --show-error --location --connect-timeout 5 --create-dirs -o "$file" \
        "$releases/releases/download/$micromamba_version/micromamba-linux-64" &&
      sha256sum --check --quiet <<<"$micromamba_sha256  $file" >&2 && chmod +x "$file"
  fi
  [[ -x $file ]] || die "put micromamba, mamba or conda on PATH. Micromamba is one file, from $releases"
  echo "$file"
}
