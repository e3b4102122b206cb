//! What this package's own tests, benchmarks and fuzzer need beyond the public interface.
//!
//! Nothing here is covered by the version number. Any release can change or remove it.

pub use crate::console::completion::complete;
pub use crate::console::log::take_log;
pub use crate::system::job::Job;
pub use crate::timeline::replay::survey::Survey;
pub use crate::timeline::session::autosave::Autosave;
pub use crate::timeline::session::leftover::Leftover;
#[cfg(feature = "gui")]
pub use crate::ui::App;

use crate::console::{ConsoleError, Reply};
use crate::timeline::Session;

/// Earthsiege's rules, one by one.
pub mod earthsiege {
    pub use crate::games::earthsiege::*;
}

/// Redguard's rules, one by one.
pub mod redguard {
    pub use crate::games::redguard::*;
}

/// Starts a console line, and does not wait for a replay, a search, an export or a comparison.
pub fn start_line(session: &mut Session, line: &str) -> Result<Reply, ConsoleError> {
    crate::console::Console::default().start(session, line)
}
