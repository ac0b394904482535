use mercer_exercises::Vector;

/// The differences of neighbouring entries, with a 0 before the first.
fn steps(v: &Vector) -> Vector {
    Vector::from_fn(v.len(), |i, _| if i == 0 { v[0] } else { v[i] - v[i - 1] })
}

pub fn coefficients(x: &Vector, heights: &Vector) -> Vector {
    // After the last corner the line is flat.
    let slopes = steps(heights).component_div(&steps(x)).push(0.0);
    Vector::from_fn(x.len(), |i, _| slopes[i] - slopes[i + 1])
}

pub fn norm(x: &Vector, heights: &Vector) -> f64 {
    let (rises, widths) = (steps(heights), steps(x));
    rises.component_div(&widths).dot(&rises).sqrt()
}
