//! From a model that was fitted on points to one that can be saved.

use std::{fmt::Display, path::Path};

use crate::components::PcaModel;
use crate::learn::{Expansions, Label, OneVsOneModel, StandardizedModel, Terms, pairs};
use crate::pipeline::data::vectors::{Vector, Vectors};
use crate::pipeline::data::{levels::Levels, schema::Schema};
use crate::pipeline::{
    Error, Method, Model, kernels,
    methods::{self, FittedBy, SIGNS},
    predictor::Predictor,
};
use crate::sparse::Vocabulary;
use crate::table::{Decimal, LARGEST_INDEX};

/// A model that was fitted on [`Points`](crate::Points), with a kernel that [`KernelName`](super::super::KernelName) lists.
///
/// The file is that of `mercer fit`, with columns that have no names. A model of sparse points
/// reads LIBSVM files with the same indices.
///
/// In the book: [Save and load](../../../book/scikit-learn.html#save-and-load).
///
/// ```
/// use mercer::pipeline::{Model, Savable};
/// use mercer::{Points, kernel::Linear, svm::Svm};
///
/// let points = Points::from_scalars([0.0, 2.0])?;
/// let text = Svm::with_c(Linear, 1.0).fit(&points, &[-1.0, 1.0])?.to_model()?.to_json();
/// assert_eq!(Model::from_json(&text)?.predict_points::<i8>(&points)?, [-1, 1]);
/// # Ok::<(), mercer::pipeline::Error>(())
/// ```
pub trait Savable {
    /// The same model, in the form that saves, loads and reads tables.
    fn to_model(&self) -> Result<Model, Error>;

    /// Saves the model, for [`Model::load`] or for `mercer predict`.
    fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.to_model()?.save(path)
    }
}

impl<M: FittedBy> Savable for M {
    fn to_model(&self) -> Result<Model, Error> {
        let signs = SIGNS.map(String::from);
        let labels = M::METHOD.has_labels().then_some(&signs[..]);
        assemble(M::METHOD, self.expansion().map(Expansions::from), labels)
    }
}

impl<X: ?Sized + Vector> Savable for PcaModel<X> {
    fn to_model(&self) -> Result<Model, Error> {
        assemble(Method::Pca, Some(methods::components(self)), None)
    }
}

impl<M: FittedBy, L: Label + Display> Savable for OneVsOneModel<M, L, M::Input> {
    fn to_model(&self) -> Result<Model, Error> {
        if !M::METHOD.classifies() {
            let cause = format!("a file of {} has no classes", M::METHOD);
            return Err(Error::NotSavable(cause));
        }
        let labels: Vec<_> = self.labels().iter().map(L::to_string).collect();
        assemble(M::METHOD, self.shared.clone(), Some(&labels))
    }
}

impl<M: Savable> Savable for StandardizedModel<M> {
    fn to_model(&self) -> Result<Model, Error> {
        let mut model = self.model.to_model()?;
        match model.predictor.scaling.replace(self.standardizer.clone()) {
            None => Ok(model),
            Some(_) => Err(Error::NotSavable("it is standardised twice".into())),
        }
    }
}

fn assemble<X: ?Sized + Vector>(
    method: Method,
    functions: Option<Expansions<X>>,
    names: Option<&[String]>,
) -> Result<Model, Error> {
    let mut functions = functions.expect("a method's model is an expansion");
    if kernels::recognise(&functions.kernel).is_none() {
        let cause = format!("a file has no form for its kernel, {:?}", functions.kernel);
        return Err(Error::NotSavable(cause));
    }
    let labels = names
        .map(|names| sort(names, &mut functions.functions))
        .transpose()?;
    let schema = match X::wrap(&functions.centres, 0) {
        Vectors::Dense(centres) => Schema::unnamed(
            centres.dimension(),
            method.has_target(),
            names.unwrap_or_default(),
        ),
        Vectors::Sparse(centres, _) => {
            let vocabulary = Vocabulary::of(&centres);
            functions.centres = X::unwrap(&Vectors::Sparse(vocabulary.renumber(&centres), 0))?;
            libsvm_schema(vocabulary.indices)?
        }
    };
    Ok(Model {
        method,
        settings: Default::default(),
        predictor: Predictor {
            classes: labels.as_ref().map(Levels::classes),
            are_log_odds: method.gives_probabilities(),
            ..Predictor::new(functions, schema.dim())?
        },
        schema,
        labels,
        readers: Default::default(),
    })
}

fn libsvm_schema(indices: Vec<usize>) -> Result<Schema, Error> {
    match indices.last() {
        // A file must have a feature, even if every centre is zero.
        None => Ok(Schema::Libsvm(vec![1])),
        Some(0..=LARGEST_INDEX) => Ok(Schema::Libsvm(indices)),
        Some(index) => Err(Error::NotSavable(format!(
            "its index {index} is above a file's limit of {LARGEST_INDEX}"
        ))),
    }
}

/// A file has its labels in the order of their text, which may not be that of their type. So the
/// pairs change places, and a pair that is turned round changes sign.
fn sort(names: &[String], functions: &mut Vec<Terms>) -> Result<Levels, Error> {
    let levels = Levels::sorted(names.iter().map(String::as_str), Decimal::Point);
    let is_unreadable = |name: &String| name.is_empty() || name.contains(char::is_control);
    if levels.len() != names.len() || names.iter().any(is_unreadable) {
        let cause = format!("its labels, {names:?}, do not each print as a different line");
        return Err(Error::NotSavable(cause));
    }
    let mut keyed = Vec::new();
    for ((a, b), mut terms) in pairs(names.len()).zip(functions.drain(..)) {
        let (a, b) = [a, b].map(|it| levels.index(&names[it])).into();
        if a > b {
            terms.negate();
        }
        keyed.push(((a.min(b), a.max(b)), terms));
    }
    keyed.sort_by_key(|&(pair, _)| pair);
    *functions = keyed.into_iter().map(|(_, terms)| terms).collect();
    Ok(levels)
}
