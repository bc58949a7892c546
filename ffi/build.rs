//! Names the shared library. The number stays 1 for as long as the ABI only grows.

fn main() {
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux") => println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libcelfray.so.1"),
        // An APK holds no versioned names.
        Ok("android") => println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libcelfray.so"),
        Ok("macos" | "ios") => println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libcelfray.dylib"),
        _ => {}
    }
}
