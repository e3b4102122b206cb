//! The rows about rules that need no actor.

use stridescope::engine::FaceClass;
use stridescope::unstable::redguard::isolated as rules;

use super::row::{Row, joined};

pub fn run(row: &Row) -> Option<String> {
    Some(match row.rule {
        "map_to_q8" => format!("q8={}", rules::to_q8(row.int("map"))),
        "rotation_table" => format!(
            "f32_bits={:#010x}",
            rules::rotation_table(row.int("index")).to_bits()
        ),
        "heading_translate" => level(rules::translate(
            [row.int("x"), 0, row.int("z")],
            row.int("heading"),
            row.int("distance"),
        )),
        "rotate_offset" => level(rules::rotate_offset(
            row.int("x"),
            row.int("z"),
            row.int("heading"),
        )),
        "displacement_heading" => format!(
            "heading={}",
            rules::heading_of([row.int("dx"), 0, row.int("dz")])
        ),
        "orientation_transform" | "collision_matrix_transform" => {
            let for_collision = row.rule.starts_with("collision");
            format!(
                "vector={}",
                joined(rules::transformed(
                    row.xyz("vector"),
                    row.xyz("pitch_heading_roll"),
                    for_collision
                ))
            )
        }
        "incremental_refresh" => refresh(row),
        "step_ramp" => format!(
            "distance={}",
            rules::ramp(
                row.get("step_type"),
                row.get("counter"),
                row.int("distance")
            )
        ),
        "vertical_factor" => {
            let mut factors: Vec<_> = row
                .range("index")
                .map(|index| rules::vertical_factor(index as u8).unwrap())
                .collect();
            factors.dedup();
            format!("factor={}", joined(factors))
        }
        "upright_spheres" => spheres(row),
        "facing_admission" => {
            let (corrected, faces) = rules::facing(row.int("uncorrected_difference"));
            format!("corrected={corrected} faces={}", u8::from(faces))
        }
        "sphere_face_plane" => sphere_and_plane(row),
        "wall_response" => {
            let slid = rules::slide_along(
                row.xyz("previous"),
                row.xyz("attempted"),
                row.xyz("normal"),
                row.int("slide_range"),
            );
            let result = if slid.is_some() {
                "projected"
            } else {
                "rollback"
            };
            format!(
                "result={result} position={}",
                joined(slid.unwrap_or(row.xyz("previous")))
            )
        }
        "wall_heading" => format!(
            "heading={}",
            rules::wall_heading(
                row.int("actor_heading"),
                row.int("movement_heading"),
                row.xyz("normal")
            )
        ),
        "residual_separation" => {
            let moved = [row.int("horizontal_displacement"), 0, 0];
            let push = rules::push_out(&row.points("normals"), moved, row.int("poly_push_units"));
            format!(
                "position={}",
                joined(
                    row.xyz("position")
                        .iter()
                        .zip(push)
                        .map(|(from, by)| from + by)
                )
            )
        }
        "terrain_support" => {
            let [.., map_z] = rules::to_units([0, 0, row.int("raw_z")]);
            format!("map_z={map_z} {}", terrain(row, row.int("map_x"), map_z))
        }
        "support_height" => {
            let ([x, _, z], [map_x, _, map_z]) =
                (row.xyz("position"), rules::to_units(row.xyz("position")));
            let (class, y) = stand_on(row, row.get("plane_height"), row.xyz("normal"));
            format!("sample_xz={map_x},{map_z} class={class} position={x},{y},{z}")
        }
        _ => return None,
    })
}

fn level([x, _, z]: [i32; 3]) -> String {
    format!("x={x} z={z}")
}

fn refresh(row: &Row) -> String {
    let entry = |bits: &str| f32::from_bits(u32::from_str_radix(&bits[2..], 16).unwrap());
    let entries: Vec<_> = row.text("matrix_f32_bits").split(',').map(entry).collect();
    let rows = entries.as_chunks().0.try_into().unwrap();
    let rows = rules::refreshed(rows, row.xyz("delta_pitch_heading_roll"));
    format!(
        "matrix_f32_bits={}",
        joined(
            rows.as_flattened()
                .iter()
                .map(|entry| format!("{:#010x}", entry.to_bits()))
        )
    )
}

fn spheres(row: &Row) -> String {
    let [x, _, z] = row.xyz("totals");
    let (positive, negative) = (
        [x / 2, row.int("pos_y"), z / 2],
        [x - x / 2, row.int("neg_y"), z - z / 2],
    );
    let spheres = rules::spheres(
        positive,
        negative,
        row.int("radius_scale"),
        row.int("post_collide_height"),
    );
    let (centers, mut radii): (Vec<_>, Vec<_>) = spheres.into_iter().unzip();
    radii.dedup();
    format!(
        "count={} radius={} center_y={}",
        centers.len(),
        joined(radii),
        joined(centers)
    )
}

/// The face is a large triangle through the origin, and the row gives how far it is behind the centre.
fn sphere_and_plane(row: &Row) -> String {
    assert_eq!(
        row.int("projection_inside"),
        1,
        "{}: the row does not say how far outside",
        row.id
    );
    let normal = glam::IVec3::from(row.xyz("normal")).as_vec3().normalize();
    let (across, along) = normal.any_orthonormal_pair();
    let corners = [across, along, -across - along].map(|corner| (corner * 1000.0).to_array());
    let center = normal * -row.get::<f32>("plane_distance");
    let contact = rules::Triangle::through(corners)
        .unwrap()
        .sphere_contact(center.to_array(), row.get("radius"));
    format!("contact={}", u8::from(contact.is_some()))
}

pub fn terrain(row: &Row, x: i32, z: i32) -> String {
    let (cell, height, normal) = rules::terrain_under(&row.points("triangle"), x, z).unwrap();
    let (class, y) = stand_on(row, height, normal);
    format!(
        "cell={} height={height} normal={} class={class} actor_y={y}",
        joined(cell),
        joined(normal)
    )
}

fn stand_on(row: &Row, height: f32, normal: [i32; 3]) -> (u8, i32) {
    let (class, y) = rules::stand_on(height, normal, row.int("pos_y"), row.int("standing_height"));
    let code = match class {
        FaceClass::Wall => 1,
        FaceClass::Steep => 2,
        FaceClass::Ground => 4,
        FaceClass::Underside => 8,
    };
    (code, y)
}
