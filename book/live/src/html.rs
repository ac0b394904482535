//! A figure as HTML. Its controls are written disabled, and the script enables them.

use crate::control::{Control, Kind};
use crate::handles::Handles;
use crate::ui::{Panel, Ui};
use crate::{Point, number};

pub fn figure(ui: &Ui) -> String {
    let panels: String = ui.panels.iter().map(panel).collect();
    let controls: String = ui.controls.iter().map(control).collect();
    let counters = ui.controls.iter().map(counter_buttons);
    let groups = ui.panels.iter().flat_map(|panel| &panel.handles);
    let buttons: String = counters
        .chain(groups.map(|(handles, _)| resize_buttons(handles)))
        .collect();
    let reset = button("Reset", "reset");
    let readouts: String = (ui.readouts.iter())
        .map(|(label, value)| format!("<div><dt>{label}</dt><dd>{value}</dd></div>"))
        .collect();
    let (message, tone) = (
        &ui.message,
        if ui.is_warning { " live-warning" } else { "" },
    );
    format!(
        "{panels}<div class=\"live-controls\">{controls}</div>\
         <div class=\"live-buttons\">{buttons}{reset}</div>\
         <dl class=\"live-readouts\">{readouts}</dl>\
         <p class=\"live-message{tone}\" role=\"status\">{message}</p>"
    )
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn panel(panel: &Panel) -> String {
    let area = panel
        .handles
        .as_ref()
        .map_or_else(String::new, |(handles, corners)| area(handles, *corners));
    let svg = panel.svg.trim_end();
    format!(
        "<div class=\"live-panel\"><div class=\"panels\" aria-hidden=\"true\">{svg}</div>{area}</div>"
    )
}

fn area(handles: &Handles, [(left, top), (right, bottom)]: [Point; 2]) -> String {
    let name = handles.name;
    let handle = |(index, &(x, y)): (usize, &Point)| {
        let (across, up) = handles.area.fractions((x, y));
        format!(
            "<button type=\"button\" class=\"live-handle\" data-index=\"{index}\" style=\"left:{};top:{}\" \
             aria-label=\"{name} {} at {x:.2}, {y:.2}: the arrow keys move it\" disabled></button>",
            percent(across),
            percent(1.0 - up),
            index + 1,
        )
    };
    let buttons: String = handles.points.iter().enumerate().map(handle).collect();
    let inset = [top, 1.0 - right, 1.0 - bottom, left]
        .map(percent)
        .join(" ");
    let resizable = if handles.is_resizable() {
        " data-resizable"
    } else {
        ""
    };
    format!(
        "<div class=\"live-area\" data-group=\"{name}\"{resizable} style=\"inset:{inset}\">{buttons}</div>"
    )
}

fn percent(fraction: f64) -> String {
    format!("{:.2}%", 100.0 * fraction)
}

fn control(
    &Control {
        name,
        label,
        position,
        ref kind,
    }: &Control,
) -> String {
    let slider = |last: usize, value: f64| {
        format!(
            "<input type=\"range\" name=\"{name}\" min=\"0\" max=\"{last}\" value=\"{position}\" \
             aria-valuetext=\"{}\" disabled><span class=\"live-setting\" aria-hidden=\"true\">{}</span>",
            // Twelve digits hide the rounding in a product such as 3 × 0.1.
            format!("{value:.12e}").parse().unwrap_or(value),
            number::exact(value),
        )
    };
    let field = match kind {
        Kind::Slider { last, value } => slider(*last, *value),
        Kind::Counter { last, .. } => slider(*last, position as f64),
        Kind::Menu(options) => {
            let option = |(index, text)| {
                let selected = if index == position { " selected" } else { "" };
                format!("<option value=\"{index}\"{selected}>{text}</option>")
            };
            let options: String = options.iter().enumerate().map(option).collect();
            format!("<select name=\"{name}\" disabled>{options}</select>")
        }
    };
    format!("<label><span>{label}</span>{field}</label>")
}

fn counter_buttons(control: &Control) -> String {
    let Kind::Counter { buttons, .. } = control.kind else {
        return String::new();
    };
    let adding = |(label, by): &(&str, usize)| {
        button(
            label,
            &format!("set {} {}", control.name, control.position + by),
        )
    };
    buttons.iter().map(adding).collect()
}

fn resize_buttons(handles: &Handles) -> String {
    if !handles.is_resizable() {
        return String::new();
    }
    let (name, (across, up)) = (handles.name, handles.vacancy());
    button(
        &format!("Add a {name}"),
        &format!("add {name} {across:.4} {up:.4}"),
    ) + &button("Remove one", &format!("remove {name} {}", handles.chosen))
}

fn button(label: &str, event: &str) -> String {
    format!("<button type=\"button\" data-event=\"{event}\" disabled>{label}</button>")
}
