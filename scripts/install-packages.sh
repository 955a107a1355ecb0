#!/bin/sh
# Installs those of the named Debian packages that are missing, and is silent if none is.
# Where it cannot install them, it names them and exits 1.
#
#     scripts/install-packages.sh cmake libpng-dev clang-tidy
set -u

has_command() { command -v "$1" >/dev/null 2>&1; }

# CC may hold flags too.
# shellcheck disable=SC2086
has_header() { echo "#include <$1>" | ${CC:-cc} -E - >/dev/null 2>&1; }

has_library() { has_header "$1" || pkg-config --exists "$2" 2>/dev/null; }

# What a package provides counts however it came, so another compiler or another system will do.
is_present() {
    case $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) in
    installed*) return 0 ;;
    esac
    case $1 in
    gcc) compiler=${CC:-cc} && has_command "${compiler%% *}" ;;
    g++) compiler=${CXX:-c++} && has_command "${compiler%% *}" ;;
    libc6-dev) has_header stdio.h ;;
    libpng-dev) has_library png.h libpng ;;
    libjansson-dev) has_library jansson.h jansson ;;
    libexpat1-dev) has_library expat.h expat ;;
    zlib1g-dev) has_library zlib.h zlib ;;
    libzstd-dev) has_library zstd.h libzstd ;;
    libassimp-dev) has_library assimp/cimport.h assimp ;;
    libcairo2-dev) has_library cairo/cairo.h cairo ;;
    libsdl2-dev) has_library SDL2/SDL.h sdl2 ;;
    xvfb) has_command Xvfb ;;
    libcmocka-dev) has_library cmocka.h cmocka ;;
    pkgconf) has_command pkg-config ;;
    dpkg-dev) has_command dpkg-shlibdeps ;;
    *) has_command "$1" ;;
    esac
}

missing=
for package in "$@"; do
    is_present "$package" || missing="$missing $package"
done
[ -z "$missing" ] && exit 0

give_up() {
    echo "These packages are missing:$missing" >&2
    echo "They cannot be installed from here: $1." >&2
    echo "On Debian or Ubuntu, run: sudo apt-get install$missing" >&2
    exit 1
}

has_command apt-get || give_up "there is no apt-get"
as_root=
if [ "$(id -u)" != 0 ]; then
    has_command sudo || give_up "you are not root, and there is no sudo"
    # With no terminal, nobody could answer a request for a password.
    if [ -t 0 ]; then as_root=sudo; else as_root="sudo -n"; fi
fi

apt_get() { $as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=60 "$@"; }

echo "Installing the missing packages${as_root:+ with sudo}:$missing"
# A fresh machine has no package lists. If one source is down, the others may still serve.
apt_get update
# shellcheck disable=SC2086
apt_get install -y --no-install-recommends $missing || give_up "apt-get failed"
