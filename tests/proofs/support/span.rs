//! The span of some explicit feature vectors, by Gram–Schmidt and with no Gram matrix.

use nalgebra::DMatrix;

pub struct Span {
    /// An orthonormal basis, in the columns.
    pub basis: DMatrix<f64>,
    /// The columns that were kept, which are independent.
    pub kept: Vec<usize>,
    /// A bound on the condition number of the Gram matrix of the vectors that were kept.
    pub condition: f64,
}

impl Span {
    /// The span of the columns of `phi`. The longest remainder is taken first.
    pub fn new(phi: &DMatrix<f64>) -> Self {
        let (mut rest, mut kept) = (phi.clone(), Vec::new());
        let mut basis = DMatrix::zeros(phi.nrows(), 0);
        // A dependent column leaves a remainder of a few rounding units, far below this.
        while rest.norm() > 1e-13 * phi.norm() {
            let longest = rest.map(|entry| entry * entry).row_sum_tr().imax();
            basis.extend([rest.column(longest).normalize()]);
            // Twice, since the first subtraction leaves its own rounding errors behind.
            for _ in 0..2 {
                rest -= &basis * basis.tr_mul(&rest);
            }
            kept.push(longest);
        }
        let triangle = basis.tr_mul(&phi.select_columns(&kept));
        let identity = DMatrix::identity(kept.len(), kept.len());
        let inverse = triangle.solve_upper_triangular(&identity).unwrap();
        let condition = (phi.norm() * inverse.norm()).powi(2).max(1.0);
        Self { basis, kept, condition }
    }

    pub fn dimension(&self) -> usize {
        self.basis.ncols()
    }

    /// The matrix QQᵀ, which takes a vector to its nearest point in the span.
    pub fn projector(&self) -> DMatrix<f64> {
        &self.basis * self.basis.transpose()
    }
}
