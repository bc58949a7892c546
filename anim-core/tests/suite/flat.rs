//! Writes FlatBuffers, so that tests can make any csb.

#[derive(Clone)]
pub enum Flat {
    Inline(Vec<u8>),
    Text(&'static str),
    Table(Vec<(usize, Flat)>),
    List(Vec<Flat>),
    /// A list whose entries all point at one table.
    Shared(usize, Box<Flat>),
}

pub fn whole(value: i32) -> Flat {
    Flat::Inline(value.to_le_bytes().into())
}

pub fn reals(values: &[f32]) -> Flat {
    Flat::Inline(values.iter().flat_map(|value| value.to_le_bytes()).collect())
}

pub fn table<const N: usize>(fields: [(usize, Flat); N]) -> Flat {
    Flat::Table(fields.into())
}

impl Flat {
    pub fn file(&self) -> Vec<u8> {
        let mut bytes = vec![0; 4];
        self.write(&mut bytes, &[0]);
        bytes
    }

    /// Appends this, and points the offsets at `pointers` to it.
    fn write(&self, out: &mut Vec<u8>, pointers: &[usize]) {
        let pad = |out: &mut Vec<u8>| out.resize(out.len().next_multiple_of(4), 0);
        let vtable = out.len();
        if let Self::Table(fields) = self {
            let mut entries = vec![0u16; 2 + fields.iter().map(|field| field.0 + 1).max().unwrap_or(0)];
            (entries[0], entries[1]) = (2 * entries.len() as u16, 4);
            for (slot, value) in fields {
                entries[2 + slot] = entries[1];
                entries[1] += if let Self::Inline(bytes) = value { bytes.len() as u16 } else { 4 };
            }
            out.extend(entries.iter().flat_map(|entry| entry.to_le_bytes()));
            pad(out);
        }
        let start = out.len();
        pointers.iter().for_each(|&at| out[at..at + 4].copy_from_slice(&((start - at) as u32).to_le_bytes()));
        let list = |out: &mut Vec<u8>, count: usize| {
            out.extend((count as u32).to_le_bytes().into_iter().chain(vec![0; 4 * count]));
            (0..count).map(|index| start + 4 + 4 * index).collect::<Vec<_>>()
        };
        match self {
            Self::Inline(_) => unreachable!("inline values lie in their table"),
            Self::Text(text) => out.extend((text.len() as u32).to_le_bytes().iter().chain(text.as_bytes()).chain(&[0])),
            Self::List(items) => {
                list(out, items.len()).iter().zip(items).for_each(|(&at, item)| item.write(out, &[at]))
            }
            Self::Shared(count, item) => {
                let pointers = list(out, *count);
                item.write(out, &pointers);
            }
            Self::Table(fields) => {
                out.extend(((start - vtable) as i32).to_le_bytes());
                let mut later = Vec::new();
                for (_, value) in fields {
                    later.extend((!matches!(value, Self::Inline(_))).then_some((out.len(), value)));
                    out.extend(if let Self::Inline(bytes) = value { bytes } else { &[0; 4][..] });
                }
                later.into_iter().for_each(|(at, value)| value.write(out, &[at]));
            }
        }
        pad(out);
    }
}
