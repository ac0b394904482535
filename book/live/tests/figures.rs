//! Every figure, driven through its HTML as the browser drives it.

use mercer_live::{Session, names};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// Each piece of `html` that lies between `start` and the next `end`.
fn between<'a>(html: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    html.split(start)
        .skip(1)
        .map(move |rest| rest.split_once(end).unwrap().0)
}

/// An event for each control, button and group of points in `html`. Ends and corners are likely.
fn random_events(html: &str, rng: &mut Xoshiro256PlusPlus) -> Vec<String> {
    let mut fraction = || rng.random_range(-0.5..1.5_f64).clamp(0.0, 1.0);
    let mut events: Vec<String> = between(html, "data-event=\"", "\"")
        .map(String::from)
        .collect();
    events.retain(|event| event != "reset");
    for control in between(html, " name=\"", "</label>") {
        let name = control.split_once('"').unwrap().0;
        let slider = between(control, "max=\"", "\"")
            .next()
            .map(|last| last.parse().unwrap());
        let last: usize = slider.unwrap_or_else(|| control.matches("<option").count() - 1);
        events.push(format!("set {name} {}", (fraction() * last as f64).round()));
    }
    for area in between(html, "data-group=\"", "</div>") {
        let name = area.split_once('"').unwrap().0;
        for index in 0..area.matches("<button").count() {
            events.push(format!("move {name} {index} {} {}", fraction(), fraction()));
        }
    }
    events
}

#[test]
fn no_setting_blanks_a_figure_or_is_refused_by_the_crate() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    let steps: usize = std::env::var("LIVE_STEPS").map_or(50, |steps| steps.parse().unwrap());
    for name in names() {
        let mut session = Session::default();
        let preset = session.respond(name, "reset").unwrap();
        let mut html = preset.clone();
        for step in 0..steps {
            let event = random_events(&html, rng).choose(rng).unwrap().clone();
            html = session.respond(name, &event).unwrap();
            let context = format!(
                "{name}, step {step}, `{event}`: {}",
                &html[html.find("<dl").unwrap()..]
            );
            assert_eq!(html.matches("</svg>").count(), 2, "{context}");
            assert!(!html.contains("NaN") && !html.contains("inf<"), "{context}");
            assert!(
                !html.contains("Refused")
                    || html.contains("no more than")
                    || html.contains("be removed"),
                "{context}"
            );
        }
        assert_ne!(html, preset, "{name}");
        assert_eq!(session.respond(name, "reset").unwrap(), preset, "{name}");
    }
}

#[test]
fn a_refused_change_leaves_the_figure_as_it_was_and_says_why() {
    let mut session = Session::default();
    let mut remove = || session.respond("rkhs", "remove term 0").unwrap();
    let (_, last_term, refused) = (remove(), remove(), remove());
    let without_message = |html: &str| html.split_once("<p class").unwrap().0.to_owned();
    assert_eq!(without_message(&refused), without_message(&last_term));
    assert!(refused.contains("Refused:</strong> the last term cannot be removed."));
}

#[test]
fn a_request_that_makes_no_sense_is_an_error() {
    let error = |name, event| {
        Session::default()
            .respond(name, event)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(error("moons", "reset"), "there is no figure `moons`");
    assert_eq!(error("rkhs", "jump"), "`jump` is not an event");
    assert_eq!(
        error("rkhs", "move term 0 NaN 1"),
        "(NaN, 1) is not a place"
    );
    assert!(error("rkhs", "set lambda 3").starts_with("the figure `rkhs` cannot take"));
}
