//! What it is to get past an obstacle, and the changes that might let the player do so.

use glam::Vec3;

use crate::engine::{ActorId, Failure, Input, Lead, Update, World};
use crate::games::earthsiege::battle::Battle;
use crate::games::earthsiege::view::shapes;
use crate::games::earthsiege::{GAME, STEER_AXIS, THROTTLE_AXIS};

/// How long a turn is held, and how long before the collision it may start.
const STEERING_SECONDS: [f64; 3] = [0.5, 1.0, 2.0];
const LOOK_BACK_SECONDS: f64 = 4.0;

/// The way that he was going, and 1 or -1 for forwards or backwards.
fn course(update: &Update) -> Option<(Vec3, i16)> {
    let herc = update.states::<Battle>()?.0.herc(update.actor)?;
    let sign = herc.body.rate.signum();
    (sign != 0 && !herc.ramming).then(|| (shapes::forward(herc.body.yaw) * f32::from(sign), sign))
}

fn full(axis: usize, sign: i16) -> Input {
    let mut input = Input::default();
    input.axes[axis] = sign * GAME.axes[axis].limit;
    input
}

/// He is past once he is farther along his way than `far`.
fn failure(update: &Update, what: &str, far: f32, mut leads: Vec<Lead>) -> Option<Failure> {
    let ((way, sign), frame, id) = (course(update)?, update.frame - 1, update.actor);
    if update.before.actor_position(id)?.dot(way) > far {
        return None;
    }
    for seconds in STEERING_SECONDS {
        leads.extend([1, -1].map(|side| Lead::Press {
            input: full(STEER_AXIS, side),
            starts: frame.saturating_sub(update.updates_in(LOOK_BACK_SECONDS))..frame,
            updates: update.updates_in(seconds),
        }));
    }
    let is_past =
        move |world: &dyn World| world.actor_position(id).is_some_and(|it| it.dot(way) > far);
    Some(Failure {
        frame,
        persistence: full(THROTTLE_AXIS, -sign),
        aim: format!("gets past {what}"),
        made_it: Box::new(is_past),
        leads,
    })
}

pub fn object(update: &Update, index: usize, what: &str) -> Option<Failure> {
    let ((way, _), object) = (
        course(update)?,
        &update.states::<Battle>()?.0.level.objects[index],
    );
    let (field, left) = (&object.field, Vec3::Z.cross(way));
    let rows = 0..i64::from(field.rows);
    let cells = rows.flat_map(|row| (0..field.columns.into()).map(move |column| [column, row]));
    let solid = cells.filter(|cell| field.cell_height(*cell) != 0);
    let corners = solid.flat_map(|cell| shapes::cell_outline(object, cell, 0));
    let far = corners.map(|it| it.dot(way)).reduce(f32::max)?;
    let (_, sign) = course(update)?;
    let sides = [(1.0, "to his left"), (-1.0, "to his right")];
    let radius = object.radius.unsigned_abs();
    let moves = sides.map(|(side, words)| Lead::Move {
        object: what.to_owned(),
        way: left * side * f32::from(sign),
        words,
        most: radius.saturating_mul(2),
        large: radius.max(1),
    });
    failure(update, what, far, moves.into())
}

pub fn actor(update: &Update, id: ActorId, what: &str) -> Option<Failure> {
    let ((way, _), (battle, _)) = (course(update)?, update.states::<Battle>()?);
    let other = battle.actors.get(id)?.presence()?;
    let reach = i64::from(other.radius) + i64::from(battle.herc(update.actor)?.body.profile.radius);
    let (axis, from) = match way.x.abs() < way.y.abs() {
        true => ("x", i64::from(other.position.x)),
        false => ("y", i64::from(other.position.y)),
    };
    let moves = [1, -1].map(|side| Lead::Set {
        path: format!("{id}.position.{axis}"),
        frame: update.frame - 1,
        from,
        to: from + side * 3 * reach,
    });
    let far = other.position.drawn().dot(way) + reach as f32;
    let mut failure = failure(update, what, far, moves.into())?;
    // One that walks on ahead of him has not been passed.
    let (is_past_its_place, own) = (failure.made_it, update.actor);
    failure.made_it = Box::new(move |world| {
        let [own, other] = [own, id].map(|it| world.actor_position(it).map(|it| it.dot(way)));
        is_past_its_place(world) && own > other
    });
    Some(failure)
}
