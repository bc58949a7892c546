//! The committed header is what cbindgen writes.

use std::path::Path;

#[test]
fn the_committed_header_has_not_drifted() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let mut generated = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut generated);
    let (generated, path) = (String::from_utf8(generated).unwrap(), root.join("../include/celfray.h"));
    if std::env::var_os("CELFRAY_BLESS").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap();
    assert!(
        committed.lines().eq(generated.lines()),
        "include/celfray.h is out of date: run `CELFRAY_BLESS=1 cargo test -p celfray-ffi`"
    );
}
