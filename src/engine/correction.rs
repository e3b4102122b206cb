//! Rules that a release has corrected, so that the hashes which they moved are not blamed on users.

use super::World;

/// One corrected rule.
#[derive(Debug)]
pub(crate) struct Correction {
    /// The first [`Game::rules_version`](super::Game::rules_version) that has it.
    pub rules_version: u32,
    /// The rule as it now is.
    pub what: &'static str,
    /// Whether it can have made a difference between these states of consecutive frames.
    pub can_show: fn(&dyn World, &dyn World) -> bool,
    /// Gives a state the Nth guess at what it held before the rule, where that has no effect on
    /// play. It says whether there is an Nth.
    pub guess_old: Option<fn(&mut dyn World, usize) -> bool>,
    /// Whether it can also change the scene as loaded.
    pub changes_scene: bool,
}

impl Correction {
    pub const fn new(
        rules_version: u32,
        what: &'static str,
        can_show: fn(&dyn World, &dyn World) -> bool,
    ) -> Self {
        Self {
            rules_version,
            what,
            can_show,
            guess_old: None,
            changes_scene: false,
        }
    }
}
