/// Why a chart cannot be drawn.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A layer holds NaN, an infinity, or a number so large that differences overflow.
    #[error("layer {layer} of the chart holds {value:e}, which cannot be drawn")]
    #[non_exhaustive]
    Value {
        /// The layer's position, counting from 1.
        layer: usize,
        /// The offending number.
        value: f64,
    },
    /// An axis was given a range that is empty, not finite, or not positive on a log scale.
    #[error("the {axis} axis cannot run from {start:e} to {end:e}")]
    #[non_exhaustive]
    Range {
        /// `'x'` or `'y'`.
        axis: char,
        /// The start of the range.
        start: f64,
        /// Its end.
        end: f64,
    },
    /// An axis has neither a range nor any data to take one from.
    #[error("the {axis} axis has no range and no data that its scale can show")]
    #[non_exhaustive]
    NoData {
        /// `'x'` or `'y'`.
        axis: char,
    },
    /// The values of a [`Field`](super::Field) do not fill a square grid.
    #[error("a field needs n × n values with n ≥ 2, but has {values}")]
    #[non_exhaustive]
    Grid {
        /// How many values there are.
        values: usize,
    },
}
