//! A fitted model together with all that is needed to apply it to a file.

use std::{collections::BTreeMap, fs::File, io::Read, path::Path};

use super::{
    Error, Method, Output, levels::Levels, predictor::Predictor, scaling::Scaling, schema::Schema,
};
use crate::table::{LARGEST_FILE, ReadOptions};

/// A fitted model with its columns, scaling and labels. [`Settings::fit`](super::Settings::fit)
/// makes one, and a copy that is saved and loaded predicts the same, bit for bit.
///
/// In the book: [Saved models](../../../book/your-data.html#saved-models).
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) method: Method,
    pub(super) settings: BTreeMap<String, f64>,
    pub(super) schema: Schema,
    pub(super) labels: Option<Levels>,
    pub(super) scaling: Option<Scaling>,
    pub(super) predictor: Predictor,
}

impl Model {
    /// Reads a model that was saved, by this version of the crate or an earlier one.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let read = || {
            let (file, mut bytes) = (File::open(path)?, Vec::new());
            // A pipe or a device has no length, and may have no end.
            let limit = file.metadata()?.len().max(LARGEST_FILE);
            file.take(limit).read_to_end(&mut bytes).map(|_| bytes)
        };
        let bytes = read().map_err(|cause| Error::Read {
            path: path.into(),
            cause,
        })?;
        Self::decode(&path.display().to_string(), &bytes)
    }

    /// Reads a model from the text of [`to_json`](Self::to_json).
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Self::decode("the text", text.as_bytes())
    }

    /// Saves the model. If that fails, a file already at `path` is left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Output::new(path)?.write(&self.to_json())
    }

    /// A classifier's labels, in sorted order. Of two, the second is where f(x) > 0.
    pub fn labels(&self) -> Option<&[String]> {
        self.labels.as_ref().map(|labels| &labels.names[..])
    }

    /// Options for reading rows to predict. They know the fitted file's header, and its words for
    /// a missing cell.
    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        if let Schema::Table(layout) = &self.schema {
            options.known_names = layout.names().unwrap_or_default();
            options = options.missing(&layout.missing);
        }
        options
    }
}
