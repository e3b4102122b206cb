//! WLD files: the height and the material of a grid of 256 by 256 vertices.

use super::bytes::{Bytes, U32, records};
use super::losses::Losses;
use super::surfaces::SurfaceTable;
use crate::engine::FileError;
use crate::games::redguard::level::Terrain;

const TILE_SIDE: usize = 128;
/// Where the first tile is in every file of the game. The others follow it.
const FIRST_TILE_AT: u32 = 1184;
/// Every terrain image belongs to this texture set.
const TEXTURE_SET: u32 = 302;

/// The height that each index stands for. The top bit of an index is no part of it.
#[rustfmt::skip]
const HEIGHTS: [i16; 128] = [
       0,   40,   40,   40,   80,   80,   80,  120,  120,  120,  160,  160,  160,  200,  200,  200,
     240,  240,  240,  280,  280,  320,  320,  320,  360,  360,  400,  400,  400,  440,  440,  480,
     480,  480,  520,  520,  560,  560,  600,  600,  600,  640,  640,  680,  680,  720,  720,  760,
     760,  800,  800,  840,  840,  880,  880,  920,  920,  960, 1000, 1000, 1040, 1040, 1080, 1120,
    1120, 1160, 1160, 1200, 1240, 1240, 1280, 1320, 1320, 1360, 1400, 1440, 1440, 1480, 1520, 1560,
    1600, 1600, 1640, 1680, 1720, 1760, 1800, 1840, 1880, 1920, 1960, 2000, 2040, 2080, 2120, 2200,
    2240, 2280, 2320, 2400, 2440, 2520, 2560, 2640, 2680, 2760, 2840, 2920, 3000, 3080, 3160, 3240,
    3360, 3440, 3560, 3680, 3800, 3960, 4080, 4280, 4440, 4680, 4920, 5200, 5560, 6040, 6680, 7760,
];

records! {
    Header (160) {
        _size: U32,
        tiles_across: [U32; 2],
        _unused: [U32; 2],
        layers: U32,
        tile_header_size: U32,
        _trailer_at: U32,
        _zero: [u8; 112],
        tiles_at: [U32; 4],
    }

    /// A quarter of the grid.
    Tile (65558) {
        _header: [u8; 22],
        heights: [[u8; TILE_SIDE]; TILE_SIDE],
        _second_map: [[u8; TILE_SIDE]; TILE_SIDE],
        materials: [[u8; TILE_SIDE]; TILE_SIDE],
        _fourth_map: [[u8; TILE_SIDE]; TILE_SIDE],
    }
}

/// `shift` is added to every Y.
pub fn read(
    file: &str,
    data: &[u8],
    shift: i16,
    surfaces: &SurfaceTable,
    losses: &mut Losses,
) -> Result<Terrain, FileError> {
    let bytes = Bytes::new(file, "header", data);
    let header: &Header = { bytes }.read()?;
    let [across, down] = header.tiles_across;
    if [across, down, header.layers, header.tile_header_size] != [2, 2, 1, 22] {
        let fault = bytes.fault("this is not the header of a terrain of two by two tiles");
        if header.tile_header_size != 22 && header.tiles_at[0] != FIRST_TILE_AT {
            return Err(fault);
        }
        losses.note(fault, "only its tiles' offsets are used");
    }

    let mut terrain = Terrain::new(None);
    terrain.surfaces = std::array::from_fn(|image| surfaces.of_image(TEXTURE_SET, image as u32));
    for (number, &offset) in header.tiles_at.iter().enumerate() {
        let read = |offset: u32| bytes.called("tile").at(offset).read::<Tile>();
        let usual = FIRST_TILE_AT + (number * size_of::<Tile>()) as u32;
        let tile = match (read(offset.get()), read(usual)) {
            (Ok(tile), _) if offset.get() >= FIRST_TILE_AT => tile,
            (claimed, Ok(tile)) => {
                let in_header = || bytes.at(offset).fault("a tile cannot start in the header");
                let fault = claimed.err().unwrap_or_else(in_header);
                losses.note(fault, "the tile is read from its usual place");
                tile
            }
            (claimed, Err(fault)) => {
                let fault = claimed.err().unwrap_or(fault);
                losses.note(fault, "that quarter of the terrain is level at Y 0");
                continue;
            }
        };
        for (down, across) in
            (0..TILE_SIDE).flat_map(|down| (0..TILE_SIDE).map(move |across| (down, across)))
        {
            let column = (number % 2 * TILE_SIDE + across) as i32;
            // The file's rows run toward lower Z.
            let row = (2 * TILE_SIDE - (number / 2 * TILE_SIDE + down)) as i32;
            let height = HEIGHTS[usize::from(tile.heights[down][across]) % HEIGHTS.len()];
            terrain.set_height(column, row, f32::from(shift) - f32::from(height));
            terrain.set_material(column, row, tile.materials[down][across]);
        }
    }
    Ok(terrain)
}
