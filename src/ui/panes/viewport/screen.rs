//! Copies the finished picture to the window. egui could, but a software driver runs all of its
//! shader's ways of reading a texture for every pixel, which takes longer than drawing the level.

use eframe::egui::{PaintCallbackInfo, Rect, Shape};
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState};
use eframe::wgpu::{self, BindingResource, BindingType};

use super::gpu;

/// The means to show one texture.
#[derive(Clone)]
pub struct Screen {
    pipeline: wgpu::RenderPipeline,
    picture: wgpu::BindGroup,
}

impl Screen {
    /// An earlier screen passes on its pipeline, which is slow to make.
    pub fn new(graphics: &RenderState, image: &wgpu::TextureView, earlier: Option<Self>) -> Self {
        let device = &graphics.device;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let filter = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let resources = [
            (texture, BindingResource::TextureView(image)),
            (filter, BindingResource::Sampler(&sampler)),
        ];
        let (layout, picture) = gpu::bind(device, wgpu::ShaderStages::FRAGMENT, resources);
        Self {
            pipeline: earlier.map_or_else(|| pipeline(graphics, &layout), |it| it.pipeline),
            picture,
        }
    }

    pub fn shape(&self, rect: Rect) -> Shape {
        Callback::new_paint_callback(rect, self.clone()).into()
    }
}

impl CallbackTrait for Screen {
    fn paint(
        &self,
        _: PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.picture, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn pipeline(graphics: &RenderState, picture: &wgpu::BindGroupLayout) -> wgpu::RenderPipeline {
    let (device, label) = (&graphics.device, Some("screen"));
    let module = device.create_shader_module(wgpu::include_wgsl!("screen.wgsl"));
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label,
        bind_group_layouts: &[Some(picture)],
        immediate_size: 0,
    });
    let fragment = match graphics.target_format.is_srgb() {
        true => "linear_fragment",
        false => "gamma_fragment",
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            buffers: &[],
            compilation_options: Default::default(),
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some(fragment),
            targets: &[Some(graphics.target_format.into())],
            compilation_options: Default::default(),
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
