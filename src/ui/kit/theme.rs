//! The two themes, and the one colour that each meaning has in them.
//!
//! Hues follow the Okabe-Ito set, which colour-blind people can tell apart. Faces are muted and
//! verdicts vivid, so that a probe stands out against any level.

use eframe::egui::style::ScrollStyle;
use eframe::egui::{
    Color32, Context, CornerRadius, FontDefinitions, FontFamily, FontId, Stroke, Style,
    SurrenderFocusOn, TextStyle, Theme, Ui, vec2,
};

use eframe::epaint::FontColorTransferFunction;

use crate::engine::{EventKind, FaceClass, Verdict};

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

#[derive(PartialEq)]
pub struct Palette {
    pub panel: Color32,
    /// Bars, and the wells of fields and plots.
    pub well: Color32,
    pub control: Color32,
    pub outline: Color32,
    pub text: Color32,
    pub strong: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// Values that the last step changed.
    pub changed: Color32,
    /// What the user has edited.
    pub edit: Color32,
    pub record: Color32,
    /// Behind a level that has no horizon, and below the horizon of one that has.
    pub sky: Color32,
    pub horizon: Color32,
    pub zenith: Color32,
    pub edge: Color32,
    pub neutral: Color32,
    /// The back of a face. It is striped as well, so it does not rely on its hue.
    pub back: Color32,
    pub player: Color32,
    pub actor: Color32,
    pub figure: Color32,
    pub trim: Color32,
    pub path: Color32,
    /// Another branch.
    pub ghost: Color32,
    classes: [Color32; 4],
    verdicts: [Color32; 3],
    /// Two muted hues that [`Self::named`] leaves free, for a game to give a meaning.
    pub blue: Color32,
    pub orange: Color32,
    muted: [Color32; 4],
}

static DARK: Palette = Palette {
    panel: rgb(0x1b1e24),
    well: rgb(0x121418),
    control: rgb(0x2b303a),
    outline: rgb(0x333945),
    text: rgb(0xd3d8e0),
    strong: rgb(0xffffff),
    weak: rgb(0x939cab),
    accent: rgb(0x6cb6ff),
    changed: rgb(0xf2cc60),
    edit: rgb(0xd7a0f5),
    record: rgb(0xff7070),
    sky: rgb(0x1a212c),
    horizon: rgb(0x71849e),
    zenith: rgb(0x22375c),
    edge: rgb(0x0c0f14),
    neutral: rgb(0x5e6572),
    back: rgb(0xee6fb8),
    player: rgb(0x8fdcff),
    actor: rgb(0xd9b48a),
    figure: rgb(0xf0dcc0),
    trim: rgb(0x3d4560),
    path: rgb(0x6fe8c0),
    ghost: rgb(0xffb3c7),
    classes: [rgb(0x5c9176), rgb(0xc49a4c), rgb(0x8e98b4), rgb(0x9a6f94)],
    verdicts: [rgb(0xff7a3d), rgb(0x62bdf5), rgb(0xf5e84e)],
    blue: rgb(0x3f7fb8),
    orange: rgb(0xc25b2b),
    muted: [rgb(0x5e8a62), rgb(0xa8946a), rgb(0x8a7aa8), rgb(0x5f9ea0)],
};

static LIGHT: Palette = Palette {
    panel: rgb(0xf8f9fb),
    well: rgb(0xe9ecf1),
    control: rgb(0xd8dee7),
    outline: rgb(0xc9cfda),
    text: rgb(0x1c222c),
    strong: rgb(0x000000),
    weak: rgb(0x555f70),
    accent: rgb(0x0b62c4),
    changed: rgb(0x8f5c00),
    edit: rgb(0x8537b8),
    record: rgb(0xc42222),
    sky: rgb(0xe2eaf4),
    horizon: rgb(0xeef2f6),
    zenith: rgb(0x9cc4ee),
    edge: rgb(0x2b3442),
    neutral: rgb(0xc6cbd4),
    back: rgb(0xcc3d8f),
    player: rgb(0x1f7fd0),
    actor: rgb(0xc08f58),
    figure: rgb(0xa8876a),
    trim: rgb(0x454e68),
    path: rgb(0x00785a),
    ghost: rgb(0xb8336a),
    classes: [rgb(0x8dbda0), rgb(0xe6bc6c), rgb(0xb4bfdc), rgb(0xd6accf)],
    verdicts: [rgb(0xd04600), rgb(0x0072b2), rgb(0x857400)],
    blue: rgb(0x86bbe8),
    orange: rgb(0xf0946a),
    muted: [rgb(0xa8cfa4), rgb(0xdcc99e), rgb(0xc2b4de), rgb(0x9ed0d0)],
};

/// The palette of the theme in use.
pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode {
        &DARK
    } else {
        &LIGHT
    }
}

pub const CLASSES: [FaceClass; 4] = [
    FaceClass::Ground,
    FaceClass::Steep,
    FaceClass::Wall,
    FaceClass::Underside,
];

pub const VERDICTS: [Verdict; 3] = [Verdict::Hit, Verdict::Miss, Verdict::Rejected];

pub fn class_name(class: FaceClass) -> &'static str {
    ["ground", "steep", "wall", "underside"][class as usize]
}

pub fn verdict_name(verdict: Verdict) -> &'static str {
    ["hit", "miss", "rejected"][verdict as usize]
}

pub fn event_name(kind: EventKind) -> &'static str {
    match kind {
        EventKind::Note => "note",
        EventKind::Request => "request",
        EventKind::Effect => "effect",
        EventKind::Hit => "hit",
        EventKind::NearMiss => "near miss",
        EventKind::Motion => "motion",
        EventKind::Landing => "landing",
        EventKind::Damage => "damage",
        EventKind::Hazard => "hazard",
    }
}

impl Palette {
    pub fn class(&self, class: FaceClass) -> Color32 {
        self.classes[class as usize]
    }

    pub fn verdict(&self, verdict: Verdict) -> Color32 {
        self.verdicts[verdict as usize]
    }

    /// A verdict's own colour is kept for the probes that changed the move.
    pub fn probe(&self, verdict: Verdict, is_stressed: bool) -> Color32 {
        match verdict {
            _ if is_stressed => self.verdict(verdict),
            Verdict::Miss => self.weak,
            _ => self.weak.lerp_to_gamma(self.strong, 0.55),
        }
    }

    pub fn body(&self, is_player: bool) -> Color32 {
        if is_player { self.player } else { self.actor }
    }

    /// A colour for any name, the same in every level.
    pub fn named(&self, name: &str) -> Color32 {
        let number = name
            .split(' ')
            .next()
            .and_then(|it| it.parse::<isize>().ok());
        match name {
            "" => self.neutral,
            _ if let Some(number) = number => self.numbered(number.unsigned_abs()),
            _ => self.muted[name.bytes().map(usize::from).sum::<usize>() % self.muted.len()],
        }
    }

    /// A colour that tells one numbered thing from its neighbours, and means nothing more.
    pub fn numbered(&self, number: usize) -> Color32 {
        let [a, b, c, d] = self.muted;
        [self.blue, self.orange, a, b, c, d][(number + number / 6) % 6]
    }

    pub fn event(&self, kind: EventKind) -> Color32 {
        match kind {
            EventKind::Note | EventKind::Request | EventKind::Effect => self.weak,
            EventKind::Hit => self.verdict(Verdict::Hit),
            EventKind::NearMiss => self.verdict(Verdict::Rejected),
            EventKind::Motion => self.accent,
            EventKind::Landing => self.path,
            EventKind::Damage => self.record,
            // It marks an assumption, which is no cause for alarm.
            EventKind::Hazard => self.changed,
        }
    }

    /// The panel's colour with a little of another in it.
    pub fn tint(&self, color: Color32, amount: f32) -> Color32 {
        self.panel.lerp_to_gamma(color, amount)
    }
}

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    // The text font has no arrows.
    let proportional = fonts.families.entry(FontFamily::Proportional).or_default();
    proportional.push("Hack".into());
    ctx.set_fonts(fonts);
    // Dragging a value or the view must free the keyboard from a search field, as a click does.
    ctx.options_mut(|options| options.input_options.surrender_focus_on = SurrenderFocusOn::Presses);
    ctx.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
}

fn dress(style: &mut Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.5)),
        (TextStyle::Button, FontId::proportional(13.5)),
        (TextStyle::Heading, FontId::proportional(17.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 4.0);
    style.spacing.button_padding = vec2(7.0, 2.0);
    style.spacing.interact_size.y = 20.0;
    style.spacing.tooltip_width = 380.0;
    // Bars that always show tell that a pane has more in it.
    style.spacing.scroll = ScrollStyle {
        floating_width: 4.0,
        bar_width: 8.0,
        floating_allocated_width: 8.0,
        ..ScrollStyle::thin()
    };

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = Stroke::new(1.0, palette.outline);
    visuals.extreme_bg_color = palette.well;
    visuals.faint_bg_color = palette.tint(palette.control, 0.3);
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.changed;
    visuals.error_fg_color = palette.record;
    visuals.selection.bg_fill = palette.tint(palette.accent, 0.28);
    visuals.selection.stroke = Stroke::new(1.0, palette.strong);
    // The text font is thin, and on a light ground too faint without this.
    visuals.text_options.color_transfer_function = FontColorTransferFunction::DARK_MODE_DEFAULT;
    // A blinking cursor would keep an idle window repainting.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = palette.outline;
    widgets.noninteractive.fg_stroke.color = palette.text;
    for (state, lift, text) in [
        (&mut widgets.inactive, 0.0, palette.text),
        (&mut widgets.open, 0.1, palette.strong),
        (&mut widgets.hovered, 0.15, palette.strong),
        (&mut widgets.active, 0.3, palette.strong),
    ] {
        state.bg_fill = palette.control.lerp_to_gamma(palette.accent, lift);
        state.weak_bg_fill = state.bg_fill;
        state.fg_stroke.color = text;
        state.bg_stroke.color = state.bg_fill;
        state.corner_radius = CornerRadius::same(4);
        state.expansion = 0.0;
    }
}
