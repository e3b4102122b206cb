//! What the layers above keep for as long as a session lasts.

use std::any::Any;

/// One value of each type, which the session never reads. The console's functions are given nothing
/// but a session, so this is where they remember things between lines.
#[derive(Default)]
pub(crate) struct Extras(Vec<Box<dyn Any + Send + Sync>>);

impl Extras {
    /// The value of this type, which starts as its default.
    pub fn get<T: Any + Clone + Default>(&self) -> T {
        let found = self.0.iter().find_map(|extra| extra.downcast_ref());
        found.cloned().unwrap_or_default()
    }

    /// As [`Self::get`], to change it.
    pub fn get_mut<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        if !self.0.iter().any(|extra| extra.is::<T>()) {
            self.0.push(Box::new(T::default()));
        }
        let found = self.0.iter_mut().find_map(|extra| extra.downcast_mut());
        found.expect("it is there by now")
    }
}
