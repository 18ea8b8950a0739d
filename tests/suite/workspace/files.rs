//! Reading, writing and listing, the same on disk and in memory.

use lifelab::workspace::{Cause, MAX_FILE_SIZE, Workspace, shipped};

use super::window;
use crate::common::{Desk, repository};

fn on_both(test: impl Fn(Workspace)) {
    let desk = Desk::new();
    test(window(&desk));
    test(Workspace::in_memory());
}

#[test]
fn a_file_is_written_read_and_removed() {
    on_both(|workspace| {
        assert_eq!(workspace.read("a b/höhe.rhai"), Ok(None));
        workspace.write("a b/höhe.rhai", "one").unwrap();
        workspace.write("a b/höhe.rhai", "two").unwrap();
        assert_eq!(workspace.read("a b/höhe.rhai").unwrap().unwrap(), "two");
        assert!(workspace.exists("a b/höhe.rhai") && !workspace.exists("a b"));
        workspace.remove("a b/höhe.rhai").unwrap();
        workspace.remove("a b/höhe.rhai").unwrap();
        assert!(!workspace.exists("a b/höhe.rhai"));
    });
}

#[test]
fn a_list_is_sorted_and_leaves_out_hidden_files() {
    on_both(|workspace| {
        for path in ["m/z", "m/a/b", "m/.swap", "m/.git/c", "mm/d", "top"] {
            workspace.write(path, "x").unwrap();
        }
        assert_eq!(workspace.list("m"), ["m/a/b", "m/z"]);
        assert_eq!(workspace.list("m/"), ["m/a/b", "m/z"]);
        assert_eq!(workspace.list(""), ["m/a/b", "m/z", "mm/d", "top"]);
        assert_eq!(workspace.list("m/.git"), ["m/.git/c"]);
        assert!(workspace.list("none").is_empty());
    });
}

#[test]
fn no_path_leaves_the_workspace() {
    let desk = Desk::new();
    let outside = desk.write("outside", "private");
    let workspace = window(&desk);
    workspace.write("a/b", "x").unwrap();
    let absolute = outside.to_str().unwrap();
    for path in ["../outside", "a/../../outside", absolute, "..\\outside", "C:x", ".. /x", "", "\0"]
    {
        assert_eq!(workspace.write(path, "x").unwrap_err().cause, Cause::BadName, "{path}");
        assert!(workspace.read(path).is_err() && workspace.remove(path).is_err());
        assert!(!workspace.exists(path));
    }
    assert!(workspace.list("..").is_empty());
    assert_eq!(desk.read("outside"), "private");
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_inside_the_workspace() {
    use std::os::unix::fs::symlink;
    let desk = Desk::new();
    desk.write("outside/file", "private");
    desk.write("work/real", "mine");
    symlink(desk.path("outside"), desk.path("work/door")).unwrap();
    symlink(desk.path("work"), desk.path("work/circle")).unwrap();
    symlink("real", desk.path("work/alias")).unwrap();
    let workspace = window(&desk);

    assert_eq!(workspace.read("door/file").unwrap_err().cause, Cause::LinkLeadsOutside);
    assert_eq!(workspace.write("door/new", "x").unwrap_err().cause, Cause::LinkLeadsOutside);
    assert!(workspace.remove("door/file").is_err());
    assert_eq!(workspace.list(""), ["alias", "real"]);
    workspace.write("alias", "changed").unwrap();
    assert_eq!(desk.read("work/real"), "changed");
}

#[test]
fn a_huge_file_is_refused() {
    let desk = Desk::new();
    let file = std::fs::File::create(desk.write("work/film.rhai", "")).unwrap();
    file.set_len(MAX_FILE_SIZE + 1).unwrap();
    let message = window(&desk).read("film.rhai").unwrap_err().to_string();
    assert!(message.contains("film.rhai") && message.contains("limit of 64 MB"), "{message}");
}

#[test]
fn a_file_or_folder_in_the_way_is_named() {
    let desk = Desk::new();
    desk.write("work/folder/file", "x");
    let workspace = window(&desk);
    assert_eq!(workspace.write("folder", "x").unwrap_err().cause, Cause::NotAFile);
    assert_eq!(workspace.read("folder").unwrap_err().cause, Cause::NotAFile);
    assert_eq!(workspace.write("folder/file/x", "x").unwrap_err().cause, Cause::NotAFolder);
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_keeps_its_files_and_the_failure_shows() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    desk.write("work/a.rhai", "old");
    let set_mode =
        |mode| std::fs::set_permissions(desk.path("work"), PermissionsExt::from_mode(mode));
    let workspace = window(&desk);

    set_mode(0o555).unwrap();
    let message = workspace.write("a.rhai", "new").unwrap_err().to_string();
    for part in ["a.rhai", "read-only", "--workspace"] {
        assert!(message.contains(part), "{message}");
    }
    let workspace = workspace.holding_unsaved();
    workspace.write("a.rhai", "new").unwrap();
    assert_eq!(workspace.save_problem(), Some(message));
    assert_eq!(desk.read("work/a.rhai"), "old");

    set_mode(0o755).unwrap();
    workspace.retry_saving();
    assert_eq!((workspace.save_problem(), desk.read("work/a.rhai")), (None, "new".into()));
}

#[cfg(unix)]
#[test]
fn saved_files_have_the_permissions_of_any_other() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    let mode = |name| std::fs::metadata(desk.path(name)).unwrap().permissions().mode() & 0o777;
    desk.write("work/plain", "x");
    std::fs::set_permissions(desk.write("work/own", "x"), PermissionsExt::from_mode(0o640))
        .unwrap();
    window(&desk).write("new", "y").unwrap();
    window(&desk).write("own", "y").unwrap();
    assert_eq!((mode("work/new"), mode("work/own")), (mode("work/plain"), 0o640));
}

#[test]
fn the_shipped_files_are_those_of_the_repository() {
    let checkout = Workspace::on_disk(repository(""));
    for folder in ["scripts", "lessons"] {
        assert_eq!(shipped::list(folder), checkout.list(folder));
        for path in shipped::list(folder) {
            assert_eq!(shipped::read(&path), checkout.read(&path).unwrap());
        }
    }
    assert_eq!(shipped::read("scripts/../Cargo.toml"), None);
}

#[test]
fn a_folder_that_leads_out_of_the_workspace_holds_nothing() {
    let desk = Desk::new();
    Workspace::on_disk(desk.path("beside")).write("file", "text").unwrap();
    let workspace = Workspace::on_disk(desk.path("work"));
    workspace.write("file", "text").unwrap();
    let outside = workspace.within("../beside");
    assert!(!outside.exists("file") && outside.list("").is_empty());
    assert_eq!(outside.read("file").unwrap_err().cause, Cause::BadName);
    assert_eq!(outside.write("new", "x").unwrap_err().cause, Cause::BadName);
}
