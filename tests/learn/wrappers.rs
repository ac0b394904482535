//! A wrapper gives every answer of the model within it, and a classifier of probabilities the likeliest label.

use super::{assert_close, clouds, gaussian, signs, wave};
use mercer::components::Pca;
use mercer::kernel::Linear;
use mercer::learn::*;
use mercer::{Points, Result, losses::Logistic, process::Process, svm::Svm};

/// The clouds, in units that would defeat a model which skipped the scaling, and after that scaling.
fn unscaled(n: usize, classes: usize) -> Result<(Points, Points, Vec<usize>)> {
    let (points, labels) = clouds(n, classes, 0);
    let raw = Points::from_rows(points.iter().map(|x| [5e4 + 1e4 * x[0], x[1]]))?;
    let scaled = Standardizer::fit(&raw)?.apply(&raw)?;
    Ok((raw, scaled, labels))
}

#[test]
fn a_standardised_model_gives_every_answer() -> Result<()> {
    let (raw, scaled, labels) = unscaled(60, 3)?;
    let logistic = Logistic::with_lambda(gaussian(0.5), 0.1);

    let inner = OneVsOne::new(logistic.clone()).fit(&scaled, &labels)?;
    let outer = Standardized::new(OneVsOne::new(logistic.clone())).fit(&raw, &labels)?;
    assert_eq!(outer.probabilities(&raw)?, inner.probabilities(&scaled)?);
    assert_eq!(outer.decisions(&raw)?, inner.decisions(&scaled)?);
    assert_eq!(
        (outer.labels(), outer.certificate()),
        (inner.labels(), inner.certificate())
    );

    let outer = Standardized::new(logistic.clone()).fit(&raw, &signs(&labels))?;
    assert_eq!(
        outer.probability(&raw)?,
        logistic
            .fit(&scaled, &signs(&labels))?
            .probability(&scaled)?
    );
    let svm = Svm::with_c(Linear, 1.0);
    let outer = Standardized::new(svm.clone()).fit(&raw, &signs(&labels))?;
    assert_eq!(
        outer.support(),
        svm.fit(&scaled, &signs(&labels))?.support()
    );

    let process = Process::new(gaussian(0.5), 0.1);
    let inner = process.fit(&scaled, &wave(&scaled))?;
    let outer = Standardized::new(process).fit(&raw, &wave(&scaled))?;
    assert_eq!(outer.deviation(&raw)?, inner.deviation(&scaled)?);
    assert_eq!(outer.variance(&raw)?, inner.variance(&scaled)?);
    assert_eq!(
        (outer.log_evidence(), outer.noise()),
        (inner.log_evidence(), inner.noise())
    );
    assert_eq!(outer.leave_one_out()?, inner.leave_one_out()?);
    Ok(())
}

/// All the components of the linear kernel are a rotation, which a Gaussian does not notice.
#[test]
fn wrappers_pass_answers_on_through_each_other() -> Result<()> {
    let (raw, scaled, labels) = unscaled(60, 3)?;
    let logistic = OneVsOne::new(Logistic::with_lambda(gaussian(0.5), 0.1));
    let nested = Standardized::new(Projected::new(Pca::new(Linear, 2), logistic.clone()))
        .fit(&raw, &labels)?;
    let plain = logistic.fit(&scaled, &labels)?.probabilities(&scaled)?;
    assert_close(
        nested.probabilities(&raw)?.as_slice(),
        plain.as_slice(),
        1e-6,
    );

    let process = Process::new(gaussian(0.5), 0.1);
    let nested = Standardized::new(Projected::new(Pca::new(Linear, 2), process))
        .fit(&raw, &wave(&scaled))?;
    let plain = process.fit(&scaled, &wave(&scaled))?.deviation(&scaled)?;
    assert_close(nested.deviation(&raw)?.as_slice(), plain.as_slice(), 1e-9);
    Ok(())
}

/// The classes crowd each other, so the pairs' vote often goes to another label.
#[test]
fn the_predicted_label_is_the_likeliest() -> Result<()> {
    let (raw, scaled, labels) = unscaled(120, 12)?;
    let logistic = Logistic::with_lambda(gaussian(1.0), 0.03);
    let shared = OneVsOne::new(logistic.clone()).fit(&scaled, &labels)?;
    let separate = OneVsOne::new(Standardized::new(logistic)).fit(&raw, &labels)?;
    let answers = [
        (shared.predict(&scaled)?, shared.probabilities(&scaled)?),
        (separate.predict(&raw)?, separate.probabilities(&raw)?),
    ];
    for (predicted, probabilities) in answers {
        let likeliest = probabilities
            .row_iter()
            .map(|row| row.transpose().argmax().0);
        assert_eq!(predicted, Vec::from_iter(likeliest));
    }
    Ok(())
}

#[test]
fn the_log_loss_is_that_of_the_true_labels_and_can_choose_lambda() -> Result<()> {
    let (raw, _, labels) = unscaled(90, 3)?;
    let logistic = |&lambda: &f64| {
        Ok(Standardized::new(OneVsOne::new(Logistic::with_lambda(
            gaussian(0.5),
            lambda,
        ))))
    };
    let fold = &stratified_folds(&labels, 3, 0)?[..1];
    let [(x, y), (x_test, y_test)] = fold[0].split(&raw, &labels)?;
    let probabilities = logistic(&0.1)?.fit(&x, &y)?.probabilities(&x_test)?;
    let sum: f64 = y_test
        .iter()
        .enumerate()
        .map(|(i, &label)| -probabilities[(i, label)].ln())
        .sum();

    let search =
        CrossValidation::new(&raw, &labels, fold)?.search([1e3, 0.1, 10.0], logistic, LogLoss)?;
    assert_eq!(search.best, 0.1);
    assert_close(&[search.score], &[sum / y_test.len() as f64], 1e-12);
    Ok(())
}

#[test]
fn a_search_goes_on_past_components_that_the_data_lack() -> Result<()> {
    let (points, labels) = clouds(30, 2, 0);
    let flat = Points::from_rows(points.iter().map(|x| [x[0], x[1], 7.0]))?;
    let projected = |&count: &usize| {
        Ok(Projected::new(
            Pca::new(Linear, count),
            OneVsOne::new(Svm::with_c(Linear, 1.0)),
        ))
    };
    let cv = CrossValidation::new(&flat, &labels, &stratified_folds(&labels, 3, 0)?)?;
    let search = cv.search([3, 100, 2], projected, Accuracy)?;
    assert_eq!(search.best, 2);
    assert_eq!(
        Vec::from_iter(search.table.iter().map(|it| it.score.is_ok())),
        [false, false, true]
    );
    Ok(())
}
