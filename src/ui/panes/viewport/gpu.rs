//! The descriptions that the picture and the shadow map have in common.

use eframe::wgpu::{self, BindingResource, BindingType, ShaderStages, TextureUsages};

/// A texture to draw into, which may have a further use.
pub fn texture(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    sample_count: u32,
    usage: TextureUsages,
) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("viewport"),
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | usage,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// Binds resources to the numbers from 0 up.
pub fn bind<const N: usize>(
    device: &wgpu::Device,
    visibility: ShaderStages,
    resources: [(BindingType, BindingResource); N],
) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
    let label = Some("viewport");
    let places: [_; N] = std::array::from_fn(|index| wgpu::BindGroupLayoutEntry {
        binding: index as u32,
        visibility,
        ty: resources[index].0,
        count: None,
    });
    let entries = &places;
    let layout =
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label,
        layout: &layout,
        entries: &places.map(|place| wgpu::BindGroupEntry {
            binding: place.binding,
            resource: resources[place.binding as usize].1.clone(),
        }),
    });
    (layout, group)
}
