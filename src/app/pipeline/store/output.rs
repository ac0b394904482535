//! Writing a file so that it is either wholly new or untouched.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::temporary;
use crate::{pipeline::Error, table::Readers};

/// A place that has been checked for writing. Making one first saves a long fit from a typing slip.
///
/// In the book: [Saved models](../../../book/your-data.html#saved-models).
#[derive(Clone, Debug)]
pub struct Output {
    given: PathBuf,
    /// The same file with links followed, so that a link to a model stays a link.
    resolved: PathBuf,
    readers: Readers,
}

impl Output {
    /// Checks that a file can be put at `path`, and leaves any that is there alone.
    pub fn new(path: impl AsRef<Path>) -> Result<Self, Error> {
        let given = path.as_ref().to_owned();
        let resolved = resolve(&given).map_err(|cause| Error::Write {
            path: given.clone(),
            cause,
        })?;
        let output = Self {
            given,
            resolved,
            readers: Readers::default(),
        };
        // A rename would get round the protection of a read-only file.
        if (output.resolved.metadata()).is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(output.error(io::ErrorKind::PermissionDenied.into()));
        }
        if !output.is_stream() {
            output.temporary().map_err(|cause| output.error(cause))?;
        }
        Ok(output)
    }

    /// Lets nobody but `readers` read what is written, on top of any earlier limit.
    #[must_use]
    pub fn limited_to(mut self, readers: Readers) -> Self {
        self.readers = self.readers.shared_with(readers);
        self
    }

    /// Whether writing here would replace the file at `path`.
    pub fn replaces(&self, path: impl AsRef<Path>) -> bool {
        !self.is_device() && resolve(path.as_ref()).is_ok_and(|other| other == self.resolved)
    }

    /// Whether writing here would replace the file that standard input is reading.
    pub fn replaces_standard_input(&self) -> bool {
        self.is_open_as(Handle::stdin())
    }

    /// Writes `text` beside the file and renames it into place. A stream is added to instead.
    pub fn write(&self, text: &str) -> Result<(), Error> {
        let replace = || {
            let mut file = self.temporary()?;
            file.write_all(text.as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(&self.resolved)?;
            Ok(())
        };
        let add = |mut stream: Box<dyn Write>| {
            stream.write_all(text.as_bytes())?;
            stream.flush()
        };
        let result = if self.is_open_as(Handle::stdout()) {
            add(Box::new(io::stdout()))
        } else if self.is_open_as(Handle::stderr()) {
            add(Box::new(io::stderr()))
        } else if self.is_stream() {
            let file = fs::File::options().append(true).open(&self.resolved);
            file.and_then(|file| add(Box::new(file)))
        } else {
            replace()
        };
        result.map_err(|cause| self.error(cause))
    }

    fn is_open_as(&self, stream: io::Result<Handle>) -> bool {
        // Opening a pipe to look at it would wait for its other end.
        self.resolved.is_file()
            && stream
                .is_ok_and(|stream| Handle::from_path(&self.resolved).is_ok_and(|it| it == stream))
    }

    /// Whether this is a device, or a file that was opened for us, as by the shell's `>>`.
    fn is_stream(&self) -> bool {
        let is_descriptor = ["/dev/fd", "/proc/self/fd"]
            .iter()
            .any(|it| self.given.starts_with(it));
        self.is_device()
            || is_descriptor
            || self.is_open_as(Handle::stdout())
            || self.is_open_as(Handle::stderr())
    }

    /// Whether this is something like `/dev/null` or a pipe, which a rename would destroy.
    fn is_device(&self) -> bool {
        self.resolved
            .metadata()
            .is_ok_and(|metadata| !metadata.is_file())
    }

    fn temporary(&self) -> io::Result<NamedTempFile> {
        let folder = self.resolved.parent().unwrap_or(Path::new("."));
        let earlier = self.resolved.metadata().ok().map(|it| it.permissions());
        temporary::create(folder, earlier, self.readers)
    }

    fn error(&self, cause: io::Error) -> Error {
        Error::Write {
            path: self.given.clone(),
            cause,
        }
    }
}

fn resolve(path: &Path) -> io::Result<PathBuf> {
    let ends_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match path.metadata() {
        Ok(metadata) if metadata.is_file() => return path.canonicalize(),
        Ok(metadata) if !metadata.is_dir() => return Ok(path.to_owned()),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
        _ => {}
    }
    // A link to a file that is not there yet. A loop of links was an error above.
    if let Ok(target) = path.read_link() {
        return resolve(&path.with_file_name("").join(target));
    }
    let name = path
        .file_name()
        .filter(|_| !path.is_dir() && !ends_as_folder);
    let name = name.ok_or(io::ErrorKind::IsADirectory)?;
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    Ok(folder.unwrap_or(Path::new(".")).canonicalize()?.join(name))
}
