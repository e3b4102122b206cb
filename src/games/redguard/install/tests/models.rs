//! Models, archives and terrain.

use std::path::PathBuf;

use rgpre::import::wld;
use rgpre::model3d::{self, TextureData};
use rgpre::rob;

use super::super::bytes::Bytes;
use super::super::surfaces::SurfaceTable;
use super::super::{archive, model, terrain};
use super::miniature::models::{self, Shape};
use super::miniature::{self, Edition};
use super::soundly;
use crate::games::redguard::actor::Surface;
use crate::games::redguard::level::Model;
use crate::games::redguard::math::{Point, Real, Units};

fn surfaces() -> SurfaceTable {
    soundly(|losses| SurfaceTable::read(&super::ini(miniature::SURFACE_INI), losses))
}

/// A block with one corner pulled out, so that no two parts of a normal are alike.
fn shape(frames: i32) -> Shape {
    let mut shape = Shape::block([-30, -70, -11], [20, 60, 45]);
    shape.frames[0][0] = [-9001, -20_003, -5005];
    shape.animated(frames)
}

/// Our reading of a file, which must be the shape that was written.
fn read_back(shape: &Shape, file: &[u8]) -> Model {
    let (model, _) =
        soundly(|losses| model::read(Bytes::new("test", "", file), &surfaces(), losses)).unwrap();
    let in_q8 = |real: Real| real.to_array().map(|part| (part * 256.0) as i32);
    let frames = model
        .frames
        .iter()
        .map(|frame| frame.iter().copied().map(in_q8).collect::<Vec<_>>());
    assert!(frames.eq(shape.frames.iter().cloned()));
    assert!(
        model
            .faces
            .iter()
            .map(|face| in_q8(face.normal))
            .eq(shape.normals())
    );
    assert!(
        model
            .faces
            .iter()
            .map(|face| &face.corners)
            .eq(&shape.faces)
    );
    model
}

#[test]
fn both_readers_agree_on_every_version_and_frame_type() {
    let (still, moving) = (shape(1), shape(4));
    let round = Shape::disc(255, 900);
    let mut files = vec![
        (&round, round.glide("v5.0", 0)),
        (&round, round.software("v2.7", None)),
    ];
    for version in ["v4.0", "v5.0"] {
        files.extend([0, 8].map(|kind| (&still, still.glide(version, kind))));
        files.extend([0, 2, 0x12, 4].map(|kind| (&moving, moving.glide(version, kind))));
    }
    for version in ["v2.6", "v2.7"] {
        files.push((&still, still.software(version, None)));
        files.extend(
            [None, Some(0), Some(2)]
                .map(|reference| (&moving, moving.software(version, reference))),
        );
    }
    for (shape, file) in files {
        let (ours, theirs) = (
            read_back(shape, &file),
            model3d::parse_3d_file(&file).unwrap(),
        );
        let later = theirs
            .frame_vertex_data
            .iter()
            .skip(1)
            .map(|frame| &frame.coords);
        let frames = [&theirs.vertex_coords].into_iter().chain(later);
        let frames: Vec<Vec<_>> = frames
            .map(|frame| frame.iter().map(|v| Real::new(v.x, v.y, v.z)).collect())
            .collect();
        assert_eq!(ours.frames, frames);
        assert_eq!(
            (ours.radius * 256.0, ours.faces.len()),
            (theirs.header.radius as f32, theirs.face_data.len())
        );
        for (index, face) in ours.faces.iter().enumerate() {
            let (normal, other) = (&theirs.face_normals[index], &theirs.face_data[index]);
            assert_eq!(face.normal, Real::new(normal.x, normal.y, normal.z));
            assert!(
                face.corners.iter().eq(other
                    .face_vertices
                    .iter()
                    .map(|corner| &corner.vertex_index))
            );
            assert!(matches!(
                other.texture_data,
                TextureData::Texture {
                    texture_id: 114,
                    image_id: 63
                }
            ));
            assert_eq!(face.surface, Surface::WOOD);
        }
    }
}

#[test]
fn byte_deltas_which_only_we_decode_are_whole_units() {
    read_back(&shape(3), &shape(3).glide("v5.0", 1));
}

#[test]
fn both_readers_agree_on_subobjects() {
    let mut shape = shape(1);
    shape.faces.extend(shape.faces.clone().into_iter().take(3));
    let file = shape.glide("v5.0", 0);
    let (ours, theirs) = (
        read_back(&shape, &file).subobjects,
        model3d::subobjects::parse_subobjects(&file).unwrap(),
    );
    assert_eq!((ours.len(), theirs.len()), (2, 2));
    for (ours, theirs) in ours.iter().zip(theirs) {
        let bounds = ours.bounds.unwrap();
        assert_eq!(
            bounds.center.to_array(),
            theirs.center.map(|part| part as f32 / 256.0)
        );
        assert_eq!(
            (bounds.radius * 256.0, Some(bounds.stretch.to_array())),
            (theirs.radius as f32, theirs.extents)
        );
        assert!(
            ours.faces
                .iter()
                .copied()
                .eq(theirs.faces.into_iter().map(u32::from))
        );
    }
}

fn agree_on_archive(file: &[u8]) -> Vec<archive::Segment<'_>> {
    let (ours, theirs) = (
        soundly(|losses| archive::read("test", file, losses)),
        rob::parse_rob_file(file).unwrap(),
    );
    assert_eq!(ours.len(), theirs.segments.len());
    for (ours, theirs) in ours.iter().zip(theirs.segments) {
        assert_eq!(
            (&ours.name, ours.header.collision),
            (&theirs.name(), theirs._face_count_low[0])
        );
        assert_eq!(
            ours.payload.map_or(&[][..], |bytes| bytes.rest()),
            theirs.data
        );
    }
    ours
}

#[test]
fn both_readers_agree_on_archives() {
    for edition in [Edition::Gog, Edition::Steam] {
        assert_eq!(
            agree_on_archive(&models::archive(&miniature::segments(edition))).len(),
            7
        );
    }
}

#[test]
#[ignore = "needs the real headers, in the folder that STRIDESCOPE_SAMPLES names"]
fn the_real_headers_of_the_island_read_as_they_are_listed() {
    let folder = PathBuf::from(std::env::var_os("STRIDESCOPE_SAMPLES").unwrap()).join("redguard");
    let headers = std::fs::read(folder.join("island_rob_headers.bin")).unwrap();
    let filled = |header: &[u8; 80]| {
        [
            header.to_vec(),
            vec![0xee; u32::from_le_bytes(*header.last_chunk().unwrap()) as usize],
        ]
        .concat()
    };
    let body: Vec<_> = headers.as_chunks().0.iter().flat_map(filled).collect();
    let file = models::archive_of(headers.len() / 80, &body);
    let segments = agree_on_archive(&file);
    let rows: Vec<_> = csv::Reader::from_path(folder.join("island_rob_headers.csv"))
        .unwrap()
        .into_records()
        .collect();
    assert_eq!(rows.len(), segments.len());
    for (segment, row) in segments.iter().zip(rows) {
        let (row, bounds) = (row.unwrap(), segment.header._bounds.bounds());
        let number = |column: usize| row[column].parse::<i32>().unwrap();
        assert_eq!(
            (segment.name.as_str(), segment.header.collision.into()),
            (&row[1], number(5))
        );
        assert_eq!(
            segment.payload.is_none(),
            number(2) == 2,
            "{}",
            segment.name
        );
        assert_eq!(
            [bounds.positive, bounds.negative],
            [11, 14].map(|x| Point::from([x, x + 1, x + 2].map(number).map(Units)))
        );
    }
    println!("{} real headers", segments.len());
}

#[test]
fn both_readers_agree_on_every_height_and_image_of_a_terrain() {
    let file = models::terrain(|column, row| {
        (
            (column * 7 + row * 3) as u8,
            8 + ((column / 3 + row) % 3) as u8,
        )
    });
    let (ours, theirs) = (
        soundly(|losses| terrain::read("test", &file, -5, &surfaces(), losses)).unwrap(),
        wld::parse_wld_file(&file).unwrap(),
    );
    let [heights, images] = [0, 2].map(|map| theirs.combined_map(map).unwrap());
    let mut triangles = 0;
    for (_, corners) in ours.triangles() {
        let source = |corner: Real| (65_536 - corner.z as usize) + corner.x as usize / 256;
        for corner in corners {
            assert_eq!(
                corner.y,
                -5.0 - f32::from(wld::decode_height(heights[source(corner)] & 0x7f)).abs()
            );
        }
        // A tile takes its image from its first corner. Source row 0 has no surface.
        let middle = (corners[0] + Real::new(128.0, 0.0, -128.0)).rounded();
        let is_tiled = images[source(corners[0])] == 9 && corners[0].z < 65_536.0;
        assert_eq!(ours.surface_at(middle).0 == Surface::TILE, is_tiled);
        triangles += 1;
    }
    assert_eq!(triangles, 255 * 255 * 2);
}
