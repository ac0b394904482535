//! The fit on landmarks: plain ridge regression on Nyström features, a block of rows at a time.

use super::{Ridge, Rows, design::Affine, landmark_error::Audit};
use crate::linalg::{Cholesky, Symmetric};
use crate::nystrom::Nystrom;
use crate::{Input, Points, Result, RoundingBound, memory};
use nalgebra::DVector;
use std::sync::Arc;

/// The points whose features are held at one time.
pub(super) const BLOCK: usize = 2048;

/// The weights of the features, and a factor of the matrix ZᵀZ + λI from which they came.
pub(super) struct Solved {
    pub weights: DVector<f64>,
    pub system: Cholesky,
}

impl<X: ?Sized + Input> Ridge<X> {
    pub(super) fn fit_on_landmarks(
        &self,
        landmarks: &Points<X>,
        rows: &Rows<X>,
    ) -> Result<(Affine<X>, RoundingBound)> {
        let m = landmarks.len();
        let numbers = Symmetric::storage(m) + m as f64 * (2 * m + BLOCK) as f64;
        memory::ensure(
            numbers,
            || format!("ridge regression on {m} landmarks"),
            "use fewer landmarks",
        )?;
        let nystrom = Nystrom::new(Arc::clone(&self.kernel), landmarks)?;
        let rank = nystrom.rank();
        // With an intercept the features are centred, like the targets.
        let mean = if self.has_bias {
            nystrom.mean_features(rows.points, &rows.weights)?
        } else {
            DVector::zeros(rank)
        };

        let solution = match self.refined_weights(&nystrom, &mean, rows)? {
            Some(solution) => solution,
            None => self.weights(&nystrom, &mean, rows)?,
        };
        let function = nystrom.function(solution.weights.as_slice())?;
        let fit = Affine::new(function, -mean.dot(&solution.weights));
        let audit = Audit {
            ridge: self,
            rows,
            given: landmarks,
            nystrom: &nystrom,
            mean: &mean,
            solved: &solution,
            fit: &fit,
        };
        let bound = rows.bound(audit.error()?);
        Ok((fit, bound))
    }

    /// The weights w = (ZᵀZ + λI)⁻¹Zᵀy of the features less their `mean`.
    pub(super) fn weights(
        &self,
        nystrom: &Nystrom<X>,
        mean: &DVector<f64>,
        rows: &Rows<X>,
    ) -> Result<Solved> {
        let (n, rank) = (rows.y.len(), nystrom.rank());
        let centred_features = |block: &[usize]| -> Result<_> {
            (rows.progress)(block[0] as f64 / n as f64);
            let mut z = nystrom.features(&rows.points.select(block)?)?;
            let roots = rows.weights.select_rows(block).map(f64::sqrt);
            for (mut column, mean) in z.column_iter_mut().zip(mean) {
                column.zip_apply(&roots, |z, root| *z = root * (*z - mean));
            }
            Ok((z, rows.y.select_rows(block).component_mul(&roots)))
        };
        // ANCHOR: solve
        let (mut scatter, mut moments) = (Symmetric::zeros(rank), DVector::zeros(rank));
        for block in (0..n).collect::<Vec<_>>().chunks(BLOCK) {
            let (z, y) = centred_features(block)?;
            scatter.add_gram_of_columns(&z)?; // ZᵀZ
            moments += z.tr_mul(&y); // Zᵀy
        }
        let system = scatter.plus_identity(self.lambda).cholesky()?;
        let weights = system.solve(&moments)?;
        // ANCHOR_END: solve
        Ok(Solved { weights, system })
    }
}
