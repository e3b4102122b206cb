//! Macros that declare a type and its [`Field`](super::Field) implementation together.

/// Declares a struct whose members are fields, described by their doc comments.
///
/// Options follow a member's type and are calls on [`Member`](super::Member), as in
/// `timer: u8 => unit("ticks")` or `angles: Angles => inline()`.
macro_rules! fields {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {
            $(
                $(#[doc = $doc:literal])+
                $member_vis:vis $member:ident: $type:ty
                $(=> $($option:ident($($argument:expr)?)).+)?
            ),* $(,)?
        }
    ) => {
        $(#[$meta])*
        $vis struct $name {
            $($(#[doc = $doc])+ $member_vis $member: $type,)*
        }

        impl $crate::engine::field::Field for $name {
            fn node(&self) -> $crate::engine::field::Node {
                use $crate::engine::field::{Member, Node};
                static MEMBERS: &[Member] = &[$(
                    Member::new(stringify!($member), concat!($($doc),+))
                        $($(.$option($($argument)?))+)?
                ),*];
                Node::Record(MEMBERS)
            }

            fn child(&self, index: usize) -> Option<&dyn $crate::engine::field::Field> {
                [$(&self.$member as &dyn $crate::engine::field::Field),*].get(index).copied()
            }

            fn child_mut(&mut self, index: usize) -> Option<&mut dyn $crate::engine::field::Field> {
                [$(&mut self.$member as &mut dyn $crate::engine::field::Field),*]
                    .into_iter()
                    .nth(index)
            }
        }
    };
}

/// Makes a field of a newtype around an integer, which has that integer's range unless one is given.
macro_rules! newtype_field {
    ($name:ident($type:ty), $format:expr) => {
        $crate::engine::field::newtype_field!(
            $name,
            <$type>::MIN.into(),
            <$type>::MAX.into(),
            $format
        );
    };
    ($name:ident, $min:expr, $max:expr, $format:expr) => {
        impl $crate::engine::field::Field for $name {
            fn node(&self) -> $crate::engine::field::Node {
                use $crate::engine::field::{Node, Scalar};
                Node::Scalar(Scalar::new($min, $max, $format))
            }

            fn get(&self) -> Option<$crate::engine::field::Value> {
                $crate::engine::field::Field::get(&self.0)
            }

            fn put(&mut self, value: $crate::engine::field::Value) {
                $crate::engine::field::Field::put(&mut self.0, value);
            }
        }
    };
}

/// Declares an open newtype: any value can be stored, and the known ones have names.
macro_rules! codes {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident($type:ty) {
            $($code:ident = $value:literal),* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        $vis struct $name(pub $type);

        #[allow(dead_code, reason = "the table names codes that no rule tests and no text reads")]
        impl $name {
            $(
                #[doc = concat!("Code ", $value, ".")]
                pub const $code: Self = Self($value);
            )*

            /// Every named code.
            pub const NAMES: $crate::engine::field::Names = &[$(($value, stringify!($code))),*];

            /// Every name, as users write it.
            pub fn words() -> impl Iterator<Item = String> + Clone {
                Self::NAMES.iter().map(|(_, name)| name.to_ascii_lowercase())
            }

            /// The code with this name, in any letter case.
            pub fn of_word(word: &str) -> Option<Self> {
                let found = Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(word));
                found.map(|(code, _)| Self(*code as $type))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let format = $crate::engine::field::Format::Code(Self::NAMES);
                f.write_str(&format.describe($crate::engine::field::Value::Int(self.0.into())))
            }
        }

        $crate::engine::field::newtype_field!($name($type), $crate::engine::field::Format::Code(Self::NAMES));
    };
}

/// Declares a set of named bits that keeps unnamed ones too.
macro_rules! bits {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident($type:ty) {
            $($(#[doc = $doc:literal])* $bit:ident = $mask:literal),* $(,)?
        }
    ) => {
        bitflags::bitflags! {
            $(#[$meta])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            $vis struct $name: $type {
                $($(#[doc = $doc])* const $bit = $mask;)*
                const _ = !0;
            }
        }

        impl $name {
            /// Every named bit.
            pub const NAMES: $crate::engine::field::Names = &[$(($mask, stringify!($bit))),*];
        }

        impl $crate::engine::field::Field for $name {
            fn node(&self) -> $crate::engine::field::Node {
                use $crate::engine::field::{Format, Node, Scalar};
                Node::Scalar(Scalar::new(0, <$type>::MAX.into(), Format::Bits(Self::NAMES)))
            }

            fn get(&self) -> Option<$crate::engine::field::Value> {
                self.bits().get()
            }

            fn put(&mut self, value: $crate::engine::field::Value) {
                *self = Self::from_bits_retain(value.as_int() as $type);
            }
        }
    };
}

pub(crate) use {bits, codes, fields, newtype_field};
