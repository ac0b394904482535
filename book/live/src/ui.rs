//! What a figure talks to: it asks for settings, and hands back panels and read-outs.

use crate::control::{Control, Kind};
use crate::event::{Action, Event};
use crate::handles::Handles;
use crate::{Point, Result, number};
use mercer::plot::Chart;
use std::collections::BTreeMap;

/// Everything that the reader has changed.
#[derive(Default, Clone)]
pub struct State {
    positions: BTreeMap<&'static str, usize>,
    handles: BTreeMap<&'static str, Handles>,
}

pub struct Panel {
    pub svg: String,
    /// Its points, with the top left and bottom right of their area as fractions of the panel.
    pub handles: Option<(Handles, [Point; 2])>,
}

/// Labels, read-outs and messages are HTML.
#[derive(Default)]
pub struct Ui<'a> {
    pub state: State,
    /// The event, until its control or group is asked for.
    pub event: Option<Event<'a>>,
    pub controls: Vec<Control>,
    pub panels: Vec<Panel>,
    pub readouts: Vec<(String, String)>,
    pub message: String,
    pub is_warning: bool,
}

impl<'a> Ui<'a> {
    pub fn new(state: State, event: Option<Event<'a>>) -> Self {
        Self {
            state,
            event,
            ..Self::default()
        }
    }

    /// The value of a slider over `values`, which starts at the one nearest `preset`.
    pub fn slider(
        &mut self,
        name: &'static str,
        label: &'static str,
        values: Vec<f64>,
        preset: f64,
    ) -> f64 {
        let last = values.len() - 1;
        let preset = values
            .windows(2)
            .take_while(|pair| (pair[0] + pair[1]) / 2.0 < preset)
            .count();
        let position = self.position(name, preset, last);
        let value = values[position];
        self.controls.push(Control {
            name,
            label,
            position,
            kind: Kind::Slider { last, value },
        });
        value
    }

    /// A count from 0 to `last`, with buttons that each add to it.
    pub fn counter(
        &mut self,
        name: &'static str,
        label: &'static str,
        last: usize,
        preset: usize,
        buttons: &'static [(&'static str, usize)],
    ) -> usize {
        let position = self.position(name, preset, last);
        self.controls.push(Control {
            name,
            label,
            position,
            kind: Kind::Counter { last, buttons },
        });
        position
    }

    /// The option chosen from a menu, which starts at number `preset`.
    pub fn menu<T: Copy>(
        &mut self,
        name: &'static str,
        label: &'static str,
        options: &[(&'static str, T)],
        preset: usize,
    ) -> T {
        let position = self.position(name, preset, options.len() - 1);
        let kind = Kind::Menu(options.iter().map(|option| option.0).collect());
        self.controls.push(Control {
            name,
            label,
            position,
            kind,
        });
        options[position].1
    }

    /// The points of `preset`, wherever the reader has put them since.
    pub fn handles(&mut self, preset: Handles) -> Result<Handles> {
        let event = self.event.take_if(|event| event.target == preset.name);
        let handles = self.state.handles.entry(preset.name).or_insert(preset);
        if let Some(event) = event {
            handles.apply(event.action)?;
        }
        Ok(handles.clone())
    }

    pub fn panel(&mut self, chart: Chart) -> Result {
        self.panels.push(Panel {
            svg: chart.to_svg()?,
            handles: None,
        });
        Ok(())
    }

    /// A panel on which `handles` can be dragged. The chart draws the points themselves.
    pub fn panel_with(&mut self, chart: Chart, handles: Handles) -> Result {
        let corner = |fractions| chart.locate(handles.area.point(fractions));
        let corners = [corner((0.0, 1.0))?, corner((1.0, 0.0))?];
        self.panels.push(Panel {
            svg: chart.to_svg()?,
            handles: Some((handles, corners)),
        });
        Ok(())
    }

    /// A number to four significant digits.
    pub fn number(&mut self, label: impl ToString, value: f64) {
        self.text(label, number::rounded(value));
    }

    /// A number to three decimals, for read-outs that are to be added up or that fall to zero.
    pub fn fixed(&mut self, label: impl ToString, value: f64) {
        self.text(label, format!("{value:.3}"));
    }

    pub fn text(&mut self, label: impl ToString, value: impl ToString) {
        self.readouts.push((label.to_string(), value.to_string()));
    }

    /// A sentence under the read-outs.
    pub fn say(&mut self, message: impl ToString) {
        (self.message, self.is_warning) = (message.to_string(), false);
    }

    /// A sentence that says something has gone wrong.
    pub fn warn(&mut self, message: impl ToString) {
        (self.message, self.is_warning) = (message.to_string(), true);
    }

    fn position(&mut self, name: &'static str, preset: usize, last: usize) -> usize {
        if let Some(Event {
            target,
            action: Action::Set(position),
        }) = self.event
            && target == name
        {
            self.state.positions.insert(name, position.min(last));
            self.event = None;
        }
        self.state.positions.get(name).copied().unwrap_or(preset)
    }
}
