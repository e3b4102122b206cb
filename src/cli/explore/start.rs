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
        let (frame, mut changes) = (session.last_frame(), Vec::new());
        let run =
            |session: &mut Session, command| session.run(command).map_err(|it| it.to_string());
        if let Some(name) = &self.from {
            run(session, Command::Seek(frame))?;
            // What the take expects at its end would be tested with him at the marker.
            let expectations = session
                .recording()
                .current
                .expectations
                .iter()
                .enumerate()
                .rev();
            let last = expectations.filter(|(_, it)| it.frame == frame);
            changes.extend(last.map(|(index, _)| Command::RemoveExpectation(index)));
            changes.push(Command::Edit(Edit::to_marker(name)));
        }
        let count = changes.len();
        changes.into_iter().try_for_each(|it| run(session, it))?;
        let search = search(session.timeline(), frame).map_err(|it| it.to_string())?;
        (0..count).try_for_each(|_| run(session, Command::Undo))?;
        Ok(search)
    }
}
