#!/usr/bin/env bash
# build.sh TARGET BUILD_FOLDER PACKAGE...: puts static libraries, with their headers, pkg-config files and licences, in
# BUILD_FOLDER/pinned. TARGET names a file of cmake/toolchains, and each PACKAGE a line of sources.txt.
# A library is built once, and kept in the user's cache until its line, its recipe or the toolchain file changes.
set -euo pipefail

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
readonly here target=${1:?} destination=${2:?}/pinned
readonly toolchain=$here/../toolchains/$target.cmake cache=${XDG_CACHE_HOME:-$HOME/.cache}/zeno/pinned
# The Debian release that has the versions in sources.txt.
readonly release=trixie
work=$(mktemp -d)
readonly work
trap 'rm -rf "$work"' EXIT

fail() {
    printf 'pinned: %s\n' "$*" >&2
    exit 1
}

quietly() {
    "$@" >"$work/log" 2>&1 || fail "$(tail -n 60 "$work/log")"$'\n'"this failed: $*"
}

# With lists of its own, apt needs no root and leaves the system's state alone.
own_apt() {
    apt-get -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$work/lists" \
        -o "Dir::Cache=$work" -o APT::Update::Error-Mode=any "$@"
}

# The sources come from the mirror that this machine takes Debian from.
list_sources() {
    local mirror
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    [[ -n $mirror ]] || fail "apt knows of no Debian mirror to take sources from; on Debian, run apt-get update"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main" >"$work/sources.list"
    mkdir -p "$work/lists/partial"
    quietly own_apt update
}

# Debian's patches are applied too. They are its security fixes, which its signature covers and a pin would shut out.
unpack() {
    local -r package=$1 version=$2 sha256=$3
    [[ -e $work/sources.list ]] || list_sources
    (cd "$work" && quietly own_apt source --download-only --only-source "$package")
    [[ $(cat "$work/${package}_$version".orig.tar.?z | sha256sum) == "$sha256  -" ]] ||
        fail "Debian $release does not have $package $version with the SHA-256 in $here/sources.txt"
    quietly dpkg-source --extract "$work/${package}_"*.dsc "$work/$package"
}

build() {
    local -r package=$1 version=$2 prefix=$3 folder=$work/$1-build
    quietly cmake -S "$here" -B "$folder" --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_INSTALL_LIBDIR=lib "-DPACKAGE=$package" "-DVERSION=$version" "-DSOURCE=$work/$package"
    quietly cmake --build "$folder" --parallel "$(nproc)"
    quietly cmake --install "$folder" --prefix "$prefix.partial"
    # Headers come with their authors' dates, and a build must see a new version as new.
    find "$prefix.partial" -type f -exec touch {} +
    mv "$prefix.partial" "$prefix"
}

provide() {
    local -r package=$1
    local line version sha256 key
    line=$(grep "^$package " "$here/sources.txt") || fail "$here/sources.txt has no $package"
    read -r _ version sha256 <<<"$line"
    key=$(cat - "$toolchain" "$here/CMakeLists.txt" "$here/recipes/$package.cmake" <<<"$sha256" | sha256sum)
    local -r prefix=$cache/$target-$package-${key:0:16}
    {
        flock 9
        if [[ ! -d $prefix ]]; then
            echo "pinned: building $package $version for $target" >&2
            unpack "$package" "$version" "$sha256"
            build "$package" "$version" "$prefix"
        fi
    } 9>"$prefix.lock"
    cp --archive "$prefix/." "$destination"
}

[[ -f $toolchain ]] || fail "there is no $toolchain"
mkdir -p "$cache" "$destination"
for package in "${@:3}"; do
    provide "$package"
done
