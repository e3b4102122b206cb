//! Parts of a pane that cost next to nothing while they are scrolled out of sight.

use std::fmt::Debug;
use std::hash::Hash;

use eframe::egui::{Rect, Ui, accesskit_root_id, vec2};

/// A part of a vertical list. Out of sight it only takes up the height that it last had.
///
/// What is left out cannot keep the keyboard or be scrolled to. A screen reader gets everything.
pub fn block(ui: &mut Ui, name: impl Hash + Debug, contents: impl FnOnce(&mut Ui)) {
    block_kept_if(false, ui, name, contents);
}

/// As [`block`], but laid out wherever it is if `is_needed`.
pub fn block_kept_if(
    is_needed: bool,
    ui: &mut Ui,
    name: impl Hash + Debug,
    contents: impl FnOnce(&mut Ui),
) {
    ui.push_id(name, |ui| {
        let (id, width) = (ui.unique_id(), ui.available_width());
        let known = ui.data(|data| data.get_temp::<(f32, f32)>(id));
        let height = known.filter(|known| known.0 == width).map(|known| known.1);
        let place = height.map(|height| Rect::from_min_size(ui.cursor().min, vec2(width, height)));
        match place.filter(|place| !is_needed && is_out_of_sight(ui, *place)) {
            Some(place) => ui.set_min_height(place.height()),
            None => {
                contents(ui);
                let size = (width, ui.min_rect().height());
                ui.data_mut(|data| data.insert_temp(id, size));
            }
        }
    });
}

fn is_out_of_sight(ui: &Ui, place: Rect) -> bool {
    let is_read_aloud = || {
        ui.accesskit_node_builder(accesskit_root_id(), |_| ())
            .is_some()
    };
    !ui.clip_rect().y_range().intersects(place.y_range()) && !is_read_aloud()
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Context, ScrollArea};

    use super::*;

    /// The blocks that were laid out, and the height of all.
    fn pass(ctx: &Context, offset: f32, needed: usize) -> (Vec<usize>, f32) {
        let (mut shown, mut height) = (Vec::new(), 0.0);
        let output = ctx.run_ui(Default::default(), |ui| {
            let area = ScrollArea::vertical().max_height(150.0).auto_shrink(false);
            let area = area.vertical_scroll_offset(offset).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                shown.clear();
                for number in 0..6 {
                    block_kept_if(number == needed, ui, number, |ui| {
                        ui.set_min_height(100.0);
                        shown.push(number);
                    });
                }
            });
            height = area.content_size.y;
        });
        output.drop_without_applying_deltas();
        (shown, height)
    }

    #[test]
    fn only_blocks_in_sight_are_laid_out_and_the_rest_keep_their_room() {
        let ctx = Context::default();
        assert_eq!(pass(&ctx, 0.0, 0), (vec![0, 1, 2, 3, 4, 5], 600.0));
        assert_eq!(pass(&ctx, 0.0, 0), (vec![0, 1], 600.0));
        assert_eq!(pass(&ctx, 220.0, 5), (vec![2, 3, 5], 600.0));
        ctx.enable_accesskit();
        assert_eq!(pass(&ctx, 220.0, 5).0.len(), 6);
    }
}
