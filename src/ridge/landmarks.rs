//! The fit on landmarks: plain ridge regression on Nyström features, a block of rows at a time.

use super::{Ridge, Rows};
use crate::linalg::Symmetric;
use crate::nystrom::Nystrom;
use crate::{Input, Points, Result, RkhsFunction, memory};
use nalgebra::DVector;
use std::sync::Arc;

/// The points whose features are held at one time.
pub(super) const BLOCK: usize = 2048;

impl<X: ?Sized + Input> Ridge<X> {
    pub(super) fn fit_on_landmarks(
        &self,
        landmarks: &Points<X>,
        rows: &Rows<X>,
    ) -> Result<(RkhsFunction<X>, f64)> {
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

        let weights = match self.refined_weights(&nystrom, &mean, rows)? {
            Some(weights) => weights,
            None => self.weights(&nystrom, &mean, rows)?,
        };
        Ok((nystrom.function(weights.as_slice())?, -mean.dot(&weights)))
    }

    /// The weights w = (ZᵀZ + λI)⁻¹Zᵀy of the features less their `mean`.
    pub(super) fn weights(
        &self,
        nystrom: &Nystrom<X>,
        mean: &DVector<f64>,
        rows: &Rows<X>,
    ) -> Result<DVector<f64>> {
        let (n, rank) = (rows.y.len(), nystrom.rank());
        let centred_features = |block: &[usize]| -> Result<_> {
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
        let weights = scatter
            .plus_identity(self.lambda)
            .cholesky()?
            .solve(&moments)?;
        // ANCHOR_END: solve
        Ok(weights)
    }
}
