//! The settings of the figures on one page, from event to event.

use crate::event::Event;
use crate::ui::{State, Ui};
use crate::{Result, figures, html};
use std::collections::BTreeMap;

/// The figures of one page.
#[derive(Default)]
pub struct Session {
    states: BTreeMap<String, State>,
}

impl Session {
    /// Applies `event`, or the word `reset`, to the figure `name`, and returns its HTML.
    ///
    /// If the crate refuses the new settings, the figure stays as it was and says why.
    pub fn respond(&mut self, name: &str, event: &str) -> Result<String> {
        let figure = figures::find(name).ok_or_else(|| format!("there is no figure `{name}`"))?;
        let state = self.states.entry(name.into()).or_default();
        let (before, event) = match event {
            "reset" => (State::default(), None),
            line => (state.clone(), Some(Event::parse(line)?)),
        };
        let mut ui = Ui::new(before.clone(), event);
        if let Err(error) = figure(&mut ui) {
            ui = Ui::new(before, None);
            figure(&mut ui)?;
            ui.warn(format!(
                "<strong>Refused:</strong> {}.",
                html::escape(&error.to_string())
            ));
        } else if let Some(event) = ui.event {
            return Err(format!("the figure `{name}` cannot take {event:?}").into());
        }
        let html = html::figure(&ui);
        *state = ui.state;
        Ok(html)
    }
}
