//! What is done with a scene that has loaded.

use std::hint::black_box;

use stridescope::engine::field::changes;
use stridescope::engine::{Detail, FileError, Input, Keys, Observer, World};
use stridescope::timeline::Document;

/// Plays what opened, or words the refusal.
pub fn outcome(opened: Result<Document, FileError>, updates: usize) {
    match opened {
        Ok(document) => scene(document.scene, updates),
        Err(error) => drop(black_box(error.to_string())),
    }
}

/// Runs updates with and without an observer, which must make no difference, and draws the result.
pub fn scene(mut observed: Box<dyn World>, updates: usize) {
    let mut plain = observed.clone();
    let key_count = plain.game().keys.len();
    for update in 0..updates {
        // The first key, which is forward, is held for longest.
        let key = update.saturating_sub(2).checked_rem(key_count);
        let input = Input {
            keys: key.map_or(Keys::NONE, Keys::single),
            ..Input::default()
        };
        observed.update(&input, &mut Observer::new(Detail::Probes));
        plain.update(&input, &mut Observer::off());
    }
    assert_eq!(changes(plain.as_ref(), observed.as_ref()), []);
    for id in plain.actor_ids() {
        black_box(plain.actor_view(id));
    }
    black_box((plain.markers(), plain.ending()));
}
