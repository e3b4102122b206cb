//! The questions that people ask of an update.

use crate::engine::{Diagnosis, EventKind, Question};

pub const ALL: &[Question] = &[Question {
    name: "way",
    text: "What was in the way?",
    otherwise: "Nothing has been in the way",
    player_only: false,
    applies: |evidence| evidence.events().any(|(_, it)| it.kind == EventKind::Hit),
    explain: |past, frame| {
        let update = past.probed(frame);
        let hit = update
            .evidence()
            .events()
            .find(|(_, it)| it.kind == EventKind::Hit)?;
        Some(Diagnosis::of_event(
            frame,
            hit,
            "obstacle",
            hit.1.text.clone(),
        ))
    },
}];
