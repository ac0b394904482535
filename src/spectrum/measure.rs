//! Measures on finitely many points: samples, and quadrature rules for densities.

use crate::{Input, Points, Result, RkhsFunction, check, memory};
use nalgebra::DVector;
use std::ops::RangeInclusive;

/// How many standard deviations a Gaussian measure is followed for. It has lost 31 digits by then.
const REACH: f64 = 12.0;

/// The measure p with weight pᵢ at the point xᵢ, so that ∫ f p = Σᵢ pᵢ f(xᵢ).
///
/// A function of L₂(p) is given by its values at the points.
///
/// In the book: [The spectrum on finitely many points](../../../book/spectrum.html#mercer_quadrature).
///
/// ```
/// use mercer::spectrum::Measure;
///
/// let p = Measure::gaussian(3.0, 50)?;
/// let x: Vec<f64> = p.points().iter().map(|x| x[0]).collect();
/// approx::assert_abs_diff_eq!(p.inner(&x, &x)?, 9.0, epsilon = 1e-12);
/// # Ok::<(), mercer::Error>(())
/// ```
#[derive(Debug)]
pub struct Measure<X: ?Sized + Input = [f64]> {
    points: Points<X>,
    weights: DVector<f64>,
}

impl_clone!(Measure: points, weights);

impl Measure {
    /// The midpoint rule on `count` points for the distribution N(0, s²), out to ±12s.
    ///
    /// The points are 24s/`count` apart. That must be small beside both s and the kernel's width.
    pub fn gaussian(deviation: f64, count: usize) -> Result<Self> {
        check::positive("the standard deviation", deviation)?;
        check::no_overflow("the range of the measure", &[REACH * deviation])?;
        let standardised = midpoints(-REACH..=REACH, count)?;
        let density = standardised.map(|x| (-x * x / 2.0).exp());
        let points = Points::from_scalars(standardised.iter().map(|x| deviation * x))?;
        Self::new(points, (&density / density.sum()).as_slice())
    }

    /// The midpoint rule on `count` points for the uniform distribution on `range`.
    pub fn uniform(range: RangeInclusive<f64>, count: usize) -> Result<Self> {
        check::positive("the length of the range", range.end() - range.start())?;
        let points = midpoints(range, count)?;
        Self::empirical(Points::from_scalars(points.iter().copied())?)
    }
}

impl<X: ?Sized + Input> Measure<X> {
    /// The measure with these non-negative weights. They need not add up to 1.
    pub fn new(points: Points<X>, weights: &[f64]) -> Result<Self> {
        check::at_least("points", 1, points.len())?;
        check::same_size("weights", points.len(), weights.len())?;
        check::entries("weight", weights, "non-negative and finite", |weight| {
            (0.0..f64::INFINITY).contains(&weight)
        })?;
        let weights = DVector::from_column_slice(weights);
        Ok(Self { points, weights })
    }

    /// The distribution of a sample, with weight 1/n at each point.
    pub fn empirical(points: Points<X>) -> Result<Self> {
        let weights = vec![1.0 / points.len() as f64; points.len()];
        Self::new(points, &weights)
    }

    /// The points xᵢ.
    pub fn points(&self) -> &Points<X> {
        &self.points
    }

    /// The weights pᵢ.
    pub fn weights(&self) -> &DVector<f64> {
        &self.weights
    }

    /// The inner product ∫ f g p of L₂(p), from the values of f and g at the points.
    pub fn inner(&self, f: &[f64], g: &[f64]) -> Result<f64> {
        let product = self.weigh(f)?.dot(&self.function(g)?);
        check::no_overflow("an inner product", &[product])?;
        Ok(product)
    }

    /// The roughness ‖f‖²_H / ‖f‖²_L₂ of a function that is not zero in L₂(p).
    ///
    /// In the book: [The operator never adds roughness](../../../book/spectrum.html#covariance_smooths).
    pub fn roughness(&self, f: &RkhsFunction<X>) -> Result<f64> {
        let values = f.values(&self.points)?;
        let mean_square = self.inner(values.as_slice(), values.as_slice())?;
        check::positive("the squared L₂ norm", mean_square)?;
        let roughness = f.norm()?.powi(2) / mean_square;
        check::no_overflow("the roughness", &[roughness])?;
        Ok(roughness)
    }

    /// The products pᵢ f(xᵢ).
    pub(super) fn weigh(&self, values: &[f64]) -> Result<DVector<f64>> {
        let products = self.function(values)?.component_mul(&self.weights);
        check::no_overflow("a weighted value", products.as_slice())?;
        Ok(products)
    }

    /// The values, once checked, as a vector.
    pub(super) fn function(&self, values: &[f64]) -> Result<DVector<f64>> {
        check::same_size("values", self.points.len(), values.len())?;
        check::finite("value", values)?;
        Ok(DVector::from_column_slice(values))
    }
}

/// The centres of `count` equal parts of `range`.
fn midpoints(range: RangeInclusive<f64>, count: usize) -> Result<DVector<f64>> {
    // Building a measure holds five numbers a point at once.
    let what = || format!("a measure on {count} points");
    memory::ensure(5.0 * count as f64, what, "use fewer points")?;
    let width = (range.end() - range.start()) / count as f64;
    let centre = |i: usize, _| range.start() + (i as f64 + 0.5) * width;
    Ok(DVector::from_fn(count, centre))
}
