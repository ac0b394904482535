use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use mercer::plot::Chart;

use super::{Result, gallery};

/// The figures and numbers of one example, written to `target/figures/NAME/` for the book to use.
pub struct Report {
    name: String,
    directory: PathBuf,
    values: BTreeMap<String, String>,
    figures: Vec<String>,
}

impl Report {
    pub fn new(name: &str) -> Result<Self> {
        let directory = Path::new("target/figures").join(name);
        fs::create_dir_all(&directory)
            .map_err(|error| format!("cannot create {}: {error}", directory.display()))?;
        Ok(Self {
            name: name.into(),
            directory,
            values: BTreeMap::new(),
            figures: Vec::new(),
        })
    }

    /// Writes `name.svg`, and for a wide chart `name.narrow.svg`, which the book shows on a phone.
    pub fn figure(&mut self, name: &str, chart: Chart) -> Result {
        self.figures.push(name.into());
        for (ending, chart) in [("narrow.svg", chart.narrowed()), ("svg", Some(chart))] {
            let Some(chart) = chart else { continue };
            let svg = chart
                .to_svg()
                .map_err(|error| format!("figure {name}: {error}"))?;
            self.write(&format!("{name}.{ending}"), &svg)?;
        }
        Ok(())
    }

    /// Records a number, already rounded, for the book's text to quote.
    pub fn value(&mut self, name: &str, value: impl ToString) {
        let earlier = self.values.insert(name.into(), value.to_string());
        assert!(earlier.is_none(), "the value {name} is recorded twice");
    }

    /// Writes `values.json` and a page of the figures, and says where that is.
    pub fn finish(self) -> Result {
        self.write("values.json", &serde_json::to_string_pretty(&self.values)?)?;
        let title = format!("The example {}", self.name);
        gallery::write(&self.directory, &title, "", &self.figures)?;
        // The book prints this line, so the path is the same on every machine.
        let page = self.directory.join("index.html");
        println!("\nThe figures are at {}", page.display());
        Ok(())
    }

    fn write(&self, file: &str, contents: &str) -> Result {
        let path = self.directory.join(file);
        fs::write(&path, contents)
            .map_err(|error| format!("cannot write {}: {error}", path.display()).into())
    }
}

/// `value` as TeX such as `3.1 \times 10^{-8}`, with so many decimals, for use inside a formula.
pub fn scientific_tex(value: f64, decimals: usize) -> String {
    if value == 0.0 {
        return "0".into();
    }
    let text = format!("{value:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').expect("the value is finite");
    format!(r"{mantissa} \times 10^{{{exponent}}}")
}
