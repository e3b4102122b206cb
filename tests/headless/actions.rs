//! Random things that a user does, for the property tests.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use stridescope::engine::field::{Format, Path, Value};
use stridescope::engine::{Edit, Input, Keys, Timing, World};
use stridescope::timeline::{Brush, Command, Mode, Session, Trigger};

/// Something a user does, in terms that fit any scene.
#[derive(Clone, Debug)]
pub enum Action {
    Plain(Command),
    Seek(Index),
    Hold(u16, i16, Timing),
    Set(Place, Number),
    Drag(Place, Number),
    SetFromStart(Place, Number),
    Spawn(Index),
    Remove(Index),
    Explain,
    Freeze(Place, Number),
    Travel(Travel, Index, usize),
}

/// A change to the past, made at some frame and over some number of them.
#[derive(Clone, Copy, Debug)]
pub enum Travel {
    Paint(bool),
    Stroke,
    Insert,
    Delete,
    Copy,
    Paste(bool),
    MoveEdit,
    MoveEdits,
    RemoveEdit,
    Fork,
    Switch,
    DeleteBranch,
    Bookmark,
}

/// A walk down the field tree, so that a lone setting is as likely as a long list.
#[derive(Clone, Debug)]
pub struct Place {
    in_player: bool,
    turns: [Index; 8],
}

#[derive(Clone, Debug)]
pub enum Number {
    Least,
    Greatest,
    Small(i8),
    Any(u64),
}

pub fn place() -> impl Strategy<Value = Place> {
    any::<(bool, [Index; 8])>().prop_map(|(in_player, turns)| Place { in_player, turns })
}

pub fn number() -> impl Strategy<Value = Number> {
    prop_oneof![
        Just(Number::Least),
        Just(Number::Greatest),
        (-2..=16i8).prop_map(Number::Small),
        any::<u64>().prop_map(Number::Any),
    ]
}

pub fn hold() -> impl Strategy<Value = Action> {
    let timing = prop_oneof![
        Just(Timing::default()),
        Timing::FRAME_RATES.prop_map(Timing::Fps),
        (1..=30u16).prop_map(Timing::Fps),
        (Timing::SCALES, any::<u8>()).prop_map(|(scale, ticks)| Timing::Fixed { scale, ticks }),
    ];
    // Two masks make few keys at once likelier, as in play.
    (any::<(u16, u16, i16)>(), timing)
        .prop_map(|((a, b, axis), timing)| Action::Hold(a & b, axis, timing))
}

pub fn step() -> impl Strategy<Value = Action> {
    (1..12usize).prop_map(|count| Action::Plain(Command::Step(count)))
}

fn travel() -> impl Strategy<Value = Action> {
    use Travel::*;
    let kinds = vec![
        Paint(true),
        Paint(false),
        Stroke,
        Stroke,
        Insert,
        Delete,
        Copy,
        Paste(true),
        Paste(false),
        MoveEdit,
        MoveEdits,
        RemoveEdit,
        Fork,
        Fork,
        Switch,
        Switch,
        DeleteBranch,
        Bookmark,
    ];
    (select(kinds), any::<Index>(), 1..9usize)
        .prop_map(|(kind, at, count)| Action::Travel(kind, at, count))
}

pub fn any_action() -> impl Strategy<Value = Action> {
    let rare = vec![
        Command::Restart,
        Command::EndDrag,
        Command::SetMode(Mode::Record),
        Command::SetMode(Mode::Replay),
        Command::StepStage(3),
        Command::StepStage(-2),
        Command::AddWatch("frame * 2".into()),
        Command::AddBreakpoint(Trigger::Change("player".into())),
        Command::ContinueBack,
        Command::Until {
            condition: "frame % 7 == 0".into(),
            limit: 5,
        },
    ];
    prop_oneof![
        6 => step(),
        9 => travel(),
        1 => (place(), number()).prop_map(|(place, number)| Action::Freeze(place, number)),
        3 => hold(),
        3 => any::<Index>().prop_map(Action::Seek),
        3 => (place(), number()).prop_map(|(place, number)| Action::Set(place, number)),
        1 => (place(), number()).prop_map(|(place, number)| Action::Drag(place, number)),
        1 => (place(), number()).prop_map(|(place, number)| Action::SetFromStart(place, number)),
        1 => any::<Index>().prop_map(Action::Spawn),
        1 => any::<Index>().prop_map(Action::Remove),
        1 => Just(Action::Explain),
        3 => select(vec![Command::Undo, Command::Undo, Command::Redo]).prop_map(Action::Plain),
        2 => select(rare).prop_map(Action::Plain),
    ]
}

impl Place {
    fn pick(&self, number: &Number, world: &dyn World) -> Option<(Path, Value)> {
        let player = world.player().filter(|_| self.in_player);
        let mut path = player.map_or_else(Path::root, |id| Path::actor(world, id));
        for turn in &self.turns {
            match path.field(world)?.node().child_count() {
                0 => break,
                count => path = path.child(turn.index(count)),
            }
        }
        let scalar = path.scalar(world).ok()?;
        let value = match (number, scalar.format) {
            (Number::Least, Format::Float) => Value::Float(f32::MIN),
            (Number::Greatest, Format::Float) => Value::Float(f32::MAX),
            (Number::Any(bits), Format::Float) => Value::Float(f32::from_bits(*bits as u32)),
            (Number::Least, _) => Value::Int(scalar.min),
            (Number::Greatest, _) => Value::Int(scalar.max),
            (Number::Small(small), _) => Value::Int((*small).into()),
            (Number::Any(bits), _) => {
                let span = scalar.max.abs_diff(scalar.min).saturating_add(1);
                Value::Int(scalar.min.wrapping_add_unsigned(bits % span))
            }
        };
        Some((path, value))
    }

    fn edit(&self, number: &Number, world: &dyn World) -> Option<Edit> {
        let (path, value) = self.pick(number, world)?;
        Some(Edit::Set(path.text(world), value))
    }
}

impl Action {
    pub fn perform(&self, session: &mut Session) {
        if let Some(command) = self.command(session) {
            // Refusals, such as an undo with nothing to undo, are part of the mix.
            let _ = session.run(command);
        } else {
            session.explanation();
        }
    }

    pub fn command(&self, session: &Session) -> Option<Command> {
        let world = session.state();
        let actor = |index: &Index| {
            let ids = world.actor_ids();
            (!ids.is_empty()).then(|| *index.get(&ids))
        };
        Some(match self {
            Self::Plain(command) => command.clone(),
            Self::Seek(index) => Command::Seek(index.index(session.last_frame() + 1)),
            Self::Hold(mask, axis, timing) => Command::Hold(input(world, *mask, *axis, *timing)),
            Self::Set(place, number) => Command::Edit(place.edit(number, world)?),
            Self::Drag(place, number) => Command::Drag(place.edit(number, world)?),
            Self::SetFromStart(place, number) => {
                let (path, value) = place.pick(number, world)?;
                Command::SetFromStart(path, value)
            }
            Self::Spawn(index) => Command::Edit(Edit::Spawn(actor(index)?)),
            Self::Remove(index) => Command::Edit(Edit::Remove(actor(index)?)),
            Self::Explain => return None,
            Self::Freeze(place, number) => {
                let (path, value) = place.pick(number, world)?;
                Command::Freeze(path, value)
            }
            Self::Travel(kind, at, count) => kind.command(session, at, *count)?,
        })
    }
}

impl Travel {
    fn command(self, session: &Session, at: &Index, count: usize) -> Option<Command> {
        let (recording, game) = (session.recording(), session.game());
        let frame = at.index(recording.current.last_frame() + 1);
        let frames = frame..frame + count;
        let brush = match game.keys.len() {
            0 => Brush::Axis(count % game.axes.len(), 1),
            keys => Brush::Press(Keys::single(count % keys)),
        };
        let edits = recording.current.edit_ids();
        let edit = edits.get(count % edits.len().max(1)).map(|(_, id)| *id);
        let branch = at.get(&recording.branches()).name.clone();
        Some(match self {
            Self::Paint(true) => Command::Paint(frames, vec![brush]),
            Self::Paint(false) => Command::Paint(frames, vec![Brush::Clear]),
            Self::Stroke => Command::Stroke(frames, vec![brush]),
            Self::Insert => Command::InsertFrames(frames),
            Self::Delete => Command::DeleteFrames(frames),
            Self::Copy => Command::Copy(frames),
            Self::Paste(true) => Command::PasteInserting(frame),
            Self::Paste(false) => Command::Paste(frame),
            Self::MoveEdit => Command::MoveEdit(edit?, frame),
            Self::MoveEdits => Command::MoveEdits {
                from: edits.first()?.0,
                to: frame,
            },
            Self::RemoveEdit => Command::RemoveEdit(edit?),
            Self::Fork => Command::Fork(recording.free_branch_name("other")),
            Self::Switch => Command::SwitchBranch(branch),
            Self::DeleteBranch => Command::DeleteBranch(branch),
            Self::Bookmark => Command::AddBookmark(frame, format!("mark {count}")),
        })
    }
}

fn input(world: &dyn World, mask: u16, axis: i16, timing: Timing) -> Input {
    let held = (0..world.game().keys.len()).filter(|index| mask >> index & 1 == 1);
    let mut input = Input {
        keys: held.fold(Keys::NONE, |keys, index| keys | Keys::single(index)),
        timing,
        ..Input::default()
    };
    for (value, spec) in input.axes.iter_mut().zip(world.game().axes) {
        *value = axis % spec.limit.saturating_add(1);
    }
    input
}
