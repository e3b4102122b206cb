@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smoothing: sampler;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) spot: vec2<f32>,
}

// One triangle covers the whole rectangle.
@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let spot = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4(spot.x * 2.0 - 1.0, 1.0 - spot.y * 2.0, 0.0, 1.0), spot);
}

@fragment
fn gamma_fragment(in: Corner) -> @location(0) vec4<f32> {
    return textureSampleLevel(picture, smoothing, in.spot, 0.0);
}

@fragment
fn linear_fragment(in: Corner) -> @location(0) vec4<f32> {
    return vec4(pow(textureSampleLevel(picture, smoothing, in.spot, 0.0).rgb, vec3(2.2)), 1.0);
}
