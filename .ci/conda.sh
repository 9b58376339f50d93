# shellcheck shell=bash
# Programs and headers from conda-forge: one environment for each file in .ci/environments.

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
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    die "micromamba, mamba or conda is needed to install the pinned tools. To get micromamba, see" \
      "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
  # Not --quiet, with which micromamba hides its errors too.
  output=$("$conda" create --yes --override-channels -c conda-forge -p "$1" --file "$2" 2>&1) ||
    die "cannot install $2:"$'\n'"$output"
}
