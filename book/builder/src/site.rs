//! Drives mdBook: as a library for `cargo book`, or as its preprocessor for `mdbook build`.

use crate::{assets, examples, expand::expand, faults::Faults, live};
use anyhow::{Context, Result, ensure};
use mdbook_driver::MDBook;
use mdbook_preprocessor::{Preprocessor, PreprocessorContext, book::Book, config::Config};
use mdbook_summary::{SummaryItem, parse_summary};
use std::path::{Path, PathBuf};
use std::{fs, io};

const SUMMARY: &str = "book/src/SUMMARY.md";

/// Renders the book, as a draft if given a folder for one, and hands its front page to `show`.
///
/// The live figures' module is compiled after that, so that nobody waits for it to start reading.
pub fn build(
    root: &Path,
    draft: Option<&Path>,
    is_mathml: bool,
    show: impl Fn(&Path) -> Result<()>,
) -> Result<()> {
    let destination = draft.map_or_else(|| root.join("target/book"), PathBuf::from);
    let mut faults = Faults::default();
    let mut mdbook = load(root, &mut faults)?;
    match draft {
        Some(folder) => ensure_disposable(folder)?,
        None => examples::refresh(root, &mdbook.book)?,
    }
    let is_live = draft.is_none() && live::reserve(root)?;
    let output = assets::install(root, is_mathml)?;
    eprintln!("Rendering {} pages", mdbook.book.chapters().count());
    let embeds = expand(root, &mut mdbook.book, output, &mut faults)?;
    match faults.check() {
        Err(report) if draft.is_some() => eprintln!("{report}"),
        verdict => verdict?,
    }
    mdbook.config.build.build_dir.clone_from(&destination);
    mdbook.with_preprocessor(AlreadyExpanded).build()?;
    embeds.fill_pages(&destination)?;
    let shown = show(&destination.join("index.html"));
    if is_live {
        live::install(root, Some(&destination))?;
    }
    shown
}

/// Expands the book that mdBook sends on standard input.
pub fn preprocess(root: &Path) -> Result<()> {
    let (_, mut book) = mdbook_preprocessor::parse_input(io::stdin().lock())?;
    examples::refresh(root, &book)?;
    if live::reserve(root)? {
        live::install(root, None)?;
    }
    let mut faults = Faults::default();
    let embeds = expand(root, &mut book, assets::install(root, false)?, &mut faults)?;
    faults.check()?;
    book.for_each_chapter_mut(|page| page.content = embeds.fill_markdown(&page.content));
    Ok(serde_json::to_writer(io::stdout().lock(), &book)?)
}

/// Reads the pages. One that is listed but not written keeps its number, and is a fault.
fn load(root: &Path, faults: &mut Faults) -> Result<MDBook> {
    let book = root.join("book");
    let config = Config::from_disk(book.join("book.toml"))?;
    let text = fs::read_to_string(root.join(SUMMARY)).context(SUMMARY)?;
    let mut summary = parse_summary(&text).context(SUMMARY)?;
    let items = (summary.prefix_chapters.iter_mut())
        .chain(&mut summary.numbered_chapters)
        .chain(&mut summary.suffix_chapters);
    let is_unwritten = |page: &mut PathBuf| !book.join("src").join(page).exists();
    for item in items {
        if let SummaryItem::Link(link) = item
            && let Some(page) = link.location.take_if(is_unwritten)
        {
            let link = format!("({})", page.display());
            let line = text.lines().position(|line| line.contains(&link));
            let message = format!("there is no page `{}`", page.display());
            faults.add(SUMMARY, line.unwrap_or(0) + 1, message);
        }
    }
    MDBook::load_with_config_and_summary(book, config, summary).context(SUMMARY)
}

/// mdBook empties the folder that it renders into, and leaves a `.nojekyll` there.
fn ensure_disposable(folder: &Path) -> Result<()> {
    let is_empty = fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
    let is_book = folder.join(".nojekyll").exists() && folder.join("toc.html").exists();
    ensure!(
        is_empty || is_book,
        "a draft would erase the files in {}: name a new folder",
        folder.display()
    );
    Ok(())
}

/// Takes the place of the preprocessor command in `book.toml`, whose work is done by then.
struct AlreadyExpanded;

impl Preprocessor for AlreadyExpanded {
    fn name(&self) -> &str {
        "mercer"
    }

    fn run(&self, _: &PreprocessorContext, book: Book) -> Result<Book> {
        Ok(book)
    }
}
