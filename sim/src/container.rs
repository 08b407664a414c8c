//! The binary container of replays and checkpoints, and the only place that knows bincode.
//!
//! A file is a preamble (8 bytes of magic, a version, their CRC-32) and then sections. A section
//! is its kind, its payload's length, the payload's CRC-32, a CRC-32 of those three and of the
//! section's number, and then the payload: bincode, deflated. Integers are `u32`, little-endian.
//! A kind with the [`OPTIONAL`] bit is passed over by a reader, so a format can gain such sections
//! and still open in older releases. bincode itself notices hardly any damage, so nothing reaches it unchecked.

use bincode::config::standard;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, Read, Seek, SeekFrom, Write};

const PREAMBLE: usize = 16;
const SECTION_HEAD: usize = 16;
/// The most bytes that a section may inflate to.
const LARGEST: usize = 1 << 28;
/// bincode counts up to 16 bytes against its limit for each that it reads, and believes any
/// length below the limit. A small payload gets a small limit, so that a lie in it costs little.
const SMALL: usize = 1 << 20;
/// Higher levels take several times as long for a few percent.
const DEFLATE_LEVEL: u8 = 2;

/// In the kind of a section: a reader that does not know the section can do without it.
pub const OPTIONAL: u32 = 1 << 31;

/// A kind of file.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// What messages call it.
    pub name: &'static str,
    /// Its first bytes.
    pub magic: [u8; 8],
    /// The version that is written, and the newest that can be read.
    pub version: u32,
}

/// Why a stored file cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// It is another kind of file.
    #[error("this is not a Dainte {0}, or its first bytes are damaged")]
    Foreign(&'static str),
    /// A later version of Dainte wrote it.
    #[error(
        "it has format version {found}, from a newer Dainte; this one reads up to {known}, so upgrade"
    )]
    Newer {
        /// The file's version.
        found: u32,
        /// The newest that this program reads.
        known: u32,
    },
    /// It is damaged or cut short.
    #[error("damaged at byte {offset}: {cause}")]
    Damaged {
        /// Where the part that holds the damage starts.
        offset: u64,
        /// What is wrong.
        cause: String,
    },
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A value as bincode, for what goes inside a section or over a trusted link.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, standard()).expect("stored types are plain data")
}

/// The value that [`encode`] made these bytes from, all of them.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let decoded = match bytes.len() {
        ..SMALL => {
            bincode::serde::decode_from_slice(bytes, standard().with_limit::<{ 16 * SMALL }>())
        }
        _ => bincode::serde::decode_from_slice(bytes, standard().with_limit::<{ 8 * LARGEST }>()),
    };
    match decoded {
        Ok((value, used)) if used == bytes.len() => Ok(value),
        Ok(_) => Err("bytes are left over".into()),
        Err(error) => Err(error.to_string()),
    }
}

fn checksum(head: &[u8], number: u32) -> u32 {
    crc32fast::hash(&[head, &number.to_le_bytes()].concat())
}

fn word(bytes: &[u8; 16], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}

/// Writes a file section by section.
pub struct Writer<W> {
    out: W,
    sections: u32,
}

impl<W: Write> Writer<W> {
    /// Writes the preamble.
    pub fn new(mut out: W, format: Format) -> io::Result<Self> {
        let head = [&format.magic[..], &format.version.to_le_bytes()].concat();
        out.write_all(&[&head[..], &crc32fast::hash(&head).to_le_bytes()].concat())?;
        Ok(Self { out, sections: 0 })
    }

    /// Writes a section.
    pub fn section(&mut self, kind: u32, value: &impl Serialize) -> io::Result<()> {
        let plain = encode(value);
        if plain.len() > LARGEST {
            return Err(io::Error::other("a section is too large to be read back"));
        }
        let payload = miniz_oxide::deflate::compress_to_vec(&plain, DEFLATE_LEVEL);
        let head =
            [kind, payload.len() as u32, crc32fast::hash(&payload)].map(u32::to_le_bytes).concat();
        self.out.write_all(&[&head[..], &checksum(&head, self.sections).to_le_bytes()].concat())?;
        self.sections += 1;
        self.out.write_all(&payload)
    }

    /// Flushes the output and gives it back.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.flush()?;
        Ok(self.out)
    }
}

/// Where a section lies.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    kind: u32,
    offset: u64,
    length: u32,
    checksum: u32,
}

impl Section {
    /// An error about this section.
    pub fn damaged(&self, cause: impl Into<String>) -> FormatError {
        FormatError::Damaged { offset: self.offset, cause: cause.into() }
    }

    /// What the writer said it is.
    pub fn kind(&self) -> u32 {
        self.kind
    }
}

/// Walks through a file's sections, and reads only those it is asked for.
pub struct Reader<R> {
    input: R,
    version: u32,
    length: u64,
    next: u64,
    sections: u32,
}

impl<R: Read + Seek> Reader<R> {
    /// Checks the preamble.
    pub fn new(mut input: R, format: Format) -> Result<Self, FormatError> {
        let length = input.seek(SeekFrom::End(0))?;
        input.rewind()?;
        let mut bytes = [0; PREAMBLE];
        let present = length.min(PREAMBLE as u64) as usize;
        input.read_exact(&mut bytes[..present])?;
        let damaged = |cause: &str| Err(FormatError::Damaged { offset: 0, cause: cause.into() });
        if !format.magic.starts_with(&bytes[..present.min(8)]) {
            Err(FormatError::Foreign(format.name))
        } else if present < PREAMBLE {
            damaged("the file is cut short")
        } else if crc32fast::hash(&bytes[..12]) != word(&bytes, 3) {
            damaged("the version fails its checksum")
        } else if word(&bytes, 2) > format.version {
            Err(FormatError::Newer { found: word(&bytes, 2), known: format.version })
        } else {
            Ok(Self { input, version: word(&bytes, 2), length, next: PREAMBLE as u64, sections: 0 })
        }
    }

    /// The version of the format that the file is in.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Finds the next section that is not [`OPTIONAL`], which must be there.
    pub fn next_section(&mut self) -> Result<Section, FormatError> {
        loop {
            let section = self.next_of_any_kind()?;
            if section.kind & OPTIONAL == 0 {
                return Ok(section);
            }
            self.payload(section)?;
        }
    }

    /// Finds the next section if it is sound and of this [`OPTIONAL`] kind, and otherwise stays where it is.
    pub fn next_if(&mut self, kind: u32) -> Option<Section> {
        let before = (self.next, self.sections);
        let found = self.next_of_any_kind().ok().filter(|section| section.kind == kind);
        if found.is_none() {
            (self.next, self.sections) = before;
        }
        found
    }

    pub(crate) fn next_of_any_kind(&mut self) -> Result<Section, FormatError> {
        let offset = self.next;
        let damaged = |cause: &str| Err(FormatError::Damaged { offset, cause: cause.into() });
        if self.length - offset < SECTION_HEAD as u64 {
            return damaged("the file is cut short");
        }
        let mut head = [0; SECTION_HEAD];
        self.input.seek(SeekFrom::Start(offset))?;
        self.input.read_exact(&mut head)?;
        let end = offset + SECTION_HEAD as u64 + u64::from(word(&head, 1));
        if checksum(&head[..12], self.sections) != word(&head, 3) {
            return damaged("the head of a section fails its checksum");
        } else if end > self.length {
            return damaged("the file is cut short");
        }
        self.next = end;
        self.sections += 1;
        Ok(Section {
            kind: word(&head, 0),
            offset,
            length: word(&head, 1),
            checksum: word(&head, 2),
        })
    }

    /// Checks that nothing but [`OPTIONAL`] sections follows the last section found.
    pub fn expect_end(&mut self) -> Result<(), FormatError> {
        while self.next < self.length {
            let offset = self.next;
            match self.next_of_any_kind() {
                Ok(section) if section.kind & OPTIONAL != 0 => drop(self.payload(section)?),
                _ => {
                    return Err(FormatError::Damaged {
                        offset,
                        cause: "bytes follow the end".into(),
                    });
                }
            }
        }
        Ok(())
    }

    /// A section's bytes, checked but still deflated.
    fn payload(&mut self, section: Section) -> Result<Vec<u8>, FormatError> {
        let mut payload = vec![0; section.length as usize];
        self.input.seek(SeekFrom::Start(section.offset + SECTION_HEAD as u64))?;
        self.input.read_exact(&mut payload)?;
        match crc32fast::hash(&payload) == section.checksum {
            true => Ok(payload),
            false => Err(section.damaged("a section fails its checksum")),
        }
    }

    /// The error for a version that no release has written.
    pub fn unknown_version(&self) -> FormatError {
        FormatError::Damaged {
            offset: 0,
            cause: format!("there is no format version {}", self.version),
        }
    }

    /// Checks and decodes a section, which must be of this `kind`.
    pub fn read<T: DeserializeOwned>(
        &mut self,
        section: Section,
        kind: u32,
    ) -> Result<T, FormatError> {
        if section.kind != kind {
            return Err(section.damaged("a section is out of place"));
        }
        let payload = self.payload(section)?;
        let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(&payload, LARGEST)
            .map_err(|_| section.damaged("a section does not inflate"))?;
        decode(&plain)
            .map_err(|cause| section.damaged(format!("a section does not decode: {cause}")))
    }
}
