//! A grid of heights, and the point query.

/// A cell's column and row, which may lie outside the grid.
pub type Cell = [i64; 2];

/// The shape that a scenery model has for collision.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeightField {
    /// The cells in a row.
    pub columns: u16,
    /// The rows.
    pub rows: u16,
    /// The cell corner at which the model's origin lies.
    pub origin: [i16; 2],
    /// A cell is 2 to this power across. It is 9 in all of the game's fields.
    pub shift: u8,
    /// The height that each byte stands for.
    pub heights: [i32; 256],
    /// A byte for each cell, a row at a time.
    pub cells: Vec<u8>,
}

impl HeightField {
    /// The width of a cell.
    pub fn cell_size(&self) -> i64 {
        1 << self.shift
    }

    /// The last height, which the segment query takes for the greatest.
    pub fn top(&self) -> i32 {
        self.heights[usize::from(u8::MAX)]
    }

    /// The cell that holds a point of the model.
    pub fn cell_at(&self, x: i64, y: i64) -> Cell {
        let [offset_x, offset_y] = self.offset();
        [x + offset_x, y + offset_y].map(|grid| ((grid >> self.shift) as i16).into())
    }

    /// Where a cell's low corner is in the model.
    pub fn corner(&self, [column, row]: Cell) -> [i64; 2] {
        let [offset_x, offset_y] = self.offset();
        [
            (column << self.shift) - offset_x,
            (row << self.shift) - offset_y,
        ]
    }

    /// A cell's place in [`Self::cells`], if it is in the grid.
    pub fn index(&self, [column, row]: Cell) -> Option<usize> {
        let (columns, rows) = (i64::from(self.columns), i64::from(self.rows));
        let is_inside = (0..columns).contains(&column) && (0..rows).contains(&row);
        is_inside.then(|| (row * columns + column) as usize)
    }

    /// A cell's byte, if it is in the grid.
    pub fn byte(&self, cell: Cell) -> Option<u8> {
        self.cells.get(self.index(cell)?).copied()
    }

    /// A cell's height, which is 0 outside the grid.
    pub fn cell_height(&self, cell: Cell) -> i32 {
        self.byte(cell)
            .map_or(0, |byte| self.heights[usize::from(byte)])
    }

    /// The height at a point of the model. A radius above half a cell takes the greatest in the
    /// square around the point.
    pub fn height(&self, x: i32, y: i32, radius: i32) -> i32 {
        let (x, y, radius) = (i64::from(x), i64::from(y), i64::from(radius));
        if radius <= self.cell_size() / 2 {
            return self.cell_height(self.cell_at(x, y));
        }
        let [left, near] = self.cell_at(x - radius, y - radius);
        let [right, far] = self.cell_at(x + radius, y + radius);
        let columns = left.max(0)..=right.min(i64::from(self.columns) - 1);
        let rows = near.max(0)..=far.min(i64::from(self.rows) - 1);
        let cells = rows.flat_map(|row| columns.clone().map(move |column| [column, row]));
        cells.map(|cell| self.cell_height(cell)).fold(0, i32::max)
    }

    /// The game shifts the origin within a word, so from 64 cells on it wraps.
    fn offset(&self) -> [i64; 2] {
        (self.origin).map(|cells| ((i64::from(cells) << self.shift) as i16).into())
    }
}
