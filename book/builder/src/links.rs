//! Finds links that lead nowhere.

use crate::{faults::Faults, labels::slug, listing::from_root, page::Written};
use mdbook_markdown::pulldown_cmark::{Event, LinkType, Tag, TagEnd};
use mdbook_markdown::{MarkdownOptions, new_cmark_parser};
use regex::Regex;
use std::collections::{HashMap, HashSet};
use std::{path::Path, sync::LazyLock};

static ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\s(id|href|src)="([^"]*)""#).unwrap());
static SCHEME: LazyLock<Regex> = LazyLock::new(|| Regex::new("^[a-z][a-z0-9+.-]*:").unwrap());

/// The places on a page that can be linked to, and its links with their offsets.
#[derive(Default)]
struct Outline {
    ids: HashSet<String>,
    links: Vec<(usize, String)>,
}

pub fn check(root: &Path, pages: &[Written], faults: &mut Faults) {
    let outlines: HashMap<_, _> = pages
        .iter()
        .map(|done| (done.page.file(), outline(&done.markdown)))
        .collect();
    for done in pages {
        let file = done.page.file();
        for (offset, link) in &outlines[&file].links {
            let (path, id) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() {
                file.clone()
            } else {
                from_root(path).unwrap_or_default()
            };
            let is_alive = match outlines.get(&target.replace(".html", ".md")) {
                Some(outline) => id.is_empty() || outline.ids.contains(id),
                // mdBook copies the other files of `book/src`, and nothing outside it.
                None => {
                    target.starts_with("book/src/")
                        && !target.ends_with(".md")
                        && root.join(target).is_file()
                }
            };
            if !is_alive && !SCHEME.is_match(link) {
                faults.add(
                    &file,
                    done.source_line(*offset),
                    format!("dead link `{link}`"),
                );
            }
        }
    }
}

fn outline(markdown: &str) -> Outline {
    let mut outline = Outline::default();
    let (mut heading, mut heading_ids) = (None::<String>, HeadingIds::default());
    for (event, range) in new_cmark_parser(markdown, &MarkdownOptions::default()).into_offset_iter()
    {
        match event {
            Event::Start(Tag::Link {
                link_type: LinkType::Email,
                ..
            }) => {}
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                outline.links.push((range.start, dest_url.into_string()));
            }
            Event::Start(Tag::Heading { id: Some(id), .. }) => {
                outline.ids.insert(id.into_string());
            }
            Event::Start(Tag::Heading { .. }) => heading = Some(String::new()),
            Event::Text(text) | Event::Code(text) => {
                if let Some(heading) = &mut heading {
                    heading.push_str(&text);
                }
            }
            Event::End(TagEnd::Heading(_)) => {
                if let Some(heading) = heading.take() {
                    outline.ids.insert(heading_ids.next(&heading));
                }
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                for found in ATTRIBUTE.captures_iter(&html) {
                    if &found[1] == "id" {
                        outline.ids.insert(found[2].into());
                    } else {
                        outline.links.push((range.start, found[2].into()));
                    }
                }
            }
            _ => {}
        }
    }
    outline
}

/// Gives headings the `id`s that mdBook will: their slugs, numbered if repeated.
#[derive(Default)]
pub struct HeadingIds(HashSet<String>);

impl HeadingIds {
    pub fn next(&mut self, heading: &str) -> String {
        let (mut id, mut repeats) = (slug(heading), 0);
        while !self.0.insert(id.clone()) {
            repeats += 1;
            id = format!("{}-{repeats}", slug(heading));
        }
        id
    }
}
