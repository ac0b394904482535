//! What the compiler's errors mean, for someone who is used to NumPy.

/// Words of which a line of the compiler's must hold one from each list, and the advice.
const HABITS: [(&[&str], &[&str], &str); 12] = [
    (
        &["`{integer}`", "found integer", "expected integer", "`i32`"],
        &["f64", "{float}", "floating-point", "Matrix"],
        "A real number needs its point: write 2.0, not 2.",
    ),
    (
        &["`usize`"],
        &["`f64`", "{float}", "floating-point", "Matrix<"],
        "A count is not a real number. Write `n as f64`, as in `1.0 / n as f64`.",
    ),
    (
        &["cannot add", "cannot subtract"],
        &["Matrix<"],
        "Nothing is broadcast. For v + 1 write `v.add_scalar(1.0)`, and for 1 − v `v.map(|x| 1.0 - x)`.",
    ),
    (
        &["cannot divide"],
        &["by `Matrix<", "by `&Matrix<"],
        "To divide entry by entry, write `u.component_div(&v)`, or `v.map(|x| 1.0 / x)`.",
    ),
    (
        &["found `@`"],
        &[""],
        "The matrix product is `*`. For two vectors, write `u.dot(&v)`.",
    ),
    (
        &["no field `T`"],
        &[""],
        "The transpose is `a.transpose()`.",
    ),
    (
        &["cannot be dereferenced"],
        &[""],
        "There is no `**`. Write `x.powi(2)`, or `v.map(|x| x * x)`.",
    ),
    (
        &["`np`"],
        &[""],
        "There is no `np`. Its functions are methods here: `v.sum()`, `x.exp()`.",
    ),
    (
        &["cannot find function"],
        &[
            "`len`", "`sum`", "`abs`", "`max`", "`min`", "`sqrt`", "`exp`",
        ],
        "These are methods here: `v.len()`, `v.sum()`, `x.abs()`, `x.max(0.0)`, `x.sqrt()`.",
    ),
    (
        &["no method named `clip`"],
        &[""],
        "To clip, write `v.map(|x| x.clamp(low, high))`.",
    ),
    (
        &["expected one of"],
        &["`]`, or an operator, found `,`"],
        "An entry of a matrix is `a[(i, j)]`.",
    ),
    (
        &["of moved value"],
        &[""],
        "Arithmetic uses a vector up, unless it is lent. Write `&v` where it was first used.",
    ),
];

pub fn advice(errors: &str) -> Vec<&'static str> {
    let holds = |line: &str, words: &[&str]| words.iter().any(|word| line.contains(word));
    let is_met = |first, second| {
        errors
            .lines()
            .any(|line| holds(line, first) && holds(line, second))
    };
    let met = HABITS
        .iter()
        .filter(|(first, second, _)| is_met(first, second));
    met.map(|(_, _, advice)| *advice).collect()
}
