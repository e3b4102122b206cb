//! Text files as people save them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::{FileError, did_you_mean};

/// A text file, decoded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SourceFile {
    /// What to call it in messages.
    pub name: String,
    /// The folder that the paths in it are relative to; none if it is not on disk.
    pub folder: Option<PathBuf>,
    /// The text, with `\n` line ends and no byte order mark.
    pub text: String,
    /// The file as it was saved, if the text has a U+FFFD.
    saved: Vec<u8>,
}

impl SourceFile {
    /// The largest text file that is read.
    pub const MAX_BYTES: u64 = 256 << 20;

    /// Text that is not on disk.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        Self {
            name: name.into(),
            folder: None,
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            saved: Vec::new(),
        }
    }

    /// Reads a file in UTF-8, or in UTF-16 with a byte order mark. A file in Windows-1252 opens too,
    /// with U+FFFD for its letters beyond ASCII.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let name = path.display().to_string();
        let unreadable = |error: std::io::Error| FileError::new(&name, io_cause(&error));
        let metadata = path.metadata().map_err(unreadable)?;
        if metadata.is_dir() {
            return Err(FileError::new(name, "this is a folder, not a file"));
        }
        if metadata.len() > Self::MAX_BYTES {
            return Err(too_large(&name, Self::MAX_BYTES));
        }
        let mut file = Self::from_reader(&name, File::open(path).map_err(unreadable)?)?;
        file.folder = path.parent().map(Path::to_owned);
        Ok(file)
    }

    /// Reads a stream to its end, decoding as [`Self::read`] does.
    pub fn from_reader(name: &str, reader: impl Read) -> Result<Self, FileError> {
        let unreadable = |error: std::io::Error| FileError::new(name, io_cause(&error));
        let (mut saved, mut reader) = (Vec::new(), reader.take(Self::MAX_BYTES + 1));
        reader.read_to_end(&mut saved).map_err(unreadable)?;
        if reader.limit() == 0 {
            return Err(too_large(name, Self::MAX_BYTES));
        }
        let text = std::io::read_to_string(decoded(&*saved)).map_err(unreadable)?;
        if text.contains('\0') {
            return Err(FileError::new(name, "this is not a text file"));
        }
        let mut file = Self::new(name, &text);
        if text.contains(char::REPLACEMENT_CHARACTER) {
            file.saved = saved;
        }
        Ok(file)
    }

    /// The bytes that each U+FFFD of the text stands for, in order.
    pub(crate) fn lost(&self) -> impl Iterator<Item = &[u8]> {
        let chunks = self.saved.utf8_chunks().map(|chunk| chunk.invalid());
        chunks.filter(|bytes| !bytes.is_empty())
    }

    /// Parses the text as RON, in which `Some(..)` may be left out.
    pub(crate) fn parse_ron<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        if self.text.trim().is_empty() {
            return Err(self.error("the file is empty"));
        }
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(&self.text).map_err(|error| {
            let start = error.span.start;
            let ends_here = error.span.end.line > self.text.trim_end().matches('\n').count()
                && !self.text.trim_end().ends_with(')');
            let cause = match ron_cause(&error.code) {
                cause if ends_here => format!("{cause} (the file seems to be cut short)"),
                cause => cause,
            };
            self.error(cause).at(start.line, start.col)
        })
    }

    /// Parses the text as JSON.
    pub(crate) fn parse_json<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        serde_json::from_str(&self.text).map_err(|error| {
            let (line, column) = (error.line(), error.column());
            let message = error.to_string();
            let cause = if error.is_eof() {
                "the file is cut short"
            } else {
                message.trim_end_matches(&format!(" at line {line} column {column}"))
            };
            let cause = cause.replace("expected u8", "expected a whole number from 0 to 255");
            self.error(cause).at(line, column)
        })
    }

    /// An error in this file.
    pub(crate) fn error(&self, cause: impl Into<String>) -> FileError {
        FileError::new(&self.name, cause)
    }

    /// An error at the first place where `needle` stands, for faults found after parsing.
    pub(crate) fn error_near(&self, needle: &str, cause: impl Into<String>) -> FileError {
        let error = self.error(cause);
        let Some(offset) = self.text.find(needle) else {
            return error;
        };
        let before = &self.text[..offset];
        let column = before.chars().rev().take_while(|&c| c != '\n').count();
        error.at(before.matches('\n').count() + 1, column + 1)
    }
}

/// A stream of text as valid UTF-8, however it was saved.
pub(crate) fn decoded(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(reader)
}

/// Reads an ordinary file of at most so many bytes.
pub(crate) fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>, FileError> {
    let name = path.display().to_string();
    let unreadable = |error: std::io::Error| FileError::new(&name, io_cause(&error));
    match path.metadata().map_err(unreadable)? {
        metadata if !metadata.is_file() => Err(FileError::new(&name, "this is not a file")),
        metadata if metadata.len() > most => Err(too_large(&name, most)),
        _ => std::fs::read(path).map_err(unreadable),
    }
}

fn too_large(name: &str, most: u64) -> FileError {
    let limit = most >> 20;
    FileError::new(name, format!("larger than the limit of {limit} MiB"))
}

fn io_cause(error: &std::io::Error) -> String {
    match error.kind() {
        std::io::ErrorKind::NotFound => "no such file".to_owned(),
        _ => format!("cannot be read: {error}"),
    }
}

fn ron_cause(error: &ron::Error) -> String {
    match error {
        ron::Error::NoSuchStructField {
            expected, found, ..
        } => unknown_name("field", found, expected),
        ron::Error::NoSuchEnumVariant {
            expected, found, ..
        } => unknown_name("name", found, expected),
        ron::Error::ExceededRecursionLimit => "the brackets are nested too deeply".into(),
        other => other.to_string(),
    }
}

fn unknown_name(what: &str, found: &str, expected: &[&str]) -> String {
    match did_you_mean(found, expected) {
        hint if hint.is_empty() => {
            format!(
                "unknown {what} `{found}` (expected {})",
                expected.join(", ")
            )
        }
        hint => format!("unknown {what} `{found}`{hint}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8]) -> String {
        SourceFile::from_reader("f", bytes).unwrap().text
    }

    #[test]
    fn encodings_and_line_ends_read_alike() {
        let utf16: Vec<u8> = "\u{feff}é\r\nb"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in ["\u{feff}é\r\nb".as_bytes(), "é\rb".as_bytes(), &utf16] {
            assert_eq!(decode(bytes), "é\nb");
        }
    }

    #[test]
    fn windows_1252_keeps_every_digit_and_separator() {
        assert_eq!(
            decode(b"caf\xe9,1\xf0;2\xe2"),
            "caf\u{fffd},1\u{fffd};2\u{fffd}"
        );
    }

    #[test]
    fn a_misspelt_field_gets_its_place_and_a_suggestion() {
        #[derive(Debug, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Wall {
            #[serde(rename = "height")]
            _height: i32,
        }
        let file = SourceFile::new("wall.ron", "(\n  heigth: 3,\n)");
        assert_eq!(
            file.parse_ron::<Wall>().unwrap_err().to_string(),
            "wall.ron:2:3: unknown field `heigth`; did you mean `height`?"
        );
    }
}
