//! Draws meshes into colour and depth textures of its own, which are then copied to the window.

use std::sync::Arc;

use bytemuck::Pod;
use eframe::egui::Shape;
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::util::DeviceExt;
use eframe::wgpu::{self, TextureUsages};

use super::gpu;
use super::look::Look;
use super::mesh::Mesh;
use super::pipelines::{COLOR_FORMAT, DEPTH_FORMAT, Pipelines, View};
use super::scene::Scene;
use super::screen::Screen;
use super::thrift::Quality;
use crate::engine::Scenery;
use crate::ui::model::layers::Layer;

/// Keeps each buffer under the least size limit that a device can have. It is whole triangles.
const MAX_PER_BUFFER: usize = 3 << 20;

pub struct Renderer {
    graphics: RenderState,
    pipelines: Pipelines,
    samples: u32,
    targets: Option<Targets>,
    level: Option<(Arc<Scenery>, Look, Buffers)>,
    /// What lights up the chosen object, which can be as large as the level.
    highlight: Option<(String, Buffers)>,
    /// The floor that an exploration has reached, with its stamp.
    reach: Option<(usize, Buffers)>,
    /// What the image shows, so that it is not drawn again for a change in another pane.
    shown: Option<(View, Mesh, bool, Quality)>,
}

struct Targets {
    size: [u32; 2],
    image: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
    screen: Screen,
}

/// Buffers, each with its number of elements.
type Batch = Vec<(wgpu::Buffer, u32)>;

struct Buffers {
    opaque: Batch,
    translucent: Batch,
    edges: Batch,
    marks: Batch,
}

impl Renderer {
    pub fn new(graphics: RenderState) -> Self {
        // Lines smooth their own edges, so a software renderer loses little by skipping this.
        let in_software = graphics.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        let samples = if in_software { 1 } else { 4 };
        Self {
            pipelines: Pipelines::new(&graphics.device, samples),
            graphics,
            samples,
            targets: None,
            level: None,
            highlight: None,
            reach: None,
            shown: None,
        }
    }

    /// Draws the level and what moves in it, and returns what shows the picture.
    pub fn render(
        &mut self,
        scene: &Scene,
        moving: Mesh,
        pixels_per_point: f32,
        fog_distance: f32,
    ) -> Shape {
        let largest = self.graphics.device.limits().max_texture_dimension_2d;
        let size = scene.lens.rect.size() * pixels_per_point * scene.quality.resolution;
        let size = [size.x, size.y].map(|pixels| (pixels.round() as u32).clamp(1, largest));
        let targets = match self.targets.take() {
            Some(targets) if targets.size == size => targets,
            old => self.make_targets(size, old.map(|old| old.screen)),
        };
        let scenery = &scene.level.scenery;
        if !self
            .level
            .as_ref()
            .is_some_and(|(old, look, _)| Arc::ptr_eq(old, scenery) && *look == scene.look)
        {
            let buffers = self.upload(&scene.look.mesh(scenery));
            (self.level, self.shown) = (Some((scenery.clone(), scene.look, buffers)), None);
            (self.highlight, self.reach) = (None, None);
        }
        let object = scene.bench.focus.lit_object(scenery);
        if self.highlight.as_ref().map(|(name, _)| name.as_str()) != object {
            let mesh = |name| scene.look.highlight(scene.level.of_object(name));
            self.highlight = object.map(|name| (name.to_owned(), self.upload(&mesh(name))));
            self.shown = None;
        }
        let stamp = super::reach::floor_stamp(scene);
        if self.reach.as_ref().map(|it| it.0) != stamp {
            self.reach = stamp.map(|it| (it, self.upload(&super::reach::floor(scene))));
            self.shown = None;
        }
        let wanted = (
            View::new(scene, size, fog_distance),
            moving,
            scene.has(Layer::X_RAY),
            scene.quality,
        );
        if self.shown.as_ref() != Some(&wanted) {
            self.graphics.queue.write_buffer(
                &self.pipelines.view,
                0,
                bytemuck::bytes_of(&wanted.0),
            );
            self.draw(&targets, scene, &self.upload(&wanted.1));
            self.shown = Some(wanted);
        }
        self.targets.insert(targets).screen.shape(scene.lens.rect)
    }

    fn draw(&self, targets: &Targets, scene: &Scene, moving: &Buffers) {
        let mut encoder = self
            .graphics
            .device
            .create_command_encoder(&Default::default());
        if scene.has_shadows() {
            self.draw_shadows(&mut encoder, moving);
        }
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("viewport"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: targets.multisampled.as_ref().unwrap_or(&targets.image),
                resolve_target: targets.multisampled.as_ref().map(|_| &targets.image),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                    store: wgpu::StoreOp::Store,
                },
                depth_slice: None,
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &targets.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.pipelines.view_group, &[]);
        pass.set_bind_group(1, &self.pipelines.shadow_map.group, &[]);
        for (buffer, count) in self.batch(&scene.sky()) {
            pass.set_pipeline(&self.pipelines.sky);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..count, 0..1);
        }
        let mut draw =
            |pipeline, are_lines: bool, has_level: bool, batch: fn(&Buffers) -> &Batch| {
                pass.set_pipeline(pipeline);
                let level = self
                    .level
                    .iter()
                    .filter(|_| has_level)
                    .map(|(.., buffers)| buffers);
                let highlight = self.highlight.iter().map(|(_, buffers)| buffers);
                for (buffer, count) in level
                    .chain(self.reach.iter().map(|it| &it.1))
                    .chain(highlight)
                    .chain([moving])
                    .flat_map(batch)
                {
                    pass.set_vertex_buffer(0, buffer.slice(..));
                    match are_lines {
                        true => pass.draw(0..4, 0..*count),
                        false => pass.draw(0..*count, 0..1),
                    }
                }
            };
        let (pipelines, has_trim) = (&self.pipelines, scene.quality.has_trim);
        draw(&pipelines.opaque, false, true, |it| &it.opaque);
        if scene.has(Layer::BACKS | Layer::CUT_AWAY) {
            draw(&pipelines.backs, false, has_trim, |it| &it.opaque);
        }
        draw(&pipelines.lines, true, has_trim, |it| &it.edges);
        draw(&pipelines.translucent, false, true, |it| &it.translucent);
        if scene.has(Layer::X_RAY) {
            draw(&pipelines.hidden_lines, true, true, |it| &it.marks);
        }
        draw(&pipelines.lines, true, true, |it| &it.marks);
        drop(pass);
        self.graphics.queue.submit([encoder.finish()]);
    }

    fn draw_shadows(&self, encoder: &mut wgpu::CommandEncoder, moving: &Buffers) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shadows"),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.pipelines.shadow_map.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipelines.shadows);
        pass.set_bind_group(0, &self.pipelines.view_group, &[]);
        let level = self.level.iter().map(|(.., buffers)| buffers);
        for (buffer, count) in level.chain([moving]).flat_map(|buffers| &buffers.opaque) {
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..*count, 0..1);
        }
    }

    fn upload(&self, mesh: &Mesh) -> Buffers {
        Buffers {
            opaque: self.batch(&mesh.opaque),
            translucent: self.batch(&mesh.translucent),
            edges: self.batch(&mesh.edges.0),
            marks: self.batch(&mesh.marks.0),
        }
    }

    fn batch(&self, elements: &[impl Pod]) -> Batch {
        let device = &self.graphics.device;
        let buffers = elements.chunks(MAX_PER_BUFFER).map(|chunk| {
            let buffer = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: Some("viewport mesh"),
                contents: bytemuck::cast_slice(chunk),
                usage: wgpu::BufferUsages::VERTEX,
            });
            (buffer, chunk.len() as u32)
        });
        buffers.collect()
    }

    fn make_targets(&self, size: [u32; 2], old: Option<Screen>) -> Targets {
        let device = &self.graphics.device;
        let texture = |format, samples, usage| gpu::texture(device, size, format, samples, usage);
        let image = texture(COLOR_FORMAT, 1, TextureUsages::TEXTURE_BINDING);
        Targets {
            size,
            screen: Screen::new(&self.graphics, &image, old),
            image,
            multisampled: (self.samples > 1)
                .then(|| texture(COLOR_FORMAT, self.samples, TextureUsages::empty())),
            depth: texture(DEPTH_FORMAT, self.samples, TextureUsages::empty()),
        }
    }
}
