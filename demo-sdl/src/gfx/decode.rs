//! Image files into straight RGBA: png, jpeg, and pvr with uncompressed pixels, bare or in ccz or gzip.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::{GzDecoder, ZlibDecoder};
use image::{Rgba, RgbaImage};

const MOST_BYTES: u64 = 300 << 20;

/// The channels of a pixel, each with its number of bits.
type Layout = Vec<(u8, u8)>;

pub fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    let inflate = |packed: &mut dyn Read| {
        let mut plain = Vec::new();
        packed.take(MOST_BYTES).read_to_end(&mut plain).context("it does not inflate")?;
        decode_plain(&plain)
    };
    match bytes {
        [b'C', b'C', b'Z', b'p', ..] => bail!("it is encrypted"),
        [b'C', b'C', b'Z', b'!', ..] => inflate(&mut ZlibDecoder::new(bytes.get(16..).unwrap_or_default())),
        [0x1F, 0x8B, ..] => inflate(&mut GzDecoder::new(bytes)),
        _ => decode_plain(bytes),
    }
}

fn decode_plain(bytes: &[u8]) -> Result<RgbaImage> {
    let Some((header, body)) =
        bytes.split_first_chunk::<52>().filter(|(head, _)| head.starts_with(b"PVR\x03") || head[44..48] == *b"PVR!")
    else {
        return Ok(image::load_from_memory(bytes)?.into_rgba8());
    };
    let word = |at: usize| u32::from_le_bytes(header[at..].as_chunks().0[0]);
    let layout = |names: &[u8], bits: &[u8]| {
        names.iter().copied().zip(bits.iter().copied()).filter(|channel| channel.1 > 0).collect()
    };
    if header.starts_with(b"PVR\x03") {
        let pixels = body.get(word(48) as usize..).unwrap_or_default();
        return unpack(word(28), word(24), &layout(&header[8..12], &header[12..16]), pixels, word(4) & 2 != 0);
    }
    let (names, bits): (&[u8], &[u8]) = match header[16] {
        0x10 => (b"rgba", &[4; 4]),
        0x11 => (b"rgba", &[5, 5, 5, 1]),
        0x12 => (b"rgba", &[8; 4]),
        0x13 => (b"rgb", &[5, 6, 5]),
        0x15 => (b"rgb", &[8; 3]),
        0x16 => (b"l", &[8]),
        0x17 => (b"la", &[8; 2]),
        0x1A => (b"bgra", &[8; 4]),
        0x1B => (b"a", &[8]),
        _ => (b"", &[]),
    };
    unpack(word(8), word(4), &layout(names, bits), body, false)
}

fn unpack(width: u32, height: u32, layout: &Layout, pixels: &[u8], premultiplied: bool) -> Result<RgbaImage> {
    let (bits, in_bytes) = (
        layout.iter().map(|channel| usize::from(channel.1)).sum::<usize>(),
        layout.iter().all(|channel| channel.1 == 8),
    );
    ensure!(bits > 0 && (in_bytes || bits == 16), "its pixels are compressed");
    ensure!(
        width > 0 && height > 0 && u64::from(width) * u64::from(height) <= (pixels.len() / (bits / 8)) as u64,
        "it is cut short"
    );
    Ok(RgbaImage::from_fn(width, height, |x, y| {
        let stored = &pixels[(y as usize * width as usize + x as usize) * bits / 8..][..bits / 8];
        // Whole bytes come in order; packed channels fill a little-endian word from its top.
        let word = if in_bytes {
            stored.iter().fold(0, |word, &byte| word << 8 | u32::from(byte))
        } else {
            u16::from_le_bytes([stored[0], stored[1]]).into()
        };
        let (mut rgba, mut below) = ([255u32; 4], bits);
        for &(name, size) in layout {
            below -= usize::from(size);
            let (most, lanes) =
                ((1 << size) - 1, b"rgba".iter().position(|&lane| lane == name).map_or(0..3, |lane| lane..lane + 1));
            rgba[lanes].fill((word >> below & most) * 255 / most);
        }
        let [r, g, b, a] = rgba;
        let [r, g, b] = [r, g, b].map(|value| if premultiplied { (value * 255 / a.max(1)).min(255) } else { value });
        Rgba([r, g, b, a].map(|value| value as u8))
    }))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn ccz(header: &[(usize, &[u8])], pixel: &[u8]) -> Vec<u8> {
        let mut pvr = [&[0; 52], pixel].concat();
        header.iter().for_each(|(at, bytes)| pvr[*at..][..bytes.len()].copy_from_slice(bytes));
        let mut packer =
            flate2::write::ZlibEncoder::new(b"CCZ!\0\0\0\x02\0\0\0\0\0\0\0\0".to_vec(), Default::default());
        packer.write_all(&pvr).unwrap();
        packer.finish().unwrap()
    }

    #[test]
    fn both_pvr_versions_unpack() {
        let old = |format: u8, pixel| ccz(&[(4, &[1]), (8, &[1]), (16, &[format]), (44, b"PVR!")], pixel);
        let new = ccz(&[(0, b"PVR\x03\x02"), (8, b"bgra\x08\x08\x08\x08"), (24, &[1]), (28, &[1])], &[0, 17, 51, 51]);
        for (file, rgba) in [
            (old(0x10, &[0x3F, 0x12]), [17, 34, 51, 255]),
            (old(0x13, &[0x1F, 0xF8]), [255, 0, 255, 255]),
            (new, [255, 85, 0, 51]),
        ] {
            assert_eq!(decode(&file).unwrap().into_raw(), rgba);
        }
        for (file, why) in [
            (old(0x19, &[0; 32]), "its pixels are compressed"),
            (old(0x12, &[0]), "it is cut short"),
            (b"CCZp".into(), "it is encrypted"),
        ] {
            assert_eq!(decode(&file).unwrap_err().to_string(), why);
        }
    }
}
