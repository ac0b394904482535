//! The account of a fit, in words and as JSON.

use std::fmt;

use serde_json::json;

use super::setup::{Setup, dropped, line};
use super::words::{count, short};
use crate::pipeline::{Method, Score, tune::Tuning};
use crate::{
    duality::Certificate,
    table::{list, quoted},
};

/// What was fitted, with which settings, and how well. It prints as a few lines.
///
/// In the book: [JSON](../../../book/your-data.html#json).
#[derive(Clone, Debug)]
pub struct Summary {
    pub(crate) method: Method,
    pub(crate) rows: usize,
    pub(crate) dropped: usize,
    pub(crate) target: String,
    pub(crate) labels: Option<Vec<String>>,
    pub(crate) biases: Vec<f64>,
    pub(crate) setup: Setup,
    pub(crate) tuning: Option<Tuning>,
    pub(crate) certificate: Option<Certificate>,
    pub(crate) support_vectors: usize,
    pub(crate) seconds: f64,
}

impl Summary {
    /// The score on held-out rows, if [`Settings::cv`](super::Settings::cv) was given.
    pub fn held_out(&self) -> Option<Score> {
        self.tuning.as_ref().map(|tuning| tuning.score)
    }

    /// What may not have been meant, such as columns of very different scales.
    pub fn warnings(&self) -> &[String] {
        &self.setup.warnings
    }

    pub(crate) fn converged(&self) -> bool {
        self.certificate.is_none_or(|it| it.converged())
    }

    /// One JSON object with all that the summary says, and `fit_seconds`.
    pub fn to_json(&self) -> String {
        let mut object = json!({
            "method": self.method.to_string(),
            "rows": self.rows,
            "dropped_rows": self.dropped,
            "target": self.target,
            "converged": self.converged(),
            "fit_seconds": self.seconds,
        });
        object["bias"] = match self.biases[..] {
            [bias] => json!(bias),
            _ => json!(self.biases),
        };
        if let Some(labels) = &self.labels {
            object["labels"] = json!(labels);
        }
        if let Some(landmarks) = self.setup.settings.landmarks {
            object["landmarks"] = json!(landmarks);
        }
        if let Some(certificate) = &self.certificate {
            object["primal"] = json!(certificate.primal);
            object["dual"] = json!(certificate.dual);
            object["gap"] = json!(certificate.gap);
            object["kkt_violation"] = json!(certificate.violation);
            object["iterations"] = json!(certificate.iterations);
            object["support_vectors"] = json!(self.support_vectors);
        }
        if let Some(tuning) = &self.tuning {
            object["cv"] = json!({
                "folds": tuning.folds,
                tuning.score.name(): tuning.score.value(),
                "chosen": tuning.chosen.iter().map(|parameter| parameter.name()).collect::<Vec<_>>(),
                "settings_tried": tuning.tried,
                "rows_searched": tuning.rows_searched,
            });
        }
        self.setup.to_json(object)
    }

    fn write_target(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let classes = match self.labels.as_deref() {
            None => String::new(),
            Some([negative, positive]) => format!(
                ": {} where f > 0, otherwise {}",
                quoted(positive),
                quoted(negative)
            ),
            Some(labels) => format!(": {}, one against one", list(labels)),
        };
        line(
            f,
            "target",
            format_args!("{}{classes}", self.target.escape_debug()),
        )
    }

    fn write_solution(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bias = match self.biases[..] {
            [bias] => format!("bias {}", short(bias, 6)),
            _ => format!("{} pairs of classes", self.biases.len()),
        };
        let Some(certificate) = &self.certificate else {
            line(f, "model", bias)?;
            return line(
                f,
                "certificate",
                "solved directly, by Cholesky factorisation",
            );
        };
        let support = count(self.support_vectors, "support vector");
        line(f, "model", format_args!("{support}, {bias}"))?;
        let Certificate {
            status,
            primal,
            dual,
            gap,
            violation,
            iterations,
        } = *certificate;
        let verdict = if certificate.converged() {
            ""
        } else {
            "not converged: "
        };
        let (steps, violation) = (count(iterations, "iteration"), short(violation, 2));
        line(
            f,
            "certificate",
            format_args!("{verdict}{status} after {steps}, KKT violation {violation}"),
        )?;
        let (primal, dual, gap) = (short(primal, 8), short(dual, 8), short(gap, 2));
        line(
            f,
            "",
            format_args!("primal {primal}, dual {dual}, gap {gap}"),
        )
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, features) = (
            count(self.rows, "row"),
            count(self.setup.features, "feature"),
        );
        write!(
            f,
            "{} on {rows} of {features}{}",
            self.method,
            dropped(self.dropped)
        )?;
        self.write_target(f)?;
        self.setup
            .write(f, self.tuning.as_ref().map_or(&[], |tuning| &tuning.chosen))?;
        if let Some(Tuning {
            folds,
            tried,
            rows_searched,
            score,
            ..
        }) = self.tuning
        {
            line(f, "held out", format_args!("{score} over {folds} folds"))?;
            if tried > 1 {
                write!(f, ", the best of {tried} settings")?;
            }
            if rows_searched < self.rows {
                write!(f, ", most tried on {rows_searched} rows")?;
            }
        }
        self.write_solution(f)
    }
}
