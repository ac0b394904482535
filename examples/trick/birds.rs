//! The birds of the first page, which its live figure shares.

use crate::data::{self, Labelled};

/// Chinstraps and others, in a training and a test half that both hold males and females.
///
/// The records alternate by sex, so `data::chinstraps` parts the sexes. This deals its halves out again.
pub fn halves() -> (Labelled, Labelled) {
    let (first, second) = data::chinstraps();
    let points = [first.points, second.points].concat();
    let labels = [first.labels, second.labels].concat();
    let half = |start: usize| Labelled {
        points: points.iter().copied().skip(start).step_by(2).collect(),
        labels: labels.iter().copied().skip(start).step_by(2).collect(),
    };
    (half(0), half(1))
}
