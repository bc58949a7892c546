# shellcheck shell=bash
# Sourced by the scripts that cross-compile.

# Gets the standard library of target $1, or else has cargo build one from now on.
provide_library_for() {
    local root
    root=$(rustc --print sysroot)
    if [ ! -d "$root/lib/rustlib/$1" ] && [[ $root = "$(rustup show home 2> /dev/null)"/toolchains/* ]]; then
        rustup target add "$1" >&2 || true
    fi
    [ ! -d "$root/lib/rustlib/$1" ] || return 0
    if [ ! -d "$root/lib/rustlib/src/rust/library" ]; then
        echo "This Rust has no standard library for $1, nor rust-src to build one from." >&2
        return 1
    fi
    echo "Building the standard library for $1 from source." >&2
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
}

# cargo_for TARGET COMMAND ARGS...
cargo_for() (
    provide_library_for "$1" && cargo "$2" --locked --target "$1" "${@:3}"
)
