//! The game's dialect of INI, which SOUP386.DEF shares.

use std::collections::BTreeMap;
use std::path::Path;

use crate::engine::{FileError, SourceFile, decoded, read_bytes};

/// The largest that the game ships is under 100 KiB.
const MOST_BYTES: u64 = 16 << 20;

/// A line without its comment and outer blanks.
#[derive(Clone, Debug)]
pub struct Line {
    pub number: usize,
    pub text: String,
}

impl Line {
    /// The key, in lower case and without blanks, and the value.
    pub fn pair(&self) -> Option<(String, &str)> {
        let (key, value) = self.text.split_once('=')?;
        let key: String = key.split_whitespace().collect();
        Some((key.to_ascii_lowercase(), value.trim()))
    }
}

#[derive(Debug, Default)]
pub struct Ini {
    pub name: String,
    /// By lower-case name. A section that is repeated goes on where it left off, and lines
    /// before any heading have an empty name.
    sections: BTreeMap<String, Vec<Line>>,
}

impl Ini {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let (name, bytes) = (path.display().to_string(), read_bytes(path, MOST_BYTES)?);
        let text = std::io::read_to_string(decoded(&*bytes));
        let text = text.map_err(|error| FileError::new(&name, error.to_string()))?;
        // Some tools pad a file with NULs.
        Ok(Self::parse(&SourceFile::new(
            name,
            &text.replace('\0', " "),
        )))
    }

    pub fn parse(source: &SourceFile) -> Self {
        let (mut sections, mut current) = (BTreeMap::<_, Vec<_>>::new(), String::new());
        // DOS editors end a file with Ctrl+Z.
        let text = source.text.split('\x1a').next().unwrap_or_default();
        for (number, line) in (1..).zip(text.lines()) {
            let text = line.split(';').next().unwrap_or_default().trim();
            if let Some(heading) = text.strip_prefix('[') {
                current = heading
                    .split(']')
                    .next()
                    .unwrap_or_default()
                    .trim()
                    .to_ascii_lowercase();
                sections.entry(current.clone()).or_default();
            } else if !text.is_empty() {
                let text = text.to_owned();
                let line = Line { number, text };
                sections.entry(current.clone()).or_default().push(line);
            }
        }
        let name = source.name.clone();
        Self { name, sections }
    }

    pub fn require(&self, section: &str) -> Result<&[Line], FileError> {
        let missing = || FileError::new(&self.name, format!("there is no [{section}] section"));
        self.sections
            .get(section)
            .map(Vec::as_slice)
            .ok_or_else(missing)
    }

    pub fn lines(&self, section: &str) -> &[Line] {
        self.sections.get(section).map_or(&[], Vec::as_slice)
    }

    /// Of two lines with one key, the first counts.
    pub fn section(&self, section: &str) -> Section<'_> {
        self.values_of(self.lines(section).iter())
    }

    /// The values of one section, and then those that only other sections have.
    pub fn section_or_others(&self, section: &str) -> Section<'_> {
        let all = self.sections.values().flatten();
        self.values_of(self.lines(section).iter().chain(all))
    }

    fn values_of<'a>(&'a self, lines: impl Iterator<Item = &'a Line>) -> Section<'a> {
        let mut values = BTreeMap::new();
        for line in lines {
            if let Some((key, value)) = line.pair() {
                values.entry(key).or_insert((line, value));
            }
        }
        Section { ini: self, values }
    }

    pub fn fault(&self, line: &Line, cause: impl Into<String>) -> FileError {
        FileError::new(&self.name, cause).at(line.number, 1)
    }
}

/// The values of one section, by lower-case key.
pub struct Section<'a> {
    ini: &'a Ini,
    values: BTreeMap<String, (&'a Line, &'a str)>,
}

impl<'a> Section<'a> {
    pub fn has(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    /// A fault in the line of a key.
    pub fn fault(&self, key: &str, cause: String) -> FileError {
        match self.values.get(key) {
            Some((line, _)) => self.ini.fault(line, cause),
            None => FileError::new(&self.ini.name, cause),
        }
    }

    /// None if it is missing or empty.
    pub fn text(&self, key: &str) -> Option<&'a str> {
        let value = self.values.get(key)?.1.trim_matches('"');
        Some(value).filter(|value| !value.is_empty())
    }

    /// A missing or empty value is 0. So is one that is no number, with a warning.
    pub fn integer(&self, key: &str, warnings: &mut Vec<String>) -> i32 {
        let Some(text) = self.text(key) else {
            return 0;
        };
        switch(text)
            .or_else(|| text.parse().ok())
            .unwrap_or_else(|| {
                let value = leading_integer(text);
                let cause = format!("`{text}` is not a whole number, so {key} is read as {value}");
                warnings.push(self.fault(key, cause).to_string());
                value
            })
    }
}

/// The value of a word that stands for 1 or 0.
pub fn switch(text: &str) -> Option<i32> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Some(1),
        "false" | "no" | "off" => Some(0),
        _ => None,
    }
}

/// An optional sign and the digits after it; 0 if there are none.
pub fn leading_integer(text: &str) -> i32 {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).bytes();
    let value = digits
        .take_while(u8::is_ascii_digit)
        .fold(0i32, |value, digit| {
            value.wrapping_mul(10).wrapping_add((digit - b'0').into())
        });
    if text.starts_with('-') {
        value.wrapping_neg()
    } else {
        value
    }
}
