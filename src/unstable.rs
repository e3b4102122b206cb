//! What this package's own binary, tests, benchmarks and fuzzer need beyond the public interface.
//!
//! Nothing here is covered by the version number. Any release can change or remove it.

use std::ops::Range;

pub use crate::cli::main;
pub use crate::console::completion::complete;
pub use crate::console::log::take_log;
pub use crate::timeline::compare::{CompareOptions, Rival};
pub use crate::timeline::job::Job;
pub use crate::timeline::replay::survey::Survey;
pub use crate::timeline::session::autosave::Autosave;
pub use crate::timeline::session::leftover::Leftover;
pub use crate::timeline::sweep::tiles::heat;
#[cfg(feature = "gui")]
pub use crate::ui::App;

use crate::console::{ConsoleError, Reply};
use crate::timeline::sweep::{Results, Tile};
use crate::timeline::{
    Command, CommandError, CompareError, Comparison, FileStates, Progress, Series, Session,
    Timeline,
};

/// Earthsiege's rules, one by one.
pub mod earthsiege {
    pub use crate::games::earthsiege::*;
}

/// Redguard's rules, one by one.
pub mod redguard {
    pub use crate::games::redguard::*;
}

/// Declares a trait that offers some of a type's crate-private methods under their own names.
macro_rules! expose {
    (
        $(#[doc = $doc:literal])+
        trait $name:ident for $type:ty {
            $(fn $method:ident($this:ident: $receiver:ty $(, $argument:ident: $kind:ty)*) $(-> $result:ty)?;)+
        }
    ) => {
        $(#[doc = $doc])+
        pub trait $name {
            $(fn $method($this: $receiver $(, $argument: $kind)*) $(-> $result)?;)+
        }

        impl $name for $type {
            $(fn $method($this: $receiver $(, $argument: $kind)*) $(-> $result)? {
                <$type>::$method($this $(, $argument)*)
            })+
        }
    };
}

expose! {
    /// How the window works a session: a slice at a time, and watching its files.
    trait SessionInternals for Session {
        fn start(self: &mut Self, command: Command) -> Result<(), CommandError>;
        fn catch_up(self: &mut Self, go_on: impl FnMut() -> bool);
        fn is_catching_up(self: &Self) -> bool;
        fn search_progress(self: &Self) -> Option<(usize, f32)>;
        fn scene_files(self: &Self) -> FileStates;
    }
}

expose! {
    /// The caches behind the window's plots, and comparing under a [`Job`].
    trait TimelineInternals for Timeline {
        fn compare(self: &mut Self, rival: Rival, options: &CompareOptions, progress: &Progress) -> Result<Comparison, CompareError>;
        fn cache_bytes(self: &Self) -> usize;
        fn want_series(self: &mut Self, texts: impl IntoIterator<Item = &'static str>);
        fn gather(self: &mut Self, go_on: impl FnMut() -> bool);
        fn series(self: &Self, text: &str) -> Option<&Series>;
        fn values(self: &mut Self, text: &str, frames: Range<usize>) -> Vec<f64>;
        fn points(self: &mut Self, text: &str, frames: Range<usize>, columns: usize) -> Vec<(usize, f64)>;
    }
}

expose! {
    /// The cells of a sweep's map.
    trait ResultsInternals for Results {
        fn tiles(self: &Self, slice: &[Option<usize>]) -> Vec<Tile>;
    }
}

/// Starts a console line, and does not wait for a replay, a search, an export or a comparison.
pub fn start_line(session: &mut Session, line: &str) -> Result<Reply, ConsoleError> {
    crate::console::start(session, line)
}
