//! Where `explore` and `route` start.

use crate::engine::Edit;
use crate::timeline::{Command, Session, Timeline};

#[derive(clap::Args)]
pub struct Start {
    /// Put him at this marker first, such as a mesh's floor-2
    #[arg(long, value_name = "MARKER")]
    from: Option<String>,
}

impl Start {
    /// Sets a search up from the recording's last frame. The recording is left as it was.
    pub fn set_up<T, E: ToString>(
        &self,
        session: &mut Session,
        search: impl FnOnce(&mut Timeline, usize) -> Result<T, E>,
    ) -> Result<T, String> {
        let frame = session.last_frame();
        let run =
            |session: &mut Session, command| session.run(command).map_err(|it| it.to_string());
        if let Some(name) = &self.from {
            run(session, Command::Seek(frame))?;
            run(session, Command::Edit(Edit::to_marker(name)))?;
        }
        let search = search(session.timeline(), frame).map_err(|it| it.to_string())?;
        if self.from.is_some() {
            run(session, Command::Undo)?;
        }
        Ok(search)
    }
}
