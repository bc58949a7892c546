//! Apple's universal files, which `lipo` makes only on a Mac.

use anyhow::{Context, Result, ensure};
use object::Endianness;
use object::macho::{FAT_MAGIC, MachHeader64};
use object::read::archive::ArchiveFile;
use object::read::macho::MachHeader;

const ALIGNMENT: usize = 8;

/// Its CPU's type and subtype.
fn cpu_of(archive: &[u8]) -> Result<[u32; 2]> {
    let first = ArchiveFile::parse(archive)?.members().next().context("an archive is empty")??;
    let header =
        MachHeader64::<Endianness>::parse(first.data(archive)?, 0).context("only Apple's libraries can be joined")?;
    Ok([header.cputype(header.endian()?), header.cpusubtype(header.endian()?)])
}

pub fn join(archives: &[Vec<u8>]) -> Result<Vec<u8>> {
    ensure!(!archives.is_empty(), "there is no input");
    let mut header = vec![FAT_MAGIC, archives.len().try_into()?];
    let mut file = vec![0; 8 + 20 * archives.len()];
    for archive in archives {
        file.resize(file.len().next_multiple_of(ALIGNMENT), 0);
        header.extend(cpu_of(archive)?);
        header.extend([file.len().try_into()?, archive.len().try_into()?, ALIGNMENT.ilog2()]);
        file.extend(archive);
    }
    file.splice(..4 * header.len(), header.into_iter().flat_map(u32::to_be_bytes));
    Ok(file)
}
