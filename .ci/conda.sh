# shellcheck shell=bash
# Programs and headers from conda-forge: one environment for each file in .ci/environments.

micromamba_version=2.9.0-0
micromamba_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

# environment NAME: prints where it is, or would be, installed.
environment() { echo "${cache:?}/$1-$(fingerprint "${root:?}/.ci/environments/$1.txt")"; }

# install_environments NAME...
install_environments() {
  local name folder
  for name; do
    folder=$(environment "$name")
    install_once "$folder" create_environment "$folder" "$root/.ci/environments/$name.txt"
  done
}

# create_environment FOLDER PINS
create_environment() {
  local conda output
  if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
    conda=$cache/micromamba-$micromamba_version/micromamba
    install_once "${conda%/*}" download_micromamba "$conda"
  fi
  # Not --quiet, with which micromamba hides its errors too.
  output=$("$conda" create --yes --override-channels -c conda-forge -p "$1" --file "$2" 2>&1) ||
    die "cannot install $2:"$'\n'"$output"
}

# download_micromamba FILE
download_micromamba() {
  local releases=https://github.com/mamba-org/micromamba-releases
  local advice="put micromamba, mamba or conda on PATH. Micromamba is one file, from $releases"
  [[ $(uname -sm) == "Linux x86_64" ]] || die "$advice"
  download "$releases/releases/download/$micromamba_version/micromamba-linux-64" "$1" ||
    die "cannot download micromamba: $advice"
  verify "$1" "$micromamba_sha256"
  chmod +x "$1"
}
