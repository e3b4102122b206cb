//! The cheats, each of which is one field of the state.

use super::{Arguments, ConsoleError, Outcome, Reply, Verb, listing, state, words_of};
use crate::engine::Edit;
use crate::engine::field::{Path, Value};
use crate::timeline::{Command, Session};

macro_rules! cheats {
    ($($name:literal $path:literal $description:literal)*) => {
        const PATHS: &[(&str, &str)] = &[$(($name, $path)),*];

        pub(super) const VERBS: &[Verb] = &[
            $(Verb {
                usage: concat!($name, " [= VALUE]"),
                description: $description,
                run: |session, arguments| in_console(session, $name, arguments),
            },)*
            Verb {
                usage: "typed CHEAT",
                description: "Toggles a cheat as typing it during play does: 0 becomes 1, and anything else 0.",
                run: typed,
            },
            Verb {
                usage: "oracle",
                description: "Lists the cheats with their values.",
                run: oracle,
            },
        ];
    };
}

cheats! {
    "magiccarpet" "cheats.magiccarpet" "At 1 the player keeps his height and never falls."
    "yeahbaby" "cheats.yeahbaby" "Lets the `cheats.fly_` fields fly the player."
    "drevil" "cheats.drevil" "Keeps the player from harm."
    "drno" "cheats.drno" "Stops every actor but the player."
    "goldfinger" "cheats.goldfinger" "Keeps the torch burning."
    "neversaydie" "cheats.neversaydie" "Makes the player seem far away to scripts."
    "task" "settings.task_system" "At 1, as usual, scripts run."
    "animation" "settings.animation_system" "At 0 nothing is animated, and no step waits for its group."
    "moonraker" "cheats.moonraker" "Is only stored, as its effect is not known."
    "nodemarker" "cheats.nodemarker" "Is only stored, as navigation is not simulated."
    "oddjob" "cheats.oddjob" "Is only stored, as in the original."
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    PATHS.iter().map(|(name, _)| *name)
}

fn in_console(session: &mut Session, name: &str, arguments: Arguments) -> Outcome {
    let given = match words_of(&arguments)[..] {
        [] => None,
        [value] => Some(state(session)?.number(value).map_err(ConsoleError::Usage)?),
        _ => return Err(arguments.misuse("there is more than one value")),
    };
    change(session, name, |old| given.map_or((old + 1) & 1, i64::from))
}

fn typed(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let name = arguments.word("CHEAT")?;
    arguments.end()?;
    change(session, name, |old| (old == 0).into())
}

fn change(session: &mut Session, name: &str, new: impl Fn(i64) -> i64) -> Outcome {
    let found = PATHS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name));
    let unknown = || ConsoleError::no_such("cheat", name, names());
    let &(name, path) = found.ok_or_else(unknown)?;
    let value = new(value_at(session, path)?);
    session.run(Command::Edit(Edit::Set(path.into(), Value::Int(value))))?;
    Ok(Reply::Notice(match value {
        0 => format!("Cheat {name} turned off"),
        1 => format!("Cheat {name} turned on"),
        _ => format!("Cheat {name} is {value}"),
    }))
}

fn value_at(session: &Session, path: &str) -> Result<i64, ConsoleError> {
    Ok(Path::parse(path, session.state())?
        .get(session.state())
        .map_or(0, Value::as_int))
}

fn oracle(session: &mut Session, _: Arguments) -> Outcome {
    let lines = PATHS
        .iter()
        .map(|(name, path)| Ok(format!("{name} = {}", value_at(session, path)?)));
    listing(lines.collect::<Result<Vec<_>, ConsoleError>>()?, "")
}
