//! Records calls of the printed algorithms, for `.ci/numpy` to repeat with their NumPy listings.

use nalgebra::{DMatrix, DVector};
use serde_json::{Value, json};
use std::{env, fs::File, io::Write, path::Path};

/// Names the folder for the cases. Nothing is written unless it is set.
const FOLDER: &str = "MERCER_CASES";

/// Says that the function `CHAPTER.NAME` gave this result, whose rounding error is within `tolerance`.
pub fn record(function: &str, arguments: &[&dyn Json], result: &dyn Json, tolerance: f64) {
    append(function, arguments, result.json(), tolerance, false);
}

/// The same for rows of coordinates X, which may differ by a rotation or a sign. So XXᵀ is compared.
pub fn record_coordinates(function: &str, arguments: &[&dyn Json], x: &DMatrix<f64>, error: f64) {
    append(function, arguments, x.json(), error, true);
}

fn append(
    function: &str,
    arguments: &[&dyn Json],
    result: Value,
    tolerance: f64,
    may_rotate: bool,
) {
    let Some(folder) = env::var_os(FOLDER) else { return };
    let arguments = Vec::from_iter(arguments.iter().map(|argument| argument.json()));
    let case = json!({
        "arguments": arguments,
        "result": result,
        "tolerance": tolerance,
        "may_rotate": may_rotate,
    });
    let path = Path::new(&folder).join(format!("{function}.jsonl"));
    let mut file = File::options().create(true).append(true).open(path).unwrap();
    // One write, so that tests on other threads cannot break into the line.
    file.write_all(format!("{case}\n").as_bytes()).unwrap();
}

/// Vectors and matrices become NumPy's arrays. Everything else becomes Python's own numbers, text and lists.
pub trait Json {
    fn json(&self) -> Value;
}

macro_rules! as_it_is {
    ($($kind:ty),*) => {$(
        impl Json for $kind {
            fn json(&self) -> Value {
                json!(self)
            }
        }
    )*};
}

as_it_is!(f64, usize, u32, bool, &str, String);

impl Json for DVector<f64> {
    fn json(&self) -> Value {
        json!({ "shape": [self.len()], "entries": self.as_slice() })
    }
}

impl Json for DMatrix<f64> {
    fn json(&self) -> Value {
        json!({ "shape": self.shape(), "entries": self.transpose().as_slice() })
    }
}

impl<T: Json> Json for Vec<T> {
    fn json(&self) -> Value {
        self.iter().map(T::json).collect()
    }
}

impl<T: Json> Json for Option<T> {
    fn json(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::json)
    }
}

impl<A: Json, B: Json> Json for (A, B) {
    fn json(&self) -> Value {
        json!([self.0.json(), self.1.json()])
    }
}

impl<A: Json, B: Json, C: Json> Json for (A, B, C) {
    fn json(&self) -> Value {
        json!([self.0.json(), self.1.json(), self.2.json()])
    }
}
