//! Gives the runtime's global symbols a prefix. Its objects call each other, so they cannot be made local.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::members::{Member, is_export};

/// The one that comes with Rust handles every platform's objects.
fn objcopy() -> Result<PathBuf> {
    if let Some(chosen) = std::env::var_os("CELFRAY_OBJCOPY") {
        return Ok(chosen.into());
    }
    let libraries =
        Command::new("rustc").args(["--print", "target-libdir"]).output().context("cannot run rustc")?.stdout;
    Ok(PathBuf::from(String::from_utf8(libraries)?.trim()).with_file_name("bin").join("rust-objcopy"))
}

pub fn prefix_runtime(members: &mut [Member]) -> Result<()> {
    let all: BTreeSet<&String> = members.iter().flat_map(|member| &member.defines).collect();
    let underscore = if all.contains(&"_cfy_version".to_owned()) { "_" } else { "" };
    let runtime = all.into_iter().filter(|symbol| !is_export(symbol));
    let renames: String = runtime.map(|symbol| format!("{symbol} {underscore}cfy_runtime_{symbol}\n")).collect();

    let folder = tempfile::tempdir()?;
    let [list, object] = ["renames", "member.o"].map(|name| folder.path().join(name));
    std::fs::write(&list, renames)?;
    let objcopy = objcopy()?;
    for member in members.iter_mut().filter(|member| !member.is_import) {
        std::fs::write(&object, &member.bytes)?;
        let mut command = Command::new(&objcopy);
        // Bitcode would still have the old names.
        command.args(["--remove-section=.llvmbc", "--remove-section=__LLVM,__bitcode", "--redefine-syms"]);
        let status = command.args([&list, &object]).status();
        let hint = || format!("cannot run {}; set CELFRAY_OBJCOPY to an llvm-objcopy", objcopy.display());
        ensure!(status.with_context(hint)?.success(), "{} failed on {}", objcopy.display(), member.name);
        member.bytes = std::fs::read(&object)?;
    }
    Ok(())
}
