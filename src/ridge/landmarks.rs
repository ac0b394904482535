//! The fit on landmarks: plain ridge regression on Nyström features, a block of rows at a time.

use super::Ridge;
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
        points: &Points<X>,
        y: &DVector<f64>,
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
            nystrom.mean_features(points)?
        } else {
            DVector::zeros(rank)
        };

        let weights = match self.refined_weights(&nystrom, &mean, points, y)? {
            Some(weights) => weights,
            None => self.weights(&nystrom, &mean, points, y)?,
        };
        Ok((nystrom.function(weights.as_slice())?, -mean.dot(&weights)))
    }

    /// The weights w = (ZᵀZ + λI)⁻¹Zᵀy of the features less their `mean`.
    pub(super) fn weights(
        &self,
        nystrom: &Nystrom<X>,
        mean: &DVector<f64>,
        points: &Points<X>,
        y: &DVector<f64>,
    ) -> Result<DVector<f64>> {
        let (n, rank) = (points.len(), nystrom.rank());
        // ANCHOR: solve
        let (mut scatter, mut moments) = (Symmetric::zeros(rank), DVector::zeros(rank));
        for block in (0..n).collect::<Vec<_>>().chunks(BLOCK) {
            let mut z = nystrom.features(&points.select(block)?)?;
            z.column_iter_mut()
                .zip(mean)
                .for_each(|(mut column, mean)| column.add_scalar_mut(-mean));
            scatter.add_gram_of_columns(&z)?; // ZᵀZ
            moments += z.tr_mul(&y.rows(block[0], block.len())); // Zᵀy
        }
        let weights = scatter
            .plus_identity(self.lambda)
            .cholesky()?
            .solve(&moments)?;
        // ANCHOR_END: solve
        Ok(weights)
    }
}
