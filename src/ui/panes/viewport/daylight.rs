//! The sky, the sun, and the map of what it does not reach.

use bytemuck::{Pod, Zeroable};
use eframe::egui::{self, Color32, pos2};
use eframe::wgpu::{self, TextureUsages};
use glam::{Mat3, Mat4, Vec3};

use super::gpu;
use super::pipelines::DEPTH_FORMAT;
use super::scene::Scene;
use crate::engine::CameraStyle;
use crate::ui::model::layers::Layer;

const MAP_TEXELS: u32 = 2048;
/// Shadows reach at least this many camera distances to each side.
const MAP_REACH: f32 = 2.2;
/// From behind the left shoulder at heading zero, and askew so that the sides of a box differ.
const SUN_IN_VIEW: Vec3 = Vec3::new(-0.5, 0.9, 0.55);

impl Scene<'_> {
    /// A game seen from a fixed angle is a room in the dark, with no horizon and no shadows.
    fn is_outdoors(&self) -> bool {
        matches!(self.bench.session.game().camera, CameraStyle::Chase { .. })
    }

    pub fn has_shadows(&self) -> bool {
        self.is_outdoors() && self.has(Layer::SHADOWS) && self.quality.has_shadows
    }

    /// The colour that distance fades into.
    pub fn haze(&self) -> Color32 {
        match self.is_outdoors() && !self.lens.orthographic {
            true => self.look.colors.horizon,
            false => self.look.colors.sky,
        }
    }

    /// The unit vector toward the sun.
    pub fn sun(&self) -> Vec3 {
        (self.bench.session.game().view_from_engine.inverse() * SUN_IN_VIEW).normalize()
    }

    /// Takes offsets from the eye. The map moves by whole texels, or its edges would crawl.
    pub fn shadow_from_offset(&self) -> Mat4 {
        let (lens, sun) = (&self.lens, self.sun());
        let reach = ((lens.distance * MAP_REACH).powi(2).log2().ceil() / 2.0).exp2();
        let (across, along) = sun.any_orthonormal_pair();
        let turn = Mat3::from_cols(across, along, -sun).transpose();
        let ahead = lens.forward.reject_from(lens.vertical) * reach * 0.5;

        let texel = 2.0 * reach / MAP_TEXELS as f32;
        let middle = (turn * (lens.target() + ahead) / texel).round() * texel;
        Mat4::from_translation(Vec3::Z * 0.5)
            * Mat4::from_scale(Vec3::new(1.0, 1.0, 0.125) / reach)
            * Mat4::from_translation(turn * lens.eye - middle)
            * Mat4::from_mat3(turn)
    }

    /// What lies behind the level, as a strip of triangles from the top of the picture down.
    pub fn sky(&self) -> Vec<SkyCorner> {
        let (lens, colors, haze) = (&self.lens, self.look.colors, self.haze());
        let row = |row: u8| {
            let share = f32::from(row) / 16.0;
            let y = egui::lerp(lens.rect.y_range(), share);
            let ray = lens.ray(pos2(lens.rect.center().x, y));
            let rise = ray.direction.dot(lens.vertical);
            let far = match rise > 0.0 && haze != colors.sky {
                true => colors.zenith,
                false => colors.sky,
            };
            let color = haze.lerp_to_gamma(far, (rise.abs() * 3.0).min(1.0));
            [-1.0, 1.0].map(|x| SkyCorner {
                clip: [x, 1.0 - 2.0 * share],
                color: color.to_array(),
            })
        };
        (0..=16).flat_map(row).collect()
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SkyCorner {
    clip: [f32; 2],
    color: [u8; 4],
}

/// How far the sun gets, as a depth texture and the means to read it.
pub struct ShadowMap {
    pub depth: wgpu::TextureView,
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
}

impl ShadowMap {
    pub fn new(device: &wgpu::Device) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING;
        let depth = gpu::texture(device, [MAP_TEXELS; 2], DEPTH_FORMAT, 1, usage);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let comparing = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let resources = [
            (texture, wgpu::BindingResource::TextureView(&depth)),
            (comparing, wgpu::BindingResource::Sampler(&sampler)),
        ];
        let (layout, group) = gpu::bind(device, wgpu::ShaderStages::FRAGMENT, resources);
        Self {
            depth,
            layout,
            group,
        }
    }
}
