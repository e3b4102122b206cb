//! Draws egui's output, with the viewport in it, into an image and not a window.

use eframe::egui::{ColorImage, Context, RawInput, Rect, Theme, Ui, Vec2, ViewportId, pos2};
use eframe::egui_wgpu::{self, RenderState, RendererOptions, ScreenDescriptor, WgpuConfiguration};
use eframe::wgpu;

use crate::ui::kit::theme;
use crate::ui::panes::viewport::gpu;
use crate::ui::panes::viewport::renderer::Renderer;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// The size of a picture, and how it is dressed.
#[derive(Clone, Copy)]
pub struct Format {
    /// In points.
    pub size: Vec2,
    pub pixels_per_point: f32,
    pub theme: Theme,
}

pub struct Studio {
    graphics: RenderState,
    ctx: Context,
    painter: egui_wgpu::Renderer,
    renderer: Renderer,
    format: Format,
    clock: f64,
}

/// A graphics device that belongs to no window.
pub fn windowless_graphics() -> Result<RenderState, String> {
    let configuration = WgpuConfiguration::default();
    let created = pollster::block_on(async {
        let instance = configuration.wgpu_setup.new_instance().await;
        RenderState::create(&configuration, &instance, None, RendererOptions::default()).await
    });
    created.map_err(|cause| format!("no graphics adapter or driver works ({cause}); a software one such as Mesa's lavapipe will do"))
}

impl Studio {
    pub fn new(graphics: RenderState, format: Format) -> Self {
        let (graphics, ctx) = (
            RenderState {
                target_format: FORMAT,
                ..graphics
            },
            Context::default(),
        );
        theme::install(&ctx);
        ctx.set_theme(format.theme);
        Self {
            painter: egui_wgpu::Renderer::new(&graphics.device, FORMAT, RendererOptions::default()),
            renderer: Renderer::new(graphics.clone()),
            graphics,
            ctx,
            format,
            clock: 0.0,
        }
    }

    /// Runs a pass in which some time has gone by, and keeps nothing but what it has learnt.
    pub fn rehearse(&mut self, seconds: f32, draw: impl FnMut(&mut Ui, &mut Renderer)) {
        self.pass(seconds, draw);
    }

    pub fn shoot(
        &mut self,
        seconds: f32,
        draw: impl FnMut(&mut Ui, &mut Renderer),
    ) -> Result<ColorImage, String> {
        let shapes = self.pass(seconds, draw);
        let Format {
            size,
            pixels_per_point,
            ..
        } = self.format;
        let (device, queue) = (&self.graphics.device, &self.graphics.queue);
        let size_in_pixels = [size.x, size.y].map(|it| (it * pixels_per_point).round() as u32);
        let (screen, jobs) = (
            ScreenDescriptor {
                size_in_pixels,
                pixels_per_point,
            },
            self.ctx.tessellate(shapes, pixels_per_point),
        );
        let image = gpu::texture(
            device,
            size_in_pixels,
            FORMAT,
            1,
            wgpu::TextureUsages::COPY_SRC,
        );
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self
            .painter
            .update_buffers(device, queue, &mut encoder, &jobs, &screen);
        let onto = wgpu::RenderPassColorAttachment {
            view: &image,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            },
            depth_slice: None,
        };
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(onto)],
            ..Default::default()
        });
        self.painter
            .render(&mut pass.forget_lifetime(), &jobs, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        self.read(image.texture())
    }

    fn pass(
        &mut self,
        seconds: f32,
        mut draw: impl FnMut(&mut Ui, &mut Renderer),
    ) -> Vec<eframe::egui::epaint::ClippedShape> {
        self.clock += f64::from(seconds);
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), self.format.size)),
            time: Some(self.clock),
            predicted_dt: seconds,
            ..RawInput::default()
        };
        input
            .viewports
            .entry(ViewportId::ROOT)
            .or_default()
            .native_pixels_per_point = Some(self.format.pixels_per_point);
        let mut output = self.ctx.run_ui(input, |ui| draw(ui, &mut self.renderer));
        for (id, changes) in output.textures_delta.set.drain() {
            for change in changes {
                self.painter.update_texture(
                    &self.graphics.device,
                    &self.graphics.queue,
                    id,
                    &change,
                );
            }
        }
        output
            .textures_delta
            .free
            .drain()
            .for_each(|id| self.painter.free_texture(&id));
        output.shapes
    }

    fn read(&self, texture: &wgpu::Texture) -> Result<ColorImage, String> {
        let (device, [width, height]) =
            (&self.graphics.device, [texture.width(), texture.height()]);
        let row = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("picture"),
            size: u64::from(row) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(row),
            rows_per_image: None,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            texture.size(),
        );
        self.graphics.queue.submit([encoder.finish()]);
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| {
            _ = sender.send(outcome)
        });
        let failed =
            |cause: &dyn std::fmt::Display| format!("the picture cannot be read back: {cause}");
        device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|it| failed(&it))?;
        mapped
            .recv()
            .map_err(|it| failed(&it))?
            .map_err(|it| failed(&it))?;
        let bytes = buffer.get_mapped_range(..).map_err(|it| failed(&it))?;
        let pixels = bytes
            .chunks(row as usize)
            .flat_map(|row| row[..width as usize * 4].chunks(4));
        let pixels = pixels.map(|it| eframe::egui::Color32::from_rgb(it[0], it[1], it[2]));
        Ok(ColorImage::new(
            [width as usize, height as usize],
            pixels.collect(),
        ))
    }
}
