//! The assets are embedded, so a change to them must rebuild the demo.

fn main() {
    println!("cargo:rerun-if-changed=assets");
}
