//! The engines, and the scenes and example recordings built into the program.

use crate::engine::Game;

/// Every engine.
pub static GAMES: &[&Game] = &[
    &crate::games::redguard::GAME,
    &crate::games::earthsiege::GAME,
    &crate::games::fairlight::GAME,
];

/// The scene that opens when none is named.
pub const DEFAULT_SCENE: &str = "course";

/// A file from `saves/` that is part of the program.
#[derive(Debug)]
#[non_exhaustive]
pub struct BuiltIn {
    /// The name that opens it: its path in `saves/` without the extension.
    pub name: &'static str,
    /// Its RON text.
    pub text: &'static str,
}

impl BuiltIn {
    /// Whether it is a scene. Examples are recordings, in a folder named after their scene.
    pub fn is_scene(&self) -> bool {
        !self.name.contains('/')
    }
}

/// Every built-in scene and example, by name.
pub static BUILT_IN: &[BuiltIn] = &include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// Every built-in sweep, by its file's name less `.sweep.ron`.
pub static SWEEPS: &[BuiltIn] = &include!(concat!(env!("OUT_DIR"), "/sweeps.rs"));

/// The built-in sweep with this name, in any letter case.
pub fn sweep(name: &str) -> Option<&'static BuiltIn> {
    let mut all = SWEEPS.iter();
    all.find(|sweep| sweep.name.eq_ignore_ascii_case(name))
}

/// The engine with this name, in any letter case.
pub fn game(name: &str) -> Option<&'static Game> {
    let mut games = GAMES.iter().copied();
    games.find(|game| game.name.eq_ignore_ascii_case(name))
}

/// The built-in scene or example with this name, in any letter case.
pub fn built_in(name: &str) -> Option<&'static BuiltIn> {
    let mut all = BUILT_IN.iter();
    all.find(|built_in| built_in.name.eq_ignore_ascii_case(name))
}

/// The margins of every game, which only this module can list.
#[cfg(test)]
mod margin_tests {
    use glam::Mat3;

    use crate::engine::{Margin, Ruler};
    use crate::registry::GAMES;

    fn margin(id: &str, measured: f64, limit: f64) -> Margin {
        let mut rules = GAMES.iter().flat_map(|game| game.rules);
        let rule = rules.find(|rule| rule.id == id).unwrap();
        rule.margin(measured, limit)
    }

    #[test]
    fn every_margin_says_what_it_brings_about_and_whether_it_was_met() {
        let rules = GAMES.iter().flat_map(|game| game.rules);
        for rule in rules.filter(|rule| rule.relation.is_some()) {
            let effect = rule.effect().unwrap();
            assert!(effect.contains(' '), "{}", rule.id);
            // Under, at and over the limit.
            let expected = match rule.margin(0, 0).rule {
                "below" => [true, false, false],
                "at most" => [true, true, false],
                "at least" => [false, true, true],
                "above" => [false, false, true],
                _ => [true, false, true],
            };
            for (measured, is_met) in (9..).zip(expected) {
                let margin = rule.margin(measured, 10);
                let text = margin.to_string();
                assert!(text.ends_with(&format!(" to {effect}")), "{text}");
                assert_eq!(text.contains(" is enough to "), is_met, "{text}");
                assert_eq!(text.contains(", must be "), !is_met, "{text}");
                let json = serde_json::to_value(margin).unwrap();
                assert_eq!(json["met"], is_met);
                assert_eq!(json["effect"], effect);
                assert_eq!(json["measured"], f64::from(measured));
            }
        }
    }

    #[test]
    fn angles_are_shown_in_degrees_beside_their_raw_numbers() {
        // The cosine of 60° is a half, and 161/256 is that of 51.03°.
        assert_eq!(
            margin("face.is-ground", -128.0, -161.0).to_string(),
            "slope is 60° (normal y -128), must be at most 51° (-161) to count as ground"
        );
        // 46341 is 65536 over the root of 2, and 60000/65536 is the cosine of 23.72°.
        assert_eq!(
            margin("body.meets-squarely", -46341.0, -60000.0).to_string(),
            "angle from head-on is 45° (dot product -46341); above 23.7° (-60000) is enough to slide along it"
        );
        let degrees = |id, measured, limit| margin(id, measured, limit).degrees();
        assert_eq!(degrees("ledge.is-faced", 512.0, 256.0), Some((90.0, 45.0)));
        // Rounding can leave a normal a little too long.
        assert_eq!(degrees("face.is-ground", -257.0, 256.0), Some((0.0, 180.0)));
        assert_eq!(degrees("push.light-enough", 19.0, 23.0), None);
    }

    #[test]
    fn only_lengths_are_shown_in_metres() {
        let ruler = Ruler::of_mesh(Mat3::IDENTITY, 1.0, 80.0, true, Default::default());
        let text = |id| margin(id, 120.0, 40.0).measured_by(ruler).to_string();
        assert!(
            text("face.within-sphere").contains("is 120 (1.50 m), must be at most 40 (0.50 m)")
        );
        assert!(text("support.ranks-best").contains("is 120, must be at most 40 to"));
    }
}
