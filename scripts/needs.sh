# shellcheck shell=bash
# Sourced by the other scripts: `needs NAME...` installs the system packages that are missing.

has() { command -v "$1" > /dev/null; }

is_present() {
    case $1 in
        sdl2) has sdl2-config || pkg-config --exists sdl2 2> /dev/null ;;
        doctest) echo '#include <doctest/doctest.h>' | c++ -E -x c++ - > /dev/null 2>&1 || { has brew && brew list doctest > /dev/null 2>&1; } ;;
        venv) python3 -c 'import ensurepip' 2> /dev/null ;;
        luaunit) lua5.1 -e 'require "luaunit"' 2> /dev/null ;;
        lua5.? | luajit) has "$1" && pkg-config --exists "$1" ;;
        *) has "$1" ;;
    esac
}

package_for() {
    case $1:$2 in
        apt-get:sdl2) echo libsdl2-dev ;;
        dnf:sdl2) echo SDL2-devel ;;
        apt-get:doctest) echo doctest-dev ;;
        dnf:doctest) echo doctest-devel ;;
        apt-get:c++) echo g++ ;;
        dnf:c++) echo gcc-c++ libasan libubsan ;;
        pacman:c++) echo gcc ;;
        apt-get:xvfb-run) echo xvfb xauth libgl1-mesa-dri ;;
        apt-get:venv) echo python3-venv ;;
        apt-get:lua5.?) echo "$2" "lib$2-dev" ;;
        apt-get:luajit) echo luajit libluajit-5.1-dev ;;
        apt-get:luaunit) echo lua-unit ;;
        apt-get:luacheck) echo lua-check ;;
        apt-get:x86_64-w64-mingw32-*) echo g++-mingw-w64-x86-64-posix ;;
        apt-get:wine) echo wine wine64 ;;
        apt-get:abidiff) echo abigail-tools ;;
        apt-get:qemu-arm) echo qemu-user ;;
        apt-get:*-linux-gnu*-gcc) echo "gcc-${2%-gcc}" "libc6-dev-$([[ $2 = arm-* ]] && echo armhf || echo arm64)-cross" ;;
        *) echo "$2" ;;
    esac
}

needs() {
    if ! has cargo; then
        echo "Rust is missing. Install it from https://rustup.rs and run this again." >&2
        exit 1
    fi
    local name manager more missing=() packages=() install=() as_root=()
    for name in "$@"; do is_present "$name" || missing+=("$name"); done
    [ ${#missing[@]} -gt 0 ] || return 0

    for manager in apt-get dnf pacman brew none; do ! has $manager || break; done
    for name in "${missing[@]}"; do
        read -ra more <<< "$(package_for "$manager" "$name")"
        packages+=("${more[@]}")
    done
    case $manager in
        apt-get) install=(apt-get install -y --no-install-recommends) ;;
        dnf) install=(dnf install -y) ;;
        pacman) install=(pacman -S --needed --noconfirm) ;;
        brew) install=(brew install) ;;
        none)
            echo "Install these with your package manager, then run this again: ${missing[*]}" >&2
            exit 1
            ;;
    esac
    if [ "$manager" != brew ] && [ "$(id -u)" != 0 ]; then
        as_root=(sudo)
        # With no terminal, no one could type a password.
        [ -t 0 ] || as_root+=(-n)
    fi

    echo "Installing what is missing: ${packages[*]}" >&2
    [ "$manager" != apt-get ] || ${as_root[@]+"${as_root[@]}"} apt-get update -qq >&2 || true
    if ! DEBIAN_FRONTEND=noninteractive ${as_root[@]+"${as_root[@]}"} "${install[@]}" "${packages[@]}" >&2; then
        printf 'That failed. Run this, then try again:\n  %s\n' "${as_root[0]:+sudo }${install[*]} ${packages[*]}" >&2
        exit 1
    fi
}

# Homebrew's libraries are not on the linker's path.
if has brew; then
    LIBRARY_PATH="${LIBRARY_PATH:+$LIBRARY_PATH:}$(brew --prefix)/lib"
    export LIBRARY_PATH
fi

# Installs Python packages into a virtual environment under build/, and puts that first in PATH.
python_tools() {
    local environment
    environment=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/build/python-tools
    needs venv
    [ -x "$environment/bin/pip" ] || python3 -m venv "$environment"
    "$environment/bin/pip" install --quiet "$@"
    PATH=$environment/bin:$PATH
}
