//! From a data file to a tuned, saved model: everything that the `mercer` command does.
//!
//! The chapter modules take points and numbers. This one chooses columns, turns labels into ±1 and
//! categories into coordinates, scales, searches for settings, and saves all of it with the model.
//! Its messages name a setting as the command's option: `--drop-missing` is
//! [`Settings::drop_missing`].
//!
//! In the book: [Your own data](../../../book/your-data.html).
//!
//! ```
//! use mercer::pipeline::{Method, Model, Prediction, Settings};
//! use mercer::table::ReadOptions;
//!
//! let text = "height,fruit\n1,cherry\n2,cherry\n8,apple\n9,apple\n";
//! let table = ReadOptions::default().parse("fruit.csv", text.as_bytes())?;
//! let (model, summary) = Settings::default().c(10.0).fit(Method::Svm, &table)?;
//! println!("{summary}");
//!
//! let model = Model::from_json(&model.to_json())?;
//! let new = model.read_options().parse("new.csv", "height\n7.5\n".as_bytes())?;
//! assert_eq!(model.predict(&new)?.values(), [Prediction::Label("apple")]);
//! # Ok::<(), mercer::pipeline::Error>(())
//! ```

#[cfg(feature = "plot")]
mod chart;
mod columns;
mod comparison;
mod error;
mod fit;
mod format;
mod jobs;
mod levels;
mod load;
mod machine;
mod model;
mod output;
mod parameters;
mod predictions;
mod predictor;
mod save;
mod scaling;
mod schema;
mod search;
mod selection;
mod settings;
mod setup;
mod summary;
mod targets;
mod train;
mod tuning;
mod words;

pub use comparison::Comparison;
pub use error::Error;
pub use model::Model;
pub use output::Output;
pub use predictions::{Prediction, Predictions};
pub use settings::{ClassWeight, KernelName, Method, Settings};
pub use summary::Summary;
pub use targets::Score;

/// What a long job has to say while it runs.
///
/// In the book: [Commands](../../../book/your-data.html#commands).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Something that is allowed but may not be meant. The result lists these too.
    Warning(&'a str),
    /// A new stage of the work has begun.
    Stage(&'a str),
    /// How far the stage has got. These may come quickly, and from several threads.
    Progress(&'a str),
}

type Observer<'a> = &'a (dyn Fn(Event) + Sync);

/// Passes warnings on as they arise, and keeps them for the result.
struct Log<'a> {
    observe: Observer<'a>,
    warnings: Vec<String>,
}

impl<'a> Log<'a> {
    fn new(observe: Observer<'a>) -> Self {
        Self {
            observe,
            warnings: Vec::new(),
        }
    }

    fn warn(&mut self, text: String) {
        (self.observe)(Event::Warning(&text));
        self.warnings.push(text);
    }
}
