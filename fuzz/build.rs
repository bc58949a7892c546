//! Compiles the C driver of the `calls` target.

fn main() {
    println!("cargo::rerun-if-changed=src/calls.c");
    println!("cargo::rerun-if-changed=../include/celfray.h");
    cc::Build::new().file("src/calls.c").include("../include").warnings_into_errors(true).compile("calls");
}
