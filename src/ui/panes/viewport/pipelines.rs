//! The render pipelines, and the uniform block that the shader reads.

use bytemuck::{Pod, Zeroable};
use eframe::wgpu::{self, CompareFunction, PrimitiveTopology, VertexStepMode};
use glam::Vec3;

use super::daylight::{ShadowMap, SkyCorner};
use super::gpu;
use super::mesh::{Line, Vertex};
use super::scene::Scene;
use crate::engine::{CameraStyle, Extent};
use crate::ui::model::layers::Layer;

pub const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The shader's `View`, where each member is described.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct View {
    clip_from_offset: [f32; 16],
    shadow_from_offset: [f32; 16],
    vectors: [[f32; 4]; 10],
}

impl View {
    /// `fog_distance` is where the level has half faded into the sky.
    pub fn new(scene: &Scene, size: [u32; 2], fog_distance: f32) -> Self {
        let lens = &scene.lens;
        let with = |vector: Vec3, number: f32| vector.extend(number).to_array();
        let (across, along) = lens.vertical.any_orthonormal_pair();
        let light = scene.sun();
        let sky = Vec3::from_slice(&scene.haze().to_normalized_gamma_f32());
        let (shade, shadows) = if scene.look.colors.sky.r() < 128 {
            (0.56, 0.3)
        } else {
            (0.36, 0.2)
        };
        let shadows = if scene.has_shadows() { shadows } else { 0.0 };
        let (CameraStyle::Chase { distance } | CameraStyle::Fixed { distance, .. }) =
            scene.bench.session.game().camera;
        let square = (distance / 4.0).log2().round().exp2();
        let shadow = scene
            .player()
            .map(Extent::of_actor)
            .map_or([0.0; 4], |player| {
                with(
                    player.foot(lens.vertical) - lens.eye,
                    player.reach(across).midpoint(player.reach(along)) * 1.1,
                )
            });
        let back = Vec3::from_slice(&scene.look.colors.back.to_normalized_gamma_f32());
        let [width, height] = size.map(|pixels| pixels as f32);
        Self {
            clip_from_offset: lens.clip_from_offset().to_cols_array(),
            shadow_from_offset: scene.shadow_from_offset().to_cols_array(),
            vectors: [
                with(lens.eye, lens.near()),
                with(lens.forward, lens.orthographic.into()),
                with(lens.vertical, scene.has(Layer::CUT_AWAY).into()),
                with(light, fog_distance),
                with(sky, shade),
                with(scene.hole.0 - lens.eye, scene.hole.1),
                shadow,
                [width, height, height / lens.rect.height(), lens.distance],
                [shadows, square, 0.0, 0.0],
                with(back, scene.has(Layer::BACKS).into()),
            ],
        }
    }
}

pub struct Pipelines {
    pub sky: wgpu::RenderPipeline,
    pub opaque: wgpu::RenderPipeline,
    /// Draws, of the opaque triangles, the backs that the cut-away has opened.
    pub backs: wgpu::RenderPipeline,
    pub translucent: wgpu::RenderPipeline,
    pub lines: wgpu::RenderPipeline,
    pub hidden_lines: wgpu::RenderPipeline,
    pub shadows: wgpu::RenderPipeline,
    pub shadow_map: ShadowMap,
    pub view: wgpu::Buffer,
    pub view_group: wgpu::BindGroup,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, samples: u32) -> Self {
        let view = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("view"),
            size: size_of::<View>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let resources = [(uniform, view.as_entire_binding())];
        let (group_layout, view_group) =
            gpu::bind(device, wgpu::ShaderStages::VERTEX_FRAGMENT, resources);
        let module = device.create_shader_module(wgpu::include_wgsl!("shader.wgsl"));
        let shadow_map = ShadowMap::new(device);
        let groups = [Some(&group_layout), Some(&shadow_map.layout)];
        let [shadow_layout, layout] = [1, 2].map(|count| {
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: Some("viewport"),
                bind_group_layouts: &groups[..count],
                immediate_size: 0,
            })
        });
        let pipeline = |input: &Input, fragment, depth_write, depth_compare| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(input.entry_point),
                    buffers: &[Some(input.layout.clone())],
                    compilation_options: Default::default(),
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(fragment),
                    targets: &[Some(wgpu::ColorTargetState {
                        format: COLOR_FORMAT,
                        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                    compilation_options: Default::default(),
                }),
                primitive: wgpu::PrimitiveState {
                    topology: input.topology,
                    ..Default::default()
                },
                depth_stencil: Some(depth_test(depth_write, depth_compare)),
                multisample: wgpu::MultisampleState {
                    count: samples,
                    ..Default::default()
                },
                multiview_mask: None,
                cache: None,
            })
        };
        let shadows = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("shadows"),
            layout: Some(&shadow_layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some("shadow_vertex"),
                buffers: &[Some(TRIANGLES.layout)],
                compilation_options: Default::default(),
            },
            fragment: None,
            primitive: Default::default(),
            depth_stencil: Some(depth_test(true, CompareFunction::Less)),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let in_front = CompareFunction::GreaterEqual;
        Self {
            sky: pipeline(&SKY, "sky_fragment", false, CompareFunction::Always),
            opaque: pipeline(&TRIANGLES, "surface_fragment", true, in_front),
            backs: pipeline(&TRIANGLES, "back_fragment", false, in_front),
            translucent: pipeline(&TRIANGLES, "surface_fragment", false, in_front),
            lines: pipeline(&LINES, "line_fragment", false, in_front),
            hidden_lines: pipeline(&LINES, "hidden_line_fragment", false, CompareFunction::Less),
            shadows,
            shadow_map,
            view,
            view_group,
        }
    }
}

fn depth_test(writes: bool, compare: CompareFunction) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

/// What a pipeline is fed.
struct Input {
    entry_point: &'static str,
    topology: PrimitiveTopology,
    layout: wgpu::VertexBufferLayout<'static>,
}

const SKY: Input = Input {
    entry_point: "sky_vertex",
    topology: PrimitiveTopology::TriangleStrip,
    layout: wgpu::VertexBufferLayout {
        array_stride: size_of::<SkyCorner>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4],
    },
};

const TRIANGLES: Input = Input {
    entry_point: "surface_vertex",
    topology: PrimitiveTopology::TriangleList,
    layout: wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Uint32],
    },
};

/// Each line is an instance of a quad, since the hardware's own lines are one pixel wide.
const LINES: Input = Input {
    entry_point: "line_vertex",
    topology: PrimitiveTopology::TriangleStrip,
    layout: wgpu::VertexBufferLayout {
        array_stride: size_of::<Line>() as u64,
        step_mode: VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Float32, 4 => Float32x3],
    },
};
