//! A fall: what it began from, how long it took and what it cost.

use glam::IVec3;

use super::{life_lost, passing, subject};
use crate::engine::{ActorId, Diagnosis, Evidence, Past, Surprise, Update, actor_name, counted};
use crate::games::fairlight::behaviour::{HARMLESS_FALL_PASSES, JUMP_PASSES};
use crate::games::fairlight::bytes::{Behaviour, Class};
use crate::games::fairlight::room::{KNIGHT, Room};
use crate::games::fairlight::rules;

/// A climb's last pass is this many after its start.
const CLIMB_REACH: usize = 5;
/// The passes in which he can fall through every height that a byte holds.
const LONGEST_FALL: usize = 128;

pub fn applies(evidence: &Evidence) -> bool {
    let room = evidence.world.downcast_ref::<Room>();
    let is_falling = room.is_some_and(|it| it.fall_count > 0 && it.life > 0);
    is_falling
        || evidence
            .event(&[rules::FALL_LANDS, rules::MEETING_VANISHES])
            .is_some()
}

pub fn explain(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.update(frame);
    let (before, after) = update.states::<Room>()?;
    let evidence = update.evidence();
    if evidence.event(&[rules::MEETING_VANISHES]).is_some() {
        return pit(past, frame);
    }
    if after.actors.get(KNIGHT)?.is_hidden() {
        let vanishing = past
            .back_from(frame)
            .take(LONGEST_FALL)
            .find(|it| it.evidence().event(&[rules::MEETING_VANISHES]).is_some())?;
        return pit(past, vanishing.frame);
    }
    let landing = evidence.event(&[rules::FALL_LANDS]);
    let passes = landing.map_or(after.fall_count, |_| before.fall_count);
    let has = |update: &Update, rule| update.evidence().event(&[rule]).is_some();
    // A new fall can start in the pass that ends this one.
    let mut earlier = past.back_from(frame).skip(usize::from(landing.is_some()));
    let start = earlier.find(|it| {
        // A push in the air starts the fall again, but not its count.
        has(it, rules::FALL_STARTS)
            && it
                .states::<Room>()
                .is_some_and(|(_, it)| it.fall_count == 1)
    });
    let has_climbed = earlier
        .take(CLIMB_REACH)
        .any(|it| has(&it, rules::CLIMB_STARTS));
    let start = start
        .as_ref()
        .and_then(|it| Some((it.frame, it.states::<Room>()?.0)));
    let is_jumping = |room: &Room| {
        let knight = room.actors.get(KNIGHT);
        knight.is_some_and(|it| it.state.behaviour() == Behaviour::JUMPING)
    };
    let left = start.and_then(|(_, room)| support(room));
    let (origin, is_meant) = match (start, left) {
        (Some((at, room)), _) if is_jumping(room) => (
            format!("He began to come down from a jump at frame {at}"),
            passes <= JUMP_PASSES,
        ),
        (Some((at, _)), Some(left)) => (
            format!("He went off the edge of the {left} at frame {at}"),
            false,
        ),
        (Some(_), _) if has_climbed => ("A stair step had lifted him".into(), passes <= 2),
        _ => ("Nothing was under him".into(), false),
    };
    let length = format!(
        "{} units in {passes} {}",
        2 * u32::from(passes),
        if passes == 1 { "pass" } else { "passes" }
    );
    let cost = match passes.saturating_sub(HARMLESS_FALL_PASSES) {
        0 => format!("A fall of up to {HARMLESS_FALL_PASSES} passes costs nothing."),
        points => format!(
            "Each pass over {HARMLESS_FALL_PASSES} costs LIFE on landing: {} here.",
            counted(points.into(), "point")
        ),
    };
    let is_harmful = passes > HARMLESS_FALL_PASSES;
    let text = match support(landing.map_or(after, |_| before)) {
        Some(onto) => format!("{origin}, and he fell {length}, onto the {onto}. {cost}"),
        None => {
            format!("{origin}, and he has fallen {length} so far. Keys do not steer a fall. {cost}")
        }
    };
    let mut answer = match landing {
        Some(event) if is_harmful => {
            Diagnosis::of_event(frame, event, "fall", text + &life_lost(before, after))
        }
        Some(event) => Diagnosis::of_event(frame, event, "fall", text),
        None => Diagnosis::new(frame, rules::FALL_STARTS, "fall", text),
    };
    answer.object = start.and_then(|(_, room)| support(room));
    Some(answer.rated(match (is_harmful, is_meant) {
        (true, _) => Surprise::Miss,
        (_, true) => Surprise::None,
        _ => Surprise::Ordinary,
    }))
}

/// The name of what he stands on.
fn support(room: &Room) -> Option<String> {
    Some(actor_name(room, room.support()?))
}

fn pit(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.probed(frame);
    let (room, after) = update.states::<Room>()?;
    let is_pit = |id: &ActorId| {
        room.actors
            .get(*id)
            .is_some_and(|it| it.kind.class() == Class::PIT)
    };
    let mut probes = update.evidence().probes();
    let (probe, pit) = probes.find_map(|it| Some((it, subject(it.1).filter(is_pit)?)))?;
    let what = actor_name(room, pit);
    let end = match after.can_revive() {
        true => "Using what he holds in the next pass gives LIFE back, but he stays hidden.",
        false => "The game is over.",
    };
    let text =
        format!("He touched the {what}. It is a pit floor: touching it takes all his LIFE. {end}");
    let is_here = |it: &std::rc::Rc<Update>| {
        it.states::<Room>()
            .is_some_and(|(it, _)| it.visits == room.visits)
    };
    let last_step = past
        .back_from(frame)
        .take(LONGEST_FALL)
        .take_while(is_here)
        .find_map(|it| {
            let it = past.probed(it.frame);
            let wanted = it
                .evidence()
                .stages()
                .filter_map(|(_, it)| it.wanted_move)
                .last()?;
            let way = wanted.as_ivec3().signum().with_y(0);
            (way != IVec3::ZERO).then_some((it, way))
        });
    let failure =
        last_step.and_then(|(step, way)| passing::failure(&step, step.frame - 1, pit, way));
    let answer = Diagnosis::of_probe(frame, probe, "pit", text).about(what);
    Some(answer.rated(Surprise::Miss).failing(failure))
}
