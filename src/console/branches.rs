//! Commands for branches and bookmarks.

use super::{Arguments, Outcome, Verb, issue, listing};
use crate::timeline::{Command, Session};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "branch fork|switch|rename|delete NAME",
        description: "Copies this branch and goes to the copy, goes to another, renames this one, or deletes another.",
        run: branch,
    },
    Verb {
        usage: "branches",
        description: "Lists the branches, with the frame at which each parts from this one.",
        run: branches,
    },
    Verb {
        usage: "bookmark NAME",
        description: "Names this frame, for `seek NAME`.",
        run: |session, arguments| {
            let name = arguments.remainder("NAME")?.into();
            issue(session, Command::AddBookmark(session.frame(), name))
        },
    },
    Verb {
        usage: "unbookmark NAME",
        description: "Removes a bookmark.",
        run: |session, arguments| {
            let name = arguments.remainder("NAME")?.into();
            issue(session, Command::RemoveBookmark(name))
        },
    },
    Verb {
        usage: "bookmarks",
        description: "Lists this branch's bookmarks.",
        run: |session, _| {
            let all = session.recording().current.bookmarks.iter();
            listing(
                all.map(|one| format!("frame {}: {}", one.frame, one.name)),
                "no bookmarks",
            )
        },
    },
];

fn branch(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let action = arguments.word("what to do")?.to_ascii_lowercase();
    let current = session.recording().current.name.clone();
    let command = match action.as_str() {
        "fork" if arguments.is_empty() => {
            Command::Fork(session.recording().free_branch_name("branch"))
        }
        "fork" => Command::Fork(arguments.remainder("NAME")?.into()),
        "switch" => Command::SwitchBranch(arguments.remainder("NAME")?.into()),
        "rename" => Command::RenameBranch {
            old: current,
            new: arguments.remainder("NAME")?.into(),
        },
        "delete" => Command::DeleteBranch(arguments.remainder("NAME")?.into()),
        other => return Err(arguments.unexpected(other)),
    };
    issue(session, command)
}

fn branches(session: &mut Session, _: Arguments) -> Outcome {
    let recording = session.recording();
    let lines = recording.branches().into_iter().map(|branch| {
        let (mark, relation) = match branch.parts_from(&recording.current) {
            _ if branch.name == recording.current.name => ('*', String::new()),
            Some(frame) => (' ', format!(", parts at frame {frame}")),
            None => (' ', ", the same as this one".into()),
        };
        format!(
            "{mark} {}: to frame {}{relation}",
            branch.name,
            branch.last_frame()
        )
    });
    listing(lines, "")
}
