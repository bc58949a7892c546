//! The objects in an archive, and which of them the exports need.

use std::collections::BTreeSet;

use anyhow::Result;
use ar_archive_writer::{ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember, write_archive_to_stream};
use object::read::archive::{self, ArchiveFile};
use object::{Object, ObjectSymbol};

pub struct Member {
    pub name: String,
    pub bytes: Vec<u8>,
    /// It stands for part of a Windows DLL, and must stay as it is.
    pub is_import: bool,
    /// Its global symbols.
    pub defines: BTreeSet<String>,
    pub uses: BTreeSet<String>,
}

/// Apple and 32-bit Windows put an underscore before each name.
pub fn is_export(symbol: &str) -> bool {
    symbol.strip_prefix('_').unwrap_or(symbol).starts_with("cfy_")
}

pub fn read(bytes: &[u8]) -> Result<(Vec<Member>, ArchiveKind)> {
    let archive = ArchiveFile::parse(bytes)?;
    let mut members = Vec::new();
    for member in archive.members() {
        let member = member?;
        let name = String::from_utf8(member.name().into())?;
        let bytes = member.data(bytes)?;
        let is_import = name.contains(".dll");
        let (mut defines, mut uses) = (BTreeSet::new(), BTreeSet::new());
        if !is_import {
            for symbol in object::File::parse(bytes)?.symbols().filter(|symbol| symbol.is_global()) {
                let names = if symbol.is_undefined() { &mut uses } else { &mut defines };
                names.insert(symbol.name()?.to_owned());
            }
        }
        members.push(Member { name, bytes: bytes.into(), is_import, defines, uses });
    }
    let kind = match archive.kind() {
        archive::ArchiveKind::Bsd | archive::ArchiveKind::Bsd64 => ArchiveKind::Darwin,
        archive::ArchiveKind::Coff => ArchiveKind::Coff,
        _ => ArchiveKind::Gnu,
    };
    Ok((members, kind))
}

/// Those that a linker could take for the exports. Hundreds of others hold routines that nothing calls.
pub fn needed(mut rest: Vec<Member>) -> Vec<Member> {
    let mut needed: Vec<Member> = Vec::new();
    let mut used = BTreeSet::new();
    loop {
        let is_needed = |member: &Member| {
            member.is_import || member.defines.iter().any(|symbol| is_export(symbol) || used.contains(symbol))
        };
        let more: Vec<Member> = rest.extract_if(.., |member| is_needed(member)).collect();
        if more.is_empty() {
            return needed;
        }
        used.extend(more.iter().flat_map(|member| member.uses.iter().cloned()));
        needed.extend(more);
    }
}

pub fn write(members: &[Member], kind: ArchiveKind) -> Result<Vec<u8>> {
    let entries: Vec<_> = members
        .iter()
        .map(|member| NewArchiveMember::new(&member.bytes, &DEFAULT_OBJECT_READER, member.name.clone()))
        .collect();
    let mut archive = std::io::Cursor::new(Vec::new());
    write_archive_to_stream(&mut archive, &entries, kind, false, None)?;
    Ok(archive.into_inner())
}
