//! An expansion whose centres and coefficients are dragged, and the terms of its squared norm.

use super::shared::{self, GAUSSIAN, LAPLACE};
use crate::Result;
use crate::handles::{Area, Handles};
use crate::ui::Ui;
use mercer::kernel::{self, SharedKernel};
use mercer::nalgebra::{DMatrix, DVector};
use mercer::plot::{Chart, Colour, Layer};
use mercer::rkhs;

const AREA: Area = Area {
    x: -3.0..=3.0,
    y: -3.0..=3.0,
};
/// Two large terms that nearly cancel, and a small one on its own.
const TERMS: [(f64, f64); 3] = [(-1.3, 2.4), (-0.9, -2.2), (1.6, 1.0)];

pub fn figure(ui: &mut Ui) -> Result {
    let k = shared::kernel(ui, &[GAUSSIAN, LAPLACE], 1.0)?;
    let terms = ui.handles(Handles::new("term", AREA, TERMS).between(1..=8))?;

    let f = shared::expansion(&k, &terms.points)?;
    let gram = kernel::gram(&k, f.centres())?;
    let norm = rkhs::norm(&gram, f.coefficients())?;
    // A Laplace expansion peaks at its centres, which a grid would miss.
    let largest = f
        .values(&shared::along(&AREA.x)?.concat(f.centres())?)?
        .amax();

    let chart = (AREA
        .chart()
        .title("f = Σ αᵢ k(·, xᵢ)")
        .x_label("x")
        .y_label("f(x) and αᵢ"))
    .layer(
        Layer::band([*AREA.x.start(), *AREA.x.end()].map(|x| (x, -norm, norm)))
            .opacity(0.2)
            .label("±‖f‖"),
    )
    .layers([-norm, norm].map(|edge| Layer::horizontal(edge).colour(Colour::Blue).dashed()))
    .layer(Layer::horizontal(0.0))
    .layers(single_terms(&k, &terms)?)
    .layer(shared::graph(&f, &AREA)?.label("f"))
    .layer(
        Layer::scatter(terms.points.clone())
            .colour(Colour::Ink)
            .label("(xᵢ, αᵢ)"),
    );
    ui.panel_with(chart, terms)?;
    ui.panel(norm_chart(&gram, f.coefficients()))?;
    ui.number("norm ‖f‖", norm);
    ui.number("largest |f(x)| in view", largest);
    ui.number("length of the vector α", f.coefficients().norm());
    Ok(())
}

fn single_terms(k: &SharedKernel, terms: &Handles) -> Result<Vec<Layer>> {
    let term = |&term| {
        let bump = shared::expansion(k, &[term])?;
        Ok(shared::graph(&bump, &AREA)?.colour(Colour::Grey).thin())
    };
    terms.points.iter().map(term).collect()
}

fn norm_chart(gram: &DMatrix<f64>, alpha: &DVector<f64>) -> Chart {
    let terms = gram.component_mul(&(alpha * alpha.transpose()));
    let n = alpha.len();
    let ticks = || (1..=n).map(|i| (i as f64, i));
    let cells = (0..n).flat_map(|i| (0..n).map(move |j| (i, j)));
    let entry = |(i, j): (usize, usize)| {
        let hundredths = (100.0 * terms[(i, j)]).round() + 0.0;
        Layer::text(
            (j as f64 + 1.0, i as f64 + 1.0),
            format!("{:.2}", hundredths / 100.0).replace('-', "−"),
        )
    };
    (Chart::half()
        .title("The terms αᵢ αⱼ k(xᵢ, xⱼ) of ‖f‖²")
        .x_label("j")
        .y_label("i"))
    .x_ticks(ticks())
    .y_ticks(ticks())
    .layer(Layer::heat_map(n, n, |i, j| terms[(i, j)]).opacity(0.6))
    .layers(cells.filter(|_| n <= 6).map(entry))
}
