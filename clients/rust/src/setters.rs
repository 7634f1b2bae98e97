//! Chainable setters. Structs that users fill in are `#[non_exhaustive]`, so that a later version
//! can add a field, and these stand in for the struct expressions that this forbids.

/// Gives a type a setter for each listed field of `self`, or of the path in brackets.
///
/// `name: T` takes a `T`, and `name: into T` whatever converts into one. Either may be optional.
macro_rules! setters {
    ($type:ty $([$($path:ident).+])? { $($fields:tt)* }) => {
        impl $type {
            setters!(@each [$($($path)+)?] $($fields)*);
        }
    };
    (@each $path:tt) => {};
    (@each [$($path:ident)*] $name:ident: into $type:ty $(, $($rest:tt)*)?) => {
        #[doc = concat!("Sets `", $(stringify!($path), ".",)* stringify!($name), "`.")]
        #[must_use]
        pub fn $name(mut self, $name: impl Into<$type>) -> Self {
            let $name: $type = $name.into();
            self$(.$path)*.$name = $name.into();
            self
        }
        setters!(@each [$($path)*] $($($rest)*)?);
    };
    (@each [$($path:ident)*] $name:ident: $type:ty $(, $($rest:tt)*)?) => {
        #[doc = concat!("Sets `", $(stringify!($path), ".",)* stringify!($name), "`.")]
        #[must_use]
        pub fn $name(mut self, $name: $type) -> Self {
            self$(.$path)*.$name = $name.into();
            self
        }
        setters!(@each [$($path)*] $($($rest)*)?);
    };
}
