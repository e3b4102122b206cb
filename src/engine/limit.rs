//! How large a level can be.

/// The most that a world has of something.
#[derive(Clone, Copy)]
pub(crate) struct Limit(pub &'static str, pub usize);

pub(crate) const FACES: Limit = Limit("faces", 2_000_000);

impl Limit {
    pub fn check(self, count: usize) -> Result<(), String> {
        match self {
            Self(what, most) if count > most => Err(format!(
                "a level has at most {most} {what}, and this one has more"
            )),
            _ => Ok(()),
        }
    }
}
