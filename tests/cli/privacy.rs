//! A model or a plot is no more readable than the files that it was made from.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

use mercer::pipeline::{Method, Model, Settings};
use mercer::table::Table;

use crate::command::Folder;

const ROWS: &str = "x,y\n0.5,1\n1.5,4\n3.5,2\n4.5,8\n6.5,3\n";

fn set_mode(folder: &Folder, name: &str, mode: u32) {
    fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
}

fn mode(folder: &Folder, name: &str) -> u32 {
    folder.path(name).metadata().unwrap().mode() & 0o777
}

/// The mode of `out`, which a command makes under this umask.
#[track_caller]
fn mode_made(folder: &Folder, umask: &str, arguments: &str) -> u32 {
    let output = folder.in_shell(&format!("umask {umask};"), arguments);
    assert!(output.status.success(), "{arguments}: {output:?}");
    let mode = mode(folder, "out");
    fs::remove_file(folder.path("out")).unwrap();
    mode
}

#[test]
fn every_output_is_limited_by_every_input() {
    let folder = Folder::with(ROWS);
    folder.write("other", ROWS);
    folder.ok("fit ridge data -o model");
    for (arguments, inputs) in [
        ("fit ridge data -o out", &["data"][..]),
        ("fit ridge - -o out < data", &["data"]),
        ("fit ridge data -o /dev/null --plot out", &["data"]),
        ("predict model data --plot out", &["model", "data"]),
        ("score model - --plot out < data", &["model", "data"]),
        ("mmd data other --plot out", &["data", "other"]),
        ("hsic data --against y --plot out", &["data"]),
    ] {
        inputs.iter().for_each(|it| set_mode(&folder, it, 0o644));
        assert_eq!(mode_made(&folder, "022", arguments), 0o644, "{arguments}");
        for input in inputs {
            set_mode(&folder, input, 0o600);
            assert_eq!(mode_made(&folder, "022", arguments), 0o600, "{arguments}");
            set_mode(&folder, input, 0o644);
        }
    }
}

#[test]
fn the_umask_and_an_earlier_file_can_only_narrow_it_further() {
    let folder = Folder::with(ROWS);
    for (data, umask, earlier, expected) in [
        (0o644, "002", None, 0o664),
        (0o444, "077", None, 0o600),
        (0o640, "022", None, 0o640),
        (0o640, "077", None, 0o600),
        (0o604, "022", None, 0o600),
        (0o400, "000", None, 0o600),
        (0o600, "022", Some(0o666), 0o600),
        (0o640, "022", Some(0o644), 0o640),
        (0o644, "022", Some(0o600), 0o600),
        (0o644, "077", Some(0o664), 0o664),
    ] {
        set_mode(&folder, "data", data);
        if let Some(mode) = earlier {
            folder.write("out", "");
            set_mode(&folder, "out", mode);
        }
        let made = mode_made(&folder, umask, "fit ridge data -o out");
        assert_eq!(made, expected, "data {data:o}, umask {umask}");
    }
}

#[test]
fn what_one_group_may_read_is_not_shown_to_another() {
    let folder = Folder::with(ROWS);
    set_mode(&folder, "data", 0o640);
    let own = folder.path("data").metadata().unwrap().gid();
    // Root may give a file to any group, and anyone else only to a group of theirs.
    let listed = std::process::Command::new("id").arg("-G").output().unwrap();
    let listed = String::from_utf8(listed.stdout).unwrap();
    let groups = listed.split_whitespace().map(|it| it.parse().unwrap());
    let mut others = groups.chain([own + 1]).filter(|&group| group != own);
    if others.any(|group| chown(folder.path("data"), None, Some(group)).is_ok()) {
        assert_eq!(mode_made(&folder, "022", "fit ridge data -o out"), 0o600);
    } else {
        eprintln!("not tested: this user has only one group");
    }
}

#[test]
fn the_library_keeps_a_model_private_through_saving_and_loading() {
    let folder = Folder::with(ROWS);
    set_mode(&folder, "data", 0o600);
    let table = Table::read(folder.path("data")).unwrap();
    let (model, _) = Settings::default().fit(Method::Ridge, &table).unwrap();
    for name in ["model", "copy"] {
        folder.write(name, "");
        set_mode(&folder, name, 0o644);
    }
    model.save(folder.path("model")).unwrap();
    let loaded = Model::load(folder.path("model")).unwrap();
    loaded.save(folder.path("copy")).unwrap();
    assert_eq!([mode(&folder, "model"), mode(&folder, "copy")], [0o600; 2]);
}
