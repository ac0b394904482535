//! What each of a kernel's parameters does, which tells the search where to look for it.

/// What a parameter does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// It multiplies a term of the kernel. Multiplying them all scales those terms together.
    Amplitude,
    /// It multiplies a part of a term that has an amplitude already.
    Weight,
    /// It is `factor` × ℓ^`power`, for a length scale ℓ along one `column` or in all of them.
    Length {
        factor: f64,
        power: f64,
        column: Option<usize>,
    },
    Period,
    /// It multiplies xᵀz, to which an `offset` is added.
    Gain {
        offset: f64,
    },
    /// It has no unit.
    Shape,
    /// Scanning the others covers it.
    Redundant,
    Unknown,
}

impl Role {
    /// A length scale itself.
    pub(super) const LENGTH: Self = Self::length(1.0, 1.0);

    pub(super) const fn length(factor: f64, power: f64) -> Self {
        Self::Length {
            factor,
            power,
            column: None,
        }
    }

    /// Whether it sets the distance over which the kernel changes.
    pub(super) fn is_length(self) -> bool {
        matches!(self, Self::Length { .. } | Self::Gain { .. })
    }

    pub(super) fn is_factor(self) -> bool {
        matches!(self, Self::Amplitude | Self::Weight)
    }
}

/// The roles of a kernel that is multiplied by another with an amplitude.
pub(super) fn under_amplitude(roles: Vec<Role>) -> Vec<Role> {
    let demoted = |role| {
        if role == Role::Amplitude {
            Role::Weight
        } else {
            role
        }
    };
    roles.into_iter().map(demoted).collect()
}
