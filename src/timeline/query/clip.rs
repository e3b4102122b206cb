//! Whether the player got into or through something solid.
//!
//! This is plain geometry on the path of his origin. It has to be independent of the engine's own
//! collision tests, since it looks for the moves that they miss.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

use super::ground::Ground;
use super::surface::Surface;
use crate::engine::{ActorId, Barrier, FaceId, Form, Role, Shape, World};

/// Engines round their coordinates, so up to this far into a solid is still its surface.
const SKIN: f32 = 2.0;
/// Faces that a line meets within this distance of each other are at the same place.
const SAME_PLACE: f32 = 0.25;
/// The normals of two faces that make a corner, and not the two sides of a wall, have a greater
/// dot product than this. It stands for a corner of 60 degrees.
const SHARPEST_CORNER: f32 = -0.5;

/// A face is a wall if no more of its normal than this points up or down.
const UPRIGHT: f32 = 0.5;

/// The face by which the player got into or through something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::timeline) struct Clip {
    /// The face's number in its object.
    pub face: u32,
    /// The name of the object or actor that has it.
    pub object: String,
    pub is_from_behind: bool,
    /// Whether only his head went in.
    pub is_of_head: bool,
}

impl Clip {
    pub fn sentence(&self) -> String {
        let (object, face) = (&self.object, self.face);
        match (self.is_of_head, self.is_from_behind) {
            (true, _) => format!("His head gets into {object}, by face {face}."),
            (_, true) => format!("He gets into or through {object}, by the back of face {face}."),
            _ => format!("He gets into or through {object}, by face {face}."),
        }
    }
}

impl std::fmt::Display for Clip {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let side = ["", ", from behind"][usize::from(self.is_from_behind)];
        let part = ["", ", with his head"][usize::from(self.is_of_head)];
        write!(f, "{}, face {}{side}{part}", self.object, self.face)
    }
}

/// Where a line meets a face.
#[derive(Clone, Copy)]
struct Crossing {
    face: FaceId,
    carrier: Option<ActorId>,
    normal: Vec3,
    /// How far in front of the face the line starts and ends.
    heights: [f32; 2],
}

impl Crossing {
    /// How much of the line comes before it.
    fn share(&self) -> f32 {
        self.heights[0] / (self.heights[0] - self.heights[1])
    }

    fn is_entry(&self) -> bool {
        self.heights[1] < 0.0
    }

    /// Whether going in here and out there only cuts a corner, by less than `most`.
    fn cuts_corner_with(&self, exit: &Self, most: f32) -> bool {
        let inside = exit.share() - self.share();
        let depth = |it: &Self| (it.heights[0] - it.heights[1]).abs() * inside / 2.0;
        self.is_entry()
            && !exit.is_entry()
            && (self.carrier, self.face.owner) == (exit.carrier, exit.face.owner)
            && self.normal.dot(exit.normal) > SHARPEST_CORNER
            && depth(self).min(depth(exit)) < most
    }
}

/// A barrier's faces in its own coordinates, and how far they reach from its origin.
#[derive(Clone)]
struct Hull {
    form: Form,
    surfaces: Vec<Surface>,
    radius: f32,
}

/// Follows the player: [`Self::start`] at the state before an update, [`Self::check`] at the state
/// after it. Once it has seen a level's actors, neither allocates unless a face is crossed.
#[derive(Clone)]
pub(in crate::timeline) struct ClipTest {
    home: Arc<Ground>,
    /// Whether it follows the top of his head in place of his origin.
    follows_crown: bool,
    /// Whether his head's going into a wall counts too, and from his origin to its middle.
    minds_head: bool,
    neck: Option<Vec3>,
    /// The level that he has gone to, if it is not that of `home`.
    away: Option<Arc<Ground>>,
    hulls: BTreeMap<ActorId, Hull>,
    /// The player, his count of relocations, and his position.
    player: Option<(ActorId, u32, Vec3)>,
    /// From his position to the open side of a face whose skin he is in. The next line starts
    /// there, so that he cannot creep through unseen.
    lift: Vec3,
    barriers: Vec<Barrier>,
    earlier_barriers: Vec<Barrier>,
    crossings: Vec<Crossing>,
}

impl ClipTest {
    pub fn new(ground: Arc<Ground>) -> Self {
        Self {
            home: ground,
            follows_crown: false,
            minds_head: false,
            neck: None,
            away: None,
            hulls: BTreeMap::new(),
            player: None,
            lift: Vec3::ZERO,
            barriers: Vec::new(),
            earlier_barriers: Vec::new(),
            crossings: Vec::new(),
        }
    }

    /// Follows the top of his highest sphere, for an engine may let that through a ceiling.
    pub fn of_crown(ground: Arc<Ground>) -> Self {
        Self {
            follows_crown: true,
            ..Self::new(ground)
        }
    }

    /// Also counts the middle of his head going from the open into a wall, as under too low a lintel.
    pub fn with_head(ground: Arc<Ground>) -> Self {
        Self {
            minds_head: true,
            ..Self::new(ground)
        }
    }

    /// Takes a state as the one before the next update. It is needed only if that is not the state
    /// last checked, as after an edit.
    pub fn start(&mut self, world: &dyn World) {
        let before = self.player;
        if self.look_at(world) || self.player != before {
            self.lift = Vec3::ZERO;
        }
    }

    /// The first face that he went through since the last state.
    pub fn check(&mut self, world: &dyn World) -> Option<Clip> {
        let (before, lift) = (self.player, std::mem::take(&mut self.lift));
        let is_new_level = self.look_at(world);
        let ((id, relocations, from), now) = before.zip(self.player)?;
        if is_new_level || (id, relocations) != (now.0, now.1) {
            return None;
        }
        let (from, to) = (from + lift, now.2);
        let head_meets_face = self.cross(from, to, true);
        let mut crossings = self.crossings.iter();
        while let Some(crossing) = crossings.next() {
            let is_cut = |exit: &Crossing| crossing.cuts_corner_with(exit, half_width(world));
            if crossings.as_slice().first().is_some_and(is_cut) {
                crossings.next();
            } else if crossing.heights[1].abs() <= SKIN {
                let side = if crossing.is_entry() { 1.0 } else { -1.0 };
                let wanted = side * SAME_PLACE - crossing.heights[1];
                self.lift += crossing.normal * (wanted - self.lift.dot(crossing.normal));
            } else {
                return Some(self.clip_by(crossing, world));
            }
        }
        head_meets_face.then(|| self.head_in_wall(from, to, world))?
    }

    fn head_in_wall(&mut self, from: Vec3, to: Vec3, world: &dyn World) -> Option<Clip> {
        let (neck, up) = (self.neck?, self.ground().plane.up);
        self.cross(from + neck, to + neck, true);
        let (entry, next) = (*self.crossings.first()?, self.crossings.get(1));
        let is_cut = next.is_some_and(|exit| entry.cuts_corner_with(exit, half_width(world)));
        if !entry.is_entry() || is_cut || entry.normal.dot(up).abs() > UPRIGHT {
            return None;
        }
        // Ceilings need not stop his head, and what it meets inside one is no news.
        self.cross(from, from + neck, false);
        self.crossings.is_empty().then(|| Clip {
            is_of_head: true,
            ..self.clip_by(&entry, world)
        })
    }

    fn clip_by(&self, crossing: &Crossing, world: &dyn World) -> Clip {
        Clip {
            face: match crossing.carrier {
                Some(_) => crossing.face.index,
                None => self.ground().scenery.number_of(crossing.face),
            },
            object: self.name_of(crossing.face, crossing.carrier, world),
            is_from_behind: !crossing.is_entry(),
            is_of_head: false,
        }
    }

    /// The name of a solid that his body overlaps, or that he is inside.
    pub fn overlap(&mut self, world: &dyn World) -> Option<String> {
        self.start(world);
        let (_, _, origin) = self.player?;
        world
            .body_overlap(SKIN)
            .or_else(|| self.touched(world))
            .or_else(|| self.enclosure(origin, world))
    }

    fn ground(&self) -> &Ground {
        self.away.as_ref().unwrap_or(&self.home)
    }

    /// Notes where everything is, and says whether the level is another.
    fn look_at(&mut self, world: &dyn World) -> bool {
        let scenery = world.scenery();
        let is_new_level = !Arc::ptr_eq(&self.ground().scenery, &scenery);
        if is_new_level {
            let is_home = Arc::ptr_eq(&self.home.scenery, &scenery);
            self.away = (!is_home).then(|| Arc::new(Ground::new(world)));
            self.hulls.clear();
        }
        let up = self.ground().plane.up;
        if self.minds_head && self.player.map(|it| it.0) != world.player() {
            let ends = head(world, up).zip(world.player().and_then(|id| world.actor_position(id)));
            self.neck = ends.map(|((middle, _), origin)| (middle - origin).project_onto(up));
        }
        let crown = self.follows_crown.then(|| head(world, up)).flatten();
        let crown = crown.map(|(middle, radius)| middle + up * radius);
        let place = |id| crown.or(world.actor_position(id));
        let player = |id| Some((id, world.relocations(), place(id)?));
        self.player = world.player().and_then(player);
        std::mem::swap(&mut self.barriers, &mut self.earlier_barriers);
        self.barriers.clear();
        world.barriers(&mut self.barriers);
        self.barriers.sort_unstable_by_key(|it| it.actor);
        is_new_level
    }

    /// Lists the faces on a line, in order. If it `is_move`, barriers have moved meanwhile.
    /// Says whether his head's line may meet any, which saves it a search of its own.
    fn cross(&mut self, from: Vec3, to: Vec3, is_move: bool) -> bool {
        let ground = self.away.as_ref().unwrap_or(&self.home);
        let crossing = |surface: &Surface, from, to| {
            Some(Crossing {
                heights: surface.crossed_by(from, to)?,
                face: surface.id,
                carrier: surface.carrier,
                normal: surface.normal,
            })
        };
        self.crossings.clear();
        let (neck, mut head_meets_face) = (self.neck, false);
        for surface in ground.fixed_near(from, to) {
            self.crossings.extend(crossing(surface, from, to));
            head_meets_face |=
                neck.is_some_and(|it| surface.crossed_by(from + it, to + it).is_some());
        }
        for barrier in &self.barriers {
            let earlier = &self.earlier_barriers;
            let before = match earlier.binary_search_by_key(&barrier.actor, |it| it.actor) {
                Ok(index) if is_move => &earlier[index],
                _ => barrier,
            };
            let (from, to) = (before.to_own(from), barrier.to_own(to));
            let hull = hull_of(&mut self.hulls, barrier, ground);
            let gap = to.length() - hull.radius - from.distance(to);
            head_meets_face |= neck.is_some_and(|it| gap <= it.length());
            if gap <= 0.0 {
                let met = hull.surfaces.iter().filter_map(|it| crossing(it, from, to));
                self.crossings.extend(met.map(|it| Crossing {
                    normal: barrier.axes * it.normal,
                    ..it
                }));
            }
        }
        // At one place entries come first, and of several faces that go one way the first stands.
        let (crossings, length) = (&mut self.crossings, from.distance(to));
        let is_with =
            |a: &Crossing, b: &Crossing| (a.share() - b.share()).abs() * length < SAME_PLACE;
        crossings.sort_unstable_by(|a, b| a.share().total_cmp(&b.share()));
        for place in crossings.chunk_by_mut(is_with) {
            place.sort_unstable_by_key(|it| (!it.is_entry(), it.carrier, it.face));
        }
        crossings.dedup_by(|a, b| a.is_entry() == b.is_entry() && is_with(a, b));
        head_meets_face
    }

    /// Whether he is so near a face that only his way there tells which side of it he is on.
    pub fn is_in_skin(&mut self, world: &dyn World) -> bool {
        let origin = self.player.map(|it| it.2);
        origin.is_some_and(|it| self.face_within(SKIN + SAME_PLACE, it, world).is_some())
    }

    /// What has a face in one of his spheres.
    fn touched(&mut self, world: &dyn World) -> Option<String> {
        body(world).find_map(|shape| match shape {
            Shape::Sphere { center, radius } => self.face_within(radius - SKIN, center, world),
            _ => None,
        })
    }

    /// What has a face nearer to a point than `reach`.
    fn face_within(&mut self, reach: f32, center: Vec3, world: &dyn World) -> Option<String> {
        let ground = self.away.as_ref().unwrap_or(&self.home);
        let touch = |it: &Surface, at| it.is_within(reach, at).then_some((it.id, it.carrier));
        let fixed = ground.fixed_near(center - reach, center + reach);
        let (face, carrier) = fixed.filter_map(|it| touch(it, center)).min().or_else(|| {
            self.barriers.iter().find_map(|barrier| {
                let hull = hull_of(&mut self.hulls, barrier, ground);
                let center = barrier.to_own(center);
                hull.surfaces.iter().find_map(|it| touch(it, center))
            })
        })?;
        Some(self.name_of(face, carrier, world))
    }

    /// What a point is inside. The back of a face overhead is not enough, since meshes have floors
    /// with no underside: every level way out has to leave something too.
    fn enclosure(&mut self, point: Vec3, world: &dyn World) -> Option<String> {
        let (plane, far) = (self.ground().plane, self.ground().span());
        let [u, v] = plane.axes.map(|axis| Vec3::AXES[axis]);
        let mut roof = None;
        for way in [plane.up, u, -u, v, -v] {
            self.cross(point, point + way * far, false);
            let mut entered = 0;
            let exit = self.crossings.iter().find(|it| {
                entered += if it.is_entry() { 1 } else { -1 };
                entered < 0
            });
            roof.get_or_insert(*exit.filter(|it| it.heights[0] < -SKIN)?);
        }
        roof.map(|it| self.name_of(it.face, it.carrier, world))
    }

    fn name_of(&self, face: FaceId, carrier: Option<ActorId>, world: &dyn World) -> String {
        let name = match carrier {
            Some(id) => world.actor_view(id).map(|it| it.name),
            None => self.ground().scenery.name_of(face).map(str::to_owned),
        };
        let name = name.filter(|it| !it.is_empty());
        name.unwrap_or_else(|| "a model with no name".into())
    }
}

fn hull_of<'h>(
    hulls: &'h mut BTreeMap<ActorId, Hull>,
    barrier: &Barrier,
    ground: &Ground,
) -> &'h Hull {
    let (actor, form) = (barrier.actor, &barrier.form);
    let build = || {
        let surfaces: Vec<_> = match form {
            Form::Box(size) => Surface::of_box(Vec3::ZERO, *size, actor, ground.plane.up),
            Form::Model(faces) => (faces.iter())
                .filter_map(|face| Surface::of_face(face, Some(actor)))
                .collect(),
        };
        let corners = surfaces.iter().flat_map(|it| &it.corners);
        Hull {
            radius: corners.map(|it| it.length()).fold(0.0, f32::max) + SKIN,
            form: form.clone(),
            surfaces,
        }
    };
    let hull = hulls.entry(actor).or_insert_with(build);
    if hull.form != *form {
        *hull = build();
    }
    hull
}

fn body(world: &dyn World) -> impl Iterator<Item = Shape> {
    let player = world.player().and_then(|id| world.actor_view(id));
    let parts = player.into_iter().flat_map(|it| it.parts);
    parts.filter(|it| it.role == Role::Body).map(|it| it.shape)
}

/// The middle and the radius of the sphere of his that reaches highest.
fn head(world: &dyn World, up: Vec3) -> Option<(Vec3, f32)> {
    let spheres = body(world).filter_map(|shape| match shape {
        Shape::Sphere { center, radius } => Some((center, radius)),
        _ => None,
    });
    let top = |(center, radius): &(Vec3, f32)| center.dot(up) + radius;
    spheres.max_by(|a, b| top(a).total_cmp(&top(b)))
}

/// About how far his body reaches to the side.
fn half_width(world: &dyn World) -> f32 {
    let origin = world.player().and_then(|id| world.actor_position(id));
    let reach = |shape| match shape {
        Shape::Sphere { radius, .. } => radius,
        Shape::Box { min, max } => (max - min).min_element() / 2.0,
        Shape::Polygon(corners) => {
            (corners.first().zip(origin)).map_or(0.0, |(corner, origin)| corner.distance(origin))
        }
        _ => 0.0,
    };
    body(world).map(reach).fold(SKIN, f32::max)
}
