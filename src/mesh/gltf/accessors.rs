//! The numbers that accessors hold.
//!
//! The `gltf` crate's own readers trust an accessor's type, count, stride and offsets, so its
//! iterators are given only slices that have been checked here.

use gltf::accessor::util::{Item, ItemIter, SparseIndicesIter, SparseIter};
use gltf::accessor::{DataType, Dimensions};
use gltf::json::accessor::sparse::Sparse;
use gltf::json::validation::Checked::Valid;

use super::buffers::{Buffers, within};
use super::schema::{self, part};
use crate::engine::limit::Limit;

pub struct Accessor<'a> {
    buffers: &'a Buffers<'a>,
    index: usize,
    stored: &'a schema::Accessor,
    pub component: DataType,
}

impl<'a> Accessor<'a> {
    /// The accessor with an index, which must be of the shape that its use needs.
    pub fn new(buffers: &'a Buffers<'a>, index: usize, shape: Dimensions) -> Result<Self, String> {
        let stored = part(&buffers.document.accessors, index, "accessor")?;
        match (stored.layout.component_type, stored.layout.type_) {
            (Valid(component), Valid(found)) if found == shape => Ok(Self {
                buffers,
                index,
                stored,
                component: component.0,
            }),
            _ => Err(wrong_type(index)),
        }
    }

    /// Whether it has data of its own, and is not merely a description of compressed data.
    pub fn has_data(&self) -> bool {
        self.stored.layout.buffer_view.is_some() || self.stored.layout.sparse.is_some()
    }

    /// Its elements, with quantisation undone. They count towards `limit`, after `so_far` others.
    pub fn reals<const N: usize>(
        &self,
        limit: Limit,
        so_far: usize,
    ) -> Result<Vec<[f64; N]>, String> {
        let read = match self.component {
            DataType::I8 => Self::widened::<i8, N>,
            DataType::U8 => Self::widened::<u8, N>,
            DataType::I16 => Self::widened::<i16, N>,
            DataType::U16 => Self::widened::<u16, N>,
            DataType::U32 => Self::widened::<u32, N>,
            DataType::F32 => Self::widened::<f32, N>,
        };
        read(self, limit, so_far)
    }

    /// Its elements as indices, limited as in [`Self::reals`].
    pub fn indices(&self, limit: Limit, so_far: usize) -> Result<Vec<u32>, String> {
        Ok(match self.component {
            DataType::U8 => self.items::<u8>(limit, so_far)?.map(u32::from).collect(),
            DataType::U16 => self.items::<u16>(limit, so_far)?.map(u32::from).collect(),
            DataType::U32 => self.items(limit, so_far)?.collect(),
            _ => return Err(wrong_type(self.index)),
        })
    }

    /// The number that a stored component stands for.
    pub fn real(&self, stored: f64) -> f64 {
        let one: f64 = match self.component {
            _ if self.stored.normalized.sound() != Some(&true) => return stored,
            DataType::F32 => return stored,
            DataType::I8 => i8::MAX.into(),
            DataType::U8 => u8::MAX.into(),
            DataType::I16 => i16::MAX.into(),
            DataType::U16 => u16::MAX.into(),
            DataType::U32 => u32::MAX.into(),
        };
        (stored / one).max(-1.0)
    }

    fn widened<C: Item + Into<f64>, const N: usize>(
        &self,
        limit: Limit,
        so_far: usize,
    ) -> Result<Vec<[f64; N]>, String> {
        let elements = self.items::<Element<C, N>>(limit, so_far)?;
        Ok(elements
            .map(|element| element.0.map(|component| self.real(component.into())))
            .collect())
    }

    fn items<T: Item>(&self, limit: Limit, so_far: usize) -> Result<SparseIter<'a, T>, String> {
        let layout = &self.stored.layout;
        let start = layout.byte_offset.map_or(0, |offset| offset.0);
        // Without a view, whatever is not sparse is zero.
        let base = layout
            .buffer_view
            .map(|view| self.run(view.value(), start, layout.count.0))
            .transpose()?;
        let count = usize::try_from(layout.count.0).unwrap_or(usize::MAX);
        limit.check(so_far.saturating_add(count))?;
        let (places, values) = match &layout.sparse {
            Some(sparse) => {
                let (view, start) = (sparse.values.buffer_view, sparse.values.byte_offset);
                let values = self.run(view.value(), start.0, sparse.count.0)?;
                (self.sparse_places(sparse)?, values)
            }
            None => (
                SparseIndicesIter::U8(ItemIter::new(&[], 1)),
                ItemIter::new(&[], size_of::<T>()),
            ),
        };
        Ok(SparseIter::with_base_count(base, count, places, values))
    }

    fn sparse_places(&self, sparse: &Sparse) -> Result<SparseIndicesIter<'a>, String> {
        let (indices, count) = (&sparse.indices, sparse.count.0);
        let (view, start) = (indices.buffer_view.value(), indices.byte_offset.0);
        let Valid(component) = indices.component_type else {
            return Err(wrong_type(self.index));
        };
        let places = match component.0 {
            DataType::U8 => SparseIndicesIter::U8(self.run(view, start, count)?),
            DataType::U16 => SparseIndicesIter::U16(self.run(view, start, count)?),
            _ => SparseIndicesIter::U32(self.run(view, start, count)?),
        };
        // The iterator would drop every value after one that is out of order.
        let with_end = places.clone().map(u64::from);
        let with_end = with_end.chain([self.stored.layout.count.0]);
        if !with_end.is_sorted_by(|earlier, later| earlier < later) {
            return Err(format!(
                "accessor {} has sparse indices that are out of order or out of range",
                self.index
            ));
        }
        Ok(places)
    }

    /// Exactly `count` items of a view.
    fn run<T: Item>(&self, view: usize, start: u64, count: u64) -> Result<ItemIter<'a, T>, String> {
        let (bytes, stride) = self.buffers.view(view)?;
        let stride = stride.unwrap_or(0).max(size_of::<T>());
        let length = count.checked_sub(1).map_or(0, |gaps| {
            gaps.saturating_mul(stride as u64)
                .saturating_add(size_of::<T>() as u64)
        });
        let bytes = within(bytes, start, length)
            .ok_or_else(|| format!("accessor {} reaches past the end of its data", self.index))?;
        Ok(ItemIter::new(bytes, stride))
    }
}

fn wrong_type(index: usize) -> String {
    format!("accessor {index} has the wrong type for its use")
}

/// A vector or a matrix of any size.
#[repr(transparent)]
struct Element<C, const N: usize>([C; N]);

impl<C: Item, const N: usize> Item for Element<C, N> {
    fn from_slice(bytes: &[u8]) -> Self {
        Self(std::array::from_fn(|at| {
            C::from_slice(&bytes[at * size_of::<C>()..])
        }))
    }

    fn zero() -> Self {
        Self(std::array::from_fn(|_| C::zero()))
    }
}
