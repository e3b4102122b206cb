// Places are offsets from the eye, in the engine's axes. Colours are premultiplied and in gamma
// space, as egui's are.

struct View {
    clip_from_offset: mat4x4<f32>,
    shadow_from_offset: mat4x4<f32>,
    eye: vec3<f32>,
    near: f32,
    forward: vec3<f32>,
    orthographic: f32,
    vertical: vec3<f32>,
    cut_away: f32,
    light: vec3<f32>,
    fog_distance: f32,
    sky: vec3<f32>,
    shade: f32,
    // The centre and radius of the hole through which the player is seen.
    hole: vec4<f32>,
    // The player's foot, and the radius of his shadow.
    shadow: vec4<f32>,
    size: vec2<f32>,
    pixels_per_point: f32,
    distance: f32,
    // How dark the sun's shadows are, and the side of the squares on floors.
    shadows: f32,
    square: f32,
    // The colour of a face's back, and whether backs get it.
    back: vec3<f32>,
    tints_backs: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_test: sampler_comparison;

const SCENERY = 0u;
const GLASS = 2u;
const FILM = 3u;
const FAINT = 4u;

// A face whose normal points up by more than this is a floor.
const FLOOR_RISE = 0.3;

fn toward_eye(place: vec3<f32>) -> vec3<f32> {
    return select(-normalize(place), -view.forward, view.orthographic > 0.5);
}

// Brings a place nearer without moving it on the screen, so that it wins over the face it lies on.
fn lifted(place: vec3<f32>, amount: f32) -> vec3<f32> {
    return select(place * (1.0 - amount), place - view.forward * view.distance * amount, view.orthographic > 0.5);
}

fn clarity(place: vec3<f32>) -> f32 {
    let depth = length(place) / view.fog_distance;
    return select(1.0 / (1.0 + depth * depth), 1.0, view.orthographic > 0.5);
}

// Walls and ceilings seen from behind are see-through, which opens up a room.
fn is_cut_away(normal: vec3<f32>, toward: vec3<f32>) -> bool {
    return view.cut_away > 0.5 && dot(normal, toward) < 0.0 && dot(normal, view.vertical) < FLOOR_RISE;
}

struct Sky {
    @builtin(position) clip: vec4<f32>,
    @location(0) color: vec4<f32>,
}

@vertex
fn sky_vertex(@location(0) clip: vec2<f32>, @location(1) color: vec4<f32>) -> Sky {
    return Sky(vec4(clip, 0.0, 1.0), color);
}

// The pattern breaks up the bands of so gentle a gradient.
@fragment
fn sky_fragment(in: Sky) -> @location(0) vec4<f32> {
    return vec4(in.color.rgb + (fract(dot(in.clip.xy, vec2(0.755, 0.57))) - 0.5) / 255.0, 1.0);
}

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) place: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) @interpolate(flat) color: vec4<f32>,
    @location(3) @interpolate(flat) finish: u32,
}

@vertex
fn surface_vertex(
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) color: vec4<f32>,
    @location(3) finish: u32,
) -> Surface {
    let place = position - view.eye;
    // A back gives way to any front that lies on it, such as the other side of a two-sided face.
    let is_back = finish == SCENERY && dot(normal, toward_eye(place)) < 0.0;
    let drawn = lifted(place, select(select(0.0, -0.002, is_back), 0.001, finish == FILM || finish == FAINT));
    return Surface(view.clip_from_offset * vec4(drawn, 1.0), place, normal, color, finish);
}

// Only faces turned from the sun cast shadows, so that no lit face can shade itself.
@vertex
fn shadow_vertex(@location(0) position: vec3<f32>, @location(1) normal: vec3<f32>) -> @builtin(position) vec4<f32> {
    let clip = view.shadow_from_offset * vec4(position - view.eye, 1.0);
    return select(vec4(2.0, 2.0, 2.0, 1.0), clip, dot(normal, view.light) < 0.0);
}

fn sun_at(spot: vec2<f32>, depth: f32) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_test, spot, saturate(depth));
}

// From 0 in the sun to 1 out of it. Shadows fade toward the rim of their map.
fn shadow_at(place: vec3<f32>) -> f32 {
    let at = (view.shadow_from_offset * vec4(place, 1.0)).xyz;
    let middle = at.xy * vec2(0.5, -0.5) + 0.5;
    let spread = vec2(0.8, 0.3) / f32(textureDimensions(shadow_map).x);
    let sunlit = 0.25 * (sun_at(middle + spread, at.z) + sun_at(middle - spread, at.z)
        + sun_at(middle + vec2(spread.y, -spread.x), at.z) + sun_at(middle - vec2(spread.y, -spread.x), at.z));
    return (1.0 - sunlit) * saturate(5.0 - 5.0 * max(abs(at.x), abs(at.y)));
}

// Faint squares on a floor show speed and distance where it has no edges.
fn checker(place: vec3<f32>) -> f32 {
    let level = (place + view.eye) * (1.0 - abs(view.vertical));
    let odd = fract(dot(floor(level / view.square), vec3(0.5)));
    return 1.0 + (odd - 0.25) * 0.09 * saturate(1.2 - length(place) / (view.square * 30.0));
}

// How far outside the hole a piece of scenery is, in radii. Only faces with the eye on one side
// and the player on the other can hide him.
fn hole_margin(place: vec3<f32>, normal: vec3<f32>, toward: vec3<f32>) -> f32 {
    let to_player = view.hole.xyz - place;
    let along = dot(to_player, toward);
    if view.hole.w <= 0.0 || along >= 0.0 || dot(normal, toward) * dot(normal, to_player) >= 0.0 {
        return 1.0;
    }
    return length(to_player - toward * along) / view.hole.w - 1.0;
}

// 1 on the diagonal stripes that mark a back, and 0 between them.
fn stripe(pixel: vec2<f32>) -> f32 {
    return step(0.7, fract((pixel.x + pixel.y) / (10.0 * view.pixels_per_point)));
}

@fragment
fn back_fragment(in: Surface) -> @location(0) vec4<f32> {
    let toward = toward_eye(in.place);
    if in.finish != SCENERY || !is_cut_away(in.normal, toward) || hole_margin(in.place, in.normal, toward) < 0.0 {
        discard;
    }
    // A face that fronts the player is likely a wall of his room, which must stay easy to see into.
    let is_his_room = dot(in.normal, view.hole.xyz - in.place) > 0.0;
    let density = select(0.26, 0.06, is_his_room) + select(0.2, 0.12, is_his_room) * stripe(in.clip.xy);
    return vec4(view.back, 1.0) * density * clarity(in.place);
}

@fragment
fn surface_fragment(in: Surface) -> @location(0) vec4<f32> {
    let toward = toward_eye(in.place);
    let facing = dot(in.normal, toward);
    if in.finish == FILM {
        return in.color;
    }
    if in.finish == GLASS {
        return in.color * select(0.0, 0.25 + 0.75 * (1.0 - facing) * (1.0 - facing), facing > 0.0);
    }
    let normal = select(-in.normal, in.normal, facing >= 0.0);
    let rise = dot(in.normal, view.vertical);
    let lit = 0.5 + 0.5 * dot(normal, view.light);
    var color = in.color.rgb * (1.08 - view.shade * (1.0 - lit));
    if in.finish == FAINT {
        return vec4(color, in.color.a) * clarity(in.place);
    }
    if in.finish == SCENERY {
        let margin = hole_margin(in.place, in.normal, toward);
        if margin < 0.0 || is_cut_away(in.normal, toward) {
            discard;
        }
        if facing < 0.0 {
            color = mix(color, view.back, view.tints_backs * (0.35 + 0.2 * stripe(in.clip.xy)));
        }
        color *= mix(0.75, 1.0, smoothstep(0.0, 0.04, margin));
        if view.shadows > 0.0 {
            let shadow = select(1.0, shadow_at(in.place), lit > 0.5);
            color *= mix(vec3(1.04, 1.02, 0.98), 1.0 - view.shadows * vec3(1.15, 1.0, 0.72), shadow * saturate(lit + 0.15));
            color *= select(1.0, checker(in.place), rise > FLOOR_RISE);
        }
        let offset = in.place - view.shadow.xyz;
        let height = dot(offset, view.vertical);
        if rise > FLOOR_RISE && height < view.shadow.w {
            let aside = length(offset - view.vertical * height) / max(view.shadow.w, 0.001);
            color *= mix(0.78, 1.0, smoothstep(0.2, 1.0, aside));
        }
    }
    return vec4(mix(view.sky, color, clarity(in.place)), 1.0);
}

struct Stroke {
    @builtin(position) clip: vec4<f32>,
    @location(0) color: vec4<f32>,
    // In pixels: along the line from its start, and across it.
    @location(1) local: vec2<f32>,
    // In pixels: the line's length, and half its width.
    @location(2) @interpolate(flat) size: vec2<f32>,
}

// The part of a line that lies in front of a plane, as fractions of it.
fn trimmed(range: vec2<f32>, start: f32, end: f32) -> vec2<f32> {
    if start < 0.0 && end < 0.0 {
        return vec2(1.0, 0.0);
    }
    let crossing = start / (start - end);
    return vec2(select(range.x, max(range.x, crossing), start < 0.0), select(range.y, min(range.y, crossing), end < 0.0));
}

@vertex
fn line_vertex(
    @builtin(vertex_index) corner: u32,
    @location(0) start: vec3<f32>,
    @location(1) end: vec3<f32>,
    @location(2) color: vec4<f32>,
    @location(3) width: f32,
    @location(4) normal: vec3<f32>,
) -> Stroke {
    let places = array(start - view.eye, end - view.eye);
    let a = view.clip_from_offset * vec4(lifted(places[0], 0.004), 1.0);
    let b = view.clip_from_offset * vec4(lifted(places[1], 0.004), 1.0);
    // The quad is built on the screen, so the line is cut at the near plane first.
    let range = trimmed(vec2(0.0, 1.0), a.w - a.z, b.w - b.z);
    if range.x > range.y {
        return Stroke(vec4(2.0, 2.0, 2.0, 1.0), vec4(0.0), vec2(0.0), vec2(0.0));
    }
    let first = mix(a, b, range.x);
    let last = mix(a, b, range.y);
    let span = (last.xy / last.w - first.xy / first.w) * view.size * 0.5;
    let extent = length(span);
    let along = select(vec2(1.0, 0.0), span / extent, extent > 0.001);

    let at_end = corner >= 2u;
    let half = width * view.pixels_per_point * 0.5;
    let reach = vec2(select(-1.0, 1.0, at_end), select(-1.0, 1.0, corner % 2u == 1u)) * (half + 0.75);
    let tip = select(first, last, at_end);
    let shift = (along * reach.x + vec2(-along.y, along.x) * reach.y) * 2.0 / view.size;
    let place = mix(places[0], places[1], select(range.x, range.y, at_end));
    return Stroke(
        vec4(tip.xy / tip.w + shift, tip.z / tip.w, 1.0),
        color * clarity(place * 1.5) * select(1.0, 0.15, is_cut_away(normal, toward_eye(place))),
        reach + vec2(select(0.0, extent, at_end), 0.0),
        vec2(extent, half),
    );
}

fn coverage(in: Stroke) -> f32 {
    let gap = length(in.local - vec2(clamp(in.local.x, 0.0, in.size.x), 0.0));
    return saturate(in.size.y + 0.5 - gap);
}

@fragment
fn line_fragment(in: Stroke) -> @location(0) vec4<f32> {
    return in.color * coverage(in);
}

@fragment
fn hidden_line_fragment(in: Stroke) -> @location(0) vec4<f32> {
    return in.color * coverage(in) * 0.45;
}
