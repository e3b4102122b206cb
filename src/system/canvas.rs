//! Draws maps with text into PNG files, which look the same on every machine.

use std::io;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::register_font;

use super::files::{Target, WriteError};

pub type Page<'a> = DrawingArea<BitMapBackend<'a>, Shift>;
pub type Drawn<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub const PAPER: RGBColor = RGBColor(18, 20, 24);
pub const INK: RGBColor = RGBColor(222, 226, 232);
pub const FAINT_INK: RGBColor = RGBColor(147, 156, 171);
pub const LINE: i32 = 20;
pub const MARGIN: i32 = 16;
const FONT: &str = "stridescope map";

pub fn rgb([red, green, blue]: [u8; 3]) -> RGBColor {
    RGBColor(red, green, blue)
}

/// The colour at a share of the way through some others.
pub fn ramp(colors: &[[f32; 3]], share: f32) -> [u8; 3] {
    let along = share.clamp(0.0, 1.0) * (colors.len() - 1) as f32;
    let index = (along as usize).min(colors.len() - 2);
    let color =
        glam::Vec3::from(colors[index]).lerp(colors[index + 1].into(), along - index as f32);
    color.to_array().map(|part| part as u8)
}

pub fn pen(color: &RGBColor) -> TextStyle<'static> {
    (FONT, 15).into_font().color(color)
}

/// Returns where the next text on the line can start.
pub fn write(page: &Page, at: (i32, i32), text: &str, color: RGBColor) -> Drawn<i32> {
    page.draw_text(text, &pen(&color), at)?;
    Ok(at.0 + page.estimate_text_size(text, &pen(&color))?.0 as i32 + MARGIN)
}

/// A text on a ground of its own.
pub fn label(
    page: &Page,
    (x, y): (i32, i32),
    text: &str,
    color: RGBColor,
    ground: RGBAColor,
) -> Drawn {
    let width = page.estimate_text_size(text, &pen(&color))?.0 as i32;
    page.draw(&Rectangle::new(
        [(x - 2, y - 1), (x + width + 2, y + 15)],
        ground.filled(),
    ))?;
    write(page, (x, y), text, color).map(drop)
}

/// A line of colours with their meanings.
pub fn legend(
    page: &Page,
    top: i32,
    entries: impl IntoIterator<Item = (Vec<RGBColor>, String)>,
) -> Drawn {
    let mut left = MARGIN;
    for (colors, meaning) in entries {
        let width = (MARGIN / colors.len() as i32).max(4);
        for color in colors {
            page.clone().shrink((left, top), (width, 10)).fill(&color)?;
            left += width;
        }
        left = write(page, (left + 6, top), &meaning, FAINT_INK)?;
    }
    Ok(())
}

/// Has `draw` fill a page of some width and height, and writes that.
pub fn write_png(
    target: &Target,
    size: (i32, i32),
    draw: impl FnOnce(&Page) -> Drawn,
) -> Result<(), WriteError> {
    target.write(|out| {
        register_font(FONT, FontStyle::Normal, epaint_default_fonts::HACK_REGULAR)
            .map_err(|_| io::Error::other("the built-in font is damaged"))?;
        let (width, height) = (size.0 as u32, size.1 as u32);
        let mut pixels = vec![0; 3 * (width * height) as usize];
        let page = BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area();
        page.fill(&PAPER).map_err(io::Error::other)?;
        draw(&page).map_err(io::Error::other)?;
        drop(page);
        encode_png(out, (width, height), &pixels)
    })
}

/// Writes pixels of three bytes each, row by row.
pub fn encode_png(
    out: &mut dyn io::Write,
    (width, height): (u32, u32),
    pixels: &[u8],
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    Ok(writer.finish()?)
}
