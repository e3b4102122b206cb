//! What the camera looks at from pass to pass: the player, the selection or the whole level.

use std::borrow::Cow;
use std::f32::consts::FRAC_PI_2;

use eframe::egui::{Id, Rect, Ui};
use glam::Vec3;

use super::TOOLBAR_HEIGHT;
use super::camera::{Anchor, Camera, Pose};
use super::director::Director;
use super::scene::Scene;
use crate::engine::{ActorView, Extent, Face};
use crate::ui::kit::action::{Action, Viewpoint};
use crate::ui::model::focus::Subject;
use crate::ui::model::workbench::Workbench;

/// So many of a level's corners tell well enough what it covers of the picture.
const MOST_CORNERS: usize = 5000;

#[derive(Clone)]
pub struct Framing {
    pub camera: Camera,
    director: Director,
    /// How far above the middle of the picture the camera's target is to be, in points.
    pub lift: f32,
    /// What the user has asked to see, which takes the picture's shape to work out.
    asked: Option<Action>,
    /// While a new level is shown whole: where he stands. Once he moves the camera goes to him.
    opening: Option<Vec3>,
    /// The picture and the card in it that the level was fitted to, and the pose that did it, until the user moves that.
    fitted: Option<([Rect; 2], Pose)>,
    is_still: bool,
}

impl Framing {
    /// A level is shown whole, and a recording from behind the player, unless it is about one of
    /// the game's tools.
    pub fn new(bench: &Workbench) -> Self {
        let anchor = anchor(bench, bench.moment.actors.iter());
        let mut camera = Camera::new(bench.session.game(), anchor);
        let shapes = bench
            .moment
            .instruments()
            .flat_map(|(_, probe)| &probe.shapes);
        let aimed = bench
            .extras()
            .tool_on_show(&bench.session)
            .and(Extent::of_shapes(shapes));
        if let Some(extent) = aimed {
            camera.look_from(Viewpoint::Top, anchor);
            camera.frame(extent);
            camera.follows = false;
        }
        let is_new = bench.session.last_frame() == 0 && aimed.is_none();
        Self {
            camera,
            director: Director::default(),
            lift: 0.0,
            asked: is_new.then_some(Action::FrameLevel),
            opening: is_new.then_some(anchor.position),
            fitted: None,
            is_still: false,
        }
    }

    /// Says whether the action was for the camera.
    pub fn perform(&mut self, action: Action, bench: &Workbench) -> bool {
        let anchor = anchor(bench, bench.moment.actors.iter());
        let is_opening = self.opening.is_some();
        match action {
            Action::Look(viewpoint) => self.look_from(viewpoint, anchor),
            Action::FrameSelection | Action::FrameLevel => self.asked = Some(action),
            Action::Follow if is_opening => self.look_from(Viewpoint::Game, anchor),
            Action::Follow if self.camera.follows => self.camera.follows = false,
            Action::Follow => {
                (self.camera.follows, self.camera.pose.target) = (true, anchor.position)
            }
            _ => return false,
        }
        self.opening = None;
        true
    }

    fn look_from(&mut self, viewpoint: Viewpoint, anchor: Anchor) {
        self.director
            .glide(&mut self.camera, |it| it.look_from(viewpoint, anchor));
        (self.asked, self.opening, self.fitted) = (None, None, None);
    }

    /// Brings the camera to where it is for this pass, and returns that pose. `room` is the
    /// picture and the card that covers some of it.
    pub fn begin_pass(
        &mut self,
        ui: &Ui,
        room: [Rect; 2],
        bench: &Workbench,
        actors: &[Cow<ActorView>],
        is_holding: bool,
    ) -> Pose {
        let (anchor, is_playing) = (
            anchor(bench, actors.iter().map(Cow::as_ref)),
            bench.playback.is_playing(),
        );
        self.opening
            .take_if(|_| self.camera.viewpoint != Viewpoint::Game);
        match &mut self.opening {
            Some(stood) if is_holding => *stood = anchor.position,
            Some(stood)
                if is_playing || bench.moment.stamp.frame > 0 || *stood != anchor.position =>
            {
                self.look_from(Viewpoint::Game, anchor)
            }
            _ => {}
        }
        self.fitted.take_if(|(_, pose)| *pose != self.camera.pose);
        if self.asked.take_if(|it| *it == Action::FrameLevel).is_some()
            || self.fitted.is_some_and(|it| it.0 != room)
        {
            self.director
                .glide(&mut self.camera, |it| frame_level(it, room, bench, anchor));
            self.fitted = Some((room, self.camera.pose));
        }
        self.camera.lift = ui
            .ctx()
            .animate_value_with_time(Id::unique("lift"), self.lift, 0.2);
        let seconds = ui.input(|input| input.stable_dt.min(0.1));
        let mut is_moving = false;
        match is_holding {
            true => self.camera.stand_by(anchor),
            false => is_moving = self.camera.track(anchor, seconds, is_playing),
        }
        let player = actors
            .iter()
            .find(|it| Some(it.id) == bench.moment.world().player());

        if self.director.direct(
            &mut self.camera,
            bench,
            player.map(Cow::as_ref),
            seconds,
            is_holding || self.is_still,
        ) || is_moving
        {
            ui.request_repaint();
        }
        self.camera.pose
    }

    /// `shown` is what [`Self::begin_pass`] returned.
    pub fn end_pass(&mut self, shown: Pose) {
        self.director.release(&mut self.camera, shown);
    }

    /// The same view for a picture that must be just what the user sees.
    pub fn stilled(&self) -> Self {
        Self {
            asked: None,
            opening: None,
            fitted: None,
            is_still: true,
            ..self.clone()
        }
    }

    pub fn frame_what_was_asked(&mut self, scene: &Scene) {
        if self.asked.take().is_none() {
            return;
        }
        let focus = &scene.bench.focus;
        let object = focus.object().filter(|_| focus.selected.is_none());
        let subject = focus.selected.or(scene.bench.actor().map(Subject::Actor));
        let extent = match object {
            Some(name) => Extent::of_faces(scene.level.of_object(name)),
            None => subject.and_then(|it| Extent::of_shapes(&scene.shapes_of(it))),
        };
        if let Some(extent) = extent {
            let player = scene.player().map(|player| Subject::Actor(player.id));
            self.camera.frame(extent);
            self.camera.follows = object.is_none() && subject == player;
        }
    }
}

/// The player, or without one the first actor, or the origin.
fn anchor<'a>(bench: &Workbench, actors: impl Iterator<Item = &'a ActorView>) -> Anchor {
    let player = bench.moment.world().player();
    let actor = actors.min_by_key(|actor| Some(actor.id) != player);
    let (position, facing) = actor.map_or((Vec3::ZERO, Vec3::ZERO), |actor| {
        (actor.position, actor.facing)
    });
    Anchor { position, facing }
}

/// A height map can run far beyond all that stands on it, so it counts only where nothing does.
fn frame_level(camera: &mut Camera, [rect, card]: [Rect; 2], bench: &Workbench, anchor: Anchor) {
    let faces = &bench.moment.faces.scenery.faces;
    let has_models = faces.iter().any(|it| !it.terrain);
    let counts = |face: &&Face| !(has_models && face.terrain);
    let corners = faces
        .iter()
        .filter(counts)
        .flat_map(|it| &it.vertices)
        .copied();
    let actors = bench
        .moment
        .actors
        .iter()
        .flat_map(|it| Extent::of_actor(it).sides().take(2).flat_map(|side| side.1));
    let points = Vec::from_iter(
        corners
            .step_by(1 + faces.len() * 3 / MOST_CORNERS)
            .chain(actors),
    );
    let mut turns = vec![0.0];
    if matches!(camera.viewpoint, Viewpoint::Game | Viewpoint::Close) {
        camera.look_from(Viewpoint::Game, anchor);
        if camera.chases() {
            camera.look_down();
            turns.push(FRAC_PI_2);
        }
    }
    // Above the card or beside it, and lengthwise or across, whichever shows it largest.
    let free = rect.with_min_y(rect.top() + TOOLBAR_HEIGHT * 1.5);
    let parts = match card.is_positive() {
        true => [free.with_max_y(card.top()), free.with_min_x(card.right())],
        false => [free; 2],
    };
    let tries = turns.into_iter().flat_map(|turn| {
        parts.map(|part| {
            let mut tried = camera.clone();
            tried.pose.yaw += turn;
            tried.fit(&points, rect, part);
            (tried.pose.zoom + turn * 0.1, tried)
        })
    });
    if let Some((_, best)) = tries.min_by(|a, b| a.0.total_cmp(&b.0)) {
        *camera = best;
    }
}
