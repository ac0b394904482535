//! `Clone` for types that are generic in their input.

/// Clones a struct field by field. Deriving would ask for `X: Clone`, which `[f64]` is not.
macro_rules! impl_clone {
    ($name:ident: $($field:ident),+) => {
        impl<X: ?Sized + $crate::Input> Clone for $name<X> {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),+ }
            }
        }
    };
}
