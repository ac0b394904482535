//! One page that shows the figures of an example, or of a solved exercise.

use std::path::{Path, PathBuf};
use std::{fs, io};

const STYLE: &str = "body { max-width: 76rem; margin: 2rem auto; padding: 0 1rem; \
    font: 1rem/1.5 system-ui, sans-serif; background: #fff; color: #000 } \
    figure { display: inline-block; margin: 0 1.5rem 1.5rem 0; max-width: 100%; vertical-align: top } \
    img { max-width: 100% } figcaption { color: #555; font-size: 0.85rem } pre { overflow: auto }";

/// Writes `index.html` into `folder`, with `text` and then the folder's `NAME.svg` for each name.
/// Returns its full path.
pub fn write(folder: &Path, title: &str, text: &str, names: &[String]) -> io::Result<PathBuf> {
    let figure = |name: &String| {
        format!(
            "<figure><img src=\"{0}.svg\" alt=\"{0}\"><figcaption>{0}.svg</figcaption></figure>\n",
            escape(name)
        )
    };
    let (title, figures) = (escape(title), String::from_iter(names.iter().map(figure)));
    let page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n<pre>{}</pre>\n{figures}",
        escape(text)
    );
    let path = std::path::absolute(folder.join("index.html"))?;
    fs::write(&path, page)?;
    Ok(path)
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('"', "&quot;")
}
