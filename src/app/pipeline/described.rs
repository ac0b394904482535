//! Lists of choices, in which each choice is written once.

/// Defines an enum whose every variant has a description, and the list of all its variants.
macro_rules! described {
    ($(#[$meta:meta])* pub enum $name:ident: $description:ty {
        $($(#[$variant_meta:meta])* $variant:ident => $constant:path,)+
    }) => {
        $(#[$meta])*
        pub enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $name {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The word for it in the command and in JSON.
            pub fn name(self) -> &'static str {
                self.description().name
            }

            /// What it is, in a few words.
            pub fn about(self) -> &'static str {
                self.description().about
            }

            pub(crate) fn description(self) -> &'static $description {
                match self {
                    $(Self::$variant => &$constant,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}
