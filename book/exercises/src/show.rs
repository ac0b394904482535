//! Writes numbers, vectors and matrices for the report.

use crate::{Matrix, Vector};

/// Anything longer is described by its size.
pub const LONGEST: usize = 12;

pub trait Show {
    fn show(&self) -> String;

    /// The size in words.
    fn size(&self) -> String {
        "one value".into()
    }

    /// The value after `label`, with any further lines aligned under its first.
    fn labelled(&self, label: &str) -> String {
        let margin = format!("\n{}", " ".repeat(label.chars().count()));
        format!("{label}{}", self.show().replace('\n', &margin))
    }
}

impl Show for f64 {
    /// Ten significant digits: enough to see any difference that fails, and too few to see rounding.
    fn show(&self) -> String {
        let rounded: f64 = format!("{self:.9e}").parse().unwrap();
        if rounded == 0.0 {
            "0".into()
        } else if (1e-4..1e10).contains(&rounded.abs()) {
            rounded.to_string()
        } else {
            format!("{rounded:e}")
        }
    }
}

impl Show for Vector {
    fn size(&self) -> String {
        format!("a vector of length {}", self.len())
    }

    fn show(&self) -> String {
        if self.len() > LONGEST {
            return self.size();
        }
        let entries: Vec<_> = self.iter().map(f64::show).collect();
        format!("[{}]", entries.join(", "))
    }
}

impl Show for Matrix {
    fn size(&self) -> String {
        format!("a {} × {} matrix", self.nrows(), self.ncols())
    }

    fn show(&self) -> String {
        let (rows, columns) = self.shape();
        if self.is_empty() || rows.max(columns) > LONGEST {
            return self.size();
        }
        let width = self.iter().map(|x| x.show().len()).max().unwrap_or(0);
        let line = |i| {
            let entries = (0..columns).map(|j| format!("{:>width$}", self[(i, j)].show()));
            format!("[{}]", entries.collect::<Vec<_>>().join("  "))
        };
        (0..rows).map(line).collect::<Vec<_>>().join("\n")
    }
}

impl Show for str {
    fn show(&self) -> String {
        self.into()
    }
}

impl Show for String {
    fn show(&self) -> String {
        self.clone()
    }
}

impl<T: Show + ?Sized> Show for &T {
    fn show(&self) -> String {
        T::show(self)
    }
}
