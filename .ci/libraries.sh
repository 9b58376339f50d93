# shellcheck shell=bash
# The C++ libraries, as source, because the WebAssembly build cannot link to a system's copies.

# Each is an upstream archive and its SHA-256, then Debian's suite, source package and SHA-256.
simdjson=(
  https://github.com/simdjson/simdjson/archive/v3.0.1.tar.gz
  156b1bc5eb0561b2bd166b46d191fd3d95a3e709cc63761477d3b7aec2b6e9ed
  bookworm simdjson=3.0.1-1
  156b1bc5eb0561b2bd166b46d191fd3d95a3e709cc63761477d3b7aec2b6e9ed
)
zlib=(
  https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
  9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23
  trixie zlib=1:1.3.dfsg+really1.3.1-1
  60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
)
xz=(
  https://github.com/tukaani-project/xz/releases/download/v5.8.1/xz-5.8.1.tar.xz
  0b54f79df85912504de0b14aec7971e3f964491af1812d83447005807513cd9e
  trixie xz-utils # in whichever revision is current: the archive is the same
  0b54f79df85912504de0b14aec7971e3f964491af1812d83447005807513cd9e
)
zstd=(
  https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
  eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3
  trixie libzstd
  0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5
)

# Links the libraries as build/deps.
install_libraries() {
  local folder
  folder=${cache:?}/libraries-$(fingerprint "${root:?}"/.ci/{libraries.sh,environments/headers.txt})
  install_environments headers
  install_once "$folder" gather_libraries "$folder"
  mkdir -p "$root/build"
  [[ $root/build/deps -ef $folder ]] || ln -sfn "$folder" "$root/build/deps"
}

# gather_libraries FOLDER
gather_libraries() {
  mkdir -p "$1/include"
  cp -R "$(environment headers)"/include/{doctest,nlohmann} "$1/include"
  unpack_source "$1/simdjson" "${simdjson[@]}"
  unpack_source "$1/zlib" "${zlib[@]}"
  unpack_source "$1/xz" "${xz[@]}"
  unpack_source "$1/zstd" "${zstd[@]}"
}

# unpack_source FOLDER URL SHA256 SUITE PACKAGE SHA256
unpack_source() {
  local folder=$1 url=$2 sha256=$3 suite=$4 package=$5 debian_sha256=$6
  local scratch=$folder.download
  local archive=$scratch/upstream
  mkdir "$folder" "$scratch"
  if ! download "$url" "$archive"; then
    have apt-get || die "cannot download $url"
    say "cannot download $url; trying Debian's copy"
    download_debian_source "$scratch" "$suite" "$package"
    archive=$(echo "$scratch"/*.orig.tar.?z)
    sha256=$debian_sha256
  fi
  verify "$archive" "$sha256"
  # Today's timestamps (-m) make Ninja rebuild after a change of version.
  tar -xmf "$archive" -C "$folder" --strip-components 1
  rm -r "$scratch"
}

# download_debian_source FOLDER SUITE PACKAGE
# Asks the mirror that this machine uses. The package lists are private, so root is not needed.
download_debian_source() (
  cd "$1" || exit
  mkdir -p lists/partial sources
  # shellcheck disable=SC2016 # The $(FIELD) syntax is apt's.
  apt-get indextargets --no-release-info --format '$(REPO_URI)' |
    sed -n "s|.*/debian/$|deb-src & $2 main|p" | sort -u >sources/debian.list
  [[ -s sources/debian.list ]] || die "apt has no Debian mirror to fetch $3 from"
  options=(
    -qq -o APT::Sandbox::User="$(id -un)" -o Dir::Cache="$1" -o Dir::State::lists="$1/lists"
    -o Dir::Etc::sourcelist=/dev/null -o Dir::Etc::sourceparts="$1/sources"
  )
  apt-get "${options[@]}" update
  apt-get "${options[@]}" source --download-only "$3"
)
