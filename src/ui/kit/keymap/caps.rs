//! What is printed on the user's keys. A single key goes by its place, so on an AZERTY keyboard the
//! one that is saved as W must be shown as Z.

use std::collections::BTreeMap;

use eframe::egui::{Context, Id, Key};

/// By the key that an American keyboard has in that place.
type Caps = BTreeMap<Key, char>;

fn with_caps<T>(ctx: &Context, work: impl FnOnce(&mut Caps) -> T) -> T {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::unique("key caps"))))
}

pub fn of(ctx: &Context, place: Key) -> Option<char> {
    with_caps(ctx, |caps| caps.get(&place).copied())
}

/// Learns from a press without modifiers, for systems that do not tell their layout.
pub fn note_press(ctx: &Context, place: Key, letter: Key) {
    let is_letter = |key: Key| (Key::A..=Key::Z).contains(&key);
    let mut symbol = letter.symbol_or_name().chars();
    // A sign that egui does not know is reported as its place, and digits are printed on their keys everywhere.
    if let (Some(cap), None) = (symbol.next(), symbol.next())
        && (is_letter(place) || is_letter(letter))
    {
        with_caps(ctx, |caps| caps.insert(place, cap));
    }
}

/// Asks the X server, which a Wayland desktop has too. Without one the presses tell.
#[cfg(target_os = "linux")]
pub fn read_layout(ctx: &Context) -> Option<()> {
    use x11rb::protocol::xproto::ConnectionExt;

    /// The first key code of each row, with what the row has on an American keyboard.
    const ROWS: [(u8, &str); 4] = [
        (20, "-="),
        (24, "QWERTYUIOP[]"),
        (38, "ASDFGHJKL;'"),
        (52, "ZXCVBNM,./"),
    ];
    const DEAD_KEYS: [(u32, char); 4] =
        [(0xfe50, '`'), (0xfe51, '´'), (0xfe52, '^'), (0xfe57, '¨')];

    let (server, _) = x11rb::connect(None).ok()?;
    for (first, row) in ROWS {
        let mapping = server
            .get_keyboard_mapping(first, row.len() as u8)
            .ok()?
            .reply()
            .ok()?;
        let symbols = mapping
            .keysyms
            .iter()
            .step_by(usize::from(mapping.keysyms_per_keycode).max(1));
        for (place, &symbol) in row.chars().zip(symbols) {
            // Up to 255 a symbol's number is its character's.
            let latin = u8::try_from(symbol)
                .ok()
                .filter(|it| *it > b' ')
                .map(char::from);
            let cap = latin.or(DEAD_KEYS.iter().find(|it| it.0 == symbol).map(|it| it.1));
            let place = Key::from_name(&place.to_string());
            with_caps(ctx, |caps| {
                caps.extend(place.zip(cap.map(|it| it.to_ascii_uppercase())))
            });
        }
    }
    Some(())
}

#[cfg(not(target_os = "linux"))]
pub fn read_layout(_: &Context) -> Option<()> {
    None
}
