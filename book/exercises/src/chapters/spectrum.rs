//! Chapter 7: the shapes come from a Cholesky factor of the measure's moments, and a kernel is
//! judged by what its covariance operator does to them.

use crate::case::Case;
use crate::compare::{Numbers, Outcome, agree, require};
use crate::search::{Check, Exercise, property};
use crate::show::Show;
use crate::{Matrix, Vector};

pub(crate) type Shapes = fn(&Vector, &Vector, usize) -> Matrix;
pub(crate) type Design = fn(&Vector, &Vector, &Vector) -> Matrix;

pub fn exercise(shapes: Shapes, design: Design) -> Exercise {
    let checks = [
        Check {
            title: "shapes: are the orthonormal polynomials of p",
            hints: &[
                "Start from 1, x, x², … Which method makes a list of vectors orthonormal?",
                "Take from xʲ its part along each earlier shape, and scale what is left to norm 1.\n\
                 Both steps use the inner product Σᵢ pᵢ f(xᵢ) g(xᵢ).",
            ],
            needs: &[],
            points: 1..=4,
            property: property(move |case| {
                let ((x, p), count) = (measure(case), case.d.min(case.n));
                case.given("count", count.to_string());
                agree(
                    "the shapes",
                    &polynomials(&x, &p, count),
                    &shapes(&x, &p, count),
                )
            }),
        },
        Check {
            title: "design: has the spectrum that was asked for",
            hints: &[
                "Read Mercer's expansion from right to left.",
                "K is Σⱼ σⱼ ψⱼψⱼᵀ. The weights are in the shapes already.",
            ],
            needs: &["shapes"],
            points: 1..=4,
            property: property(move |case| has_spectrum(case, design)),
        },
    ];
    Exercise::new("spectrum", checks, move || {
        crate::experiments::spectrum::run(shapes, design)
    })
}

fn measure(case: &mut Case) -> (Vector, Vector) {
    let x = case.increasing().add_scalar(-case.one_of(&[1.0, 2.0, 3.0]));
    let shares = case.vector_of(case.n, &[1.0, 3.0, 4.0]);
    let p = &shares / shares.sum();
    case.given("x", &x);
    case.given("p", &p);
    (x, p)
}

fn polynomials(x: &Vector, p: &Vector, count: usize) -> Matrix {
    let powers = Matrix::from_fn(count, x.len(), |j, i| x[i].powi(j as i32));
    let moments = &powers * Matrix::from_diagonal(p) * powers.transpose();
    let factor = moments.cholesky().unwrap().unpack();
    factor.solve_lower_triangular(&powers).unwrap().transpose()
}

fn has_spectrum(case: &mut Case, design: Design) -> Outcome {
    let ((x, p), n) = (measure(case), case.n);
    let sigma = case.vector_of(case.d.min(n), &[1.0, 2.0, 0.5]);
    case.given("sigma", &sigma);
    let gram = design(&x, &p, &sigma);
    require(
        gram.shape() == (n, n),
        "the size of K",
        format!("a {n} × {n} matrix"),
        gram.size(),
    )?;
    let operator = gram * Matrix::from_diagonal(&p);
    // The n shapes are a basis, so their images settle the whole of K.
    for (j, shape) in polynomials(&x, &p, n).column_iter().enumerate() {
        let (shape, factor) = (shape.into_owned(), *sigma.get(j).unwrap_or(&0.0));
        let what = format!(
            "C_p applied to shape {j}, which is {}",
            shape.tidied().show()
        );
        agree(&what, &(factor * &shape), &(&operator * &shape))?;
    }
    Ok(())
}
