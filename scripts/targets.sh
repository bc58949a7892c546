# shellcheck shell=bash
# Sourced by the scripts that cross-compile: `cargo_for TARGET COMMAND ARGS...` also finds a standard library.

cargo_for() {
    local target=$1 command=$2 root
    root=$(rustc --print sysroot)
    if [ ! -d "$root/lib/rustlib/$target" ] && [[ $root = "$(rustup show home 2> /dev/null)"/toolchains/* ]]; then
        rustup target add "$target" >&2 || true
    fi
    if [ -d "$root/lib/rustlib/$target" ]; then
        cargo "$command" --locked --target "$target" "${@:3}"
    elif [ -d "$root/lib/rustlib/src/rust/library" ]; then
        echo "Building the standard library for $target from source." >&2
        RUSTC_BOOTSTRAP=1 cargo "$command" -Zbuild-std --locked --target "$target" "${@:3}"
    else
        echo "This Rust has no standard library for $target, nor rust-src to build one from." >&2
        return 1
    fi
}
