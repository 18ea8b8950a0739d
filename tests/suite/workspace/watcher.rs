//! Changes are seen however an editor saves.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use lifelab::workspace::{Scanner, Watcher, Workspace};

use super::window;
use crate::common::{Desk, wait_until};

/// A scanner gets no events, as on a network drive, and its clock is the test's.
fn scanner(desk: &Desk) -> impl FnMut(u64) -> Vec<String> + use<> {
    let mut scanner = Scanner::new(&window(desk), Duration::from_secs(10));
    move |seconds| scanner.changes(Duration::from_secs(seconds))
}

fn counting(workspace: &Workspace) -> (Watcher, impl Fn() -> usize + use<>) {
    let wakes = Arc::new(AtomicUsize::new(0));
    let counter = wakes.clone();
    let watcher = Watcher::new(workspace, move || _ = counter.fetch_add(1, Ordering::SeqCst));
    (watcher, move || wakes.load(Ordering::SeqCst))
}

#[test]
fn the_empty_moment_of_a_save_is_not_reported() {
    let desk = Desk::new();
    let file = desk.write("work/a.rhai", "one");
    let mut changes = scanner(&desk);

    fs::write(&file, "").unwrap();
    assert!(changes(0).is_empty() && changes(9).is_empty());
    fs::write(&file, "three").unwrap();
    assert_eq!(changes(9), ["a.rhai"]);

    fs::remove_file(&file).unwrap();
    assert!(changes(20).is_empty());
    fs::write(&file, "").unwrap();
    assert!(changes(21).is_empty());
    fs::write(&file, "four").unwrap();
    assert_eq!(changes(22), ["a.rhai"]);
    assert!(changes(99).is_empty());
}

#[test]
fn a_file_that_stays_empty_or_gone_is_reported_once() {
    let desk = Desk::new();
    let (emptied, deleted) = (desk.write("work/a", "x"), desk.write("work/b", "x"));
    let mut changes = scanner(&desk);
    fs::write(emptied, "").unwrap();
    fs::remove_file(deleted).unwrap();
    assert!(changes(0).is_empty());
    assert_eq!(changes(10), ["a", "b"]);
    assert!(changes(30).is_empty() && changes(60).is_empty());
}

#[test]
fn two_saves_within_one_tick_of_the_file_clock_are_told_apart() {
    let desk = Desk::new();
    // A time ahead, as on a server whose clock is fast, stays fresh however slowly this runs.
    let time = std::time::SystemTime::now() + Duration::from_secs(3_600);
    let save = |text| {
        let file = fs::File::options().write(true).open(desk.write("work/a", text)).unwrap();
        file.set_modified(time).unwrap();
    };
    save("n == 3");
    let mut changes = scanner(&desk);
    save("n == 4");
    assert_eq!(changes(0), ["a"]);
}

#[test]
fn the_watcher_follows_every_way_of_saving_in_a_folder_made_later() {
    let desk = Desk::new();
    let (mut watcher, wakes) = counting(&window(&desk));
    let mut sees = |path: &str| {
        wait_until(path, || watcher.changes().iter().any(|changed| changed == path));
    };
    desk.write("work/new/a.rhai", "one");
    sees("new/a.rhai");
    fs::rename(desk.write("work/new/.a.swp", "three"), desk.path("work/new/a.rhai")).unwrap();
    sees("new/a.rhai");
    fs::remove_dir_all(desk.path("work")).unwrap();
    desk.write("work/b.rhai", "again");
    sees("b.rhai");
    wait_until("a wake", || wakes() > 0);
}

#[test]
fn in_memory_only_a_visible_change_wakes() {
    let workspace = Workspace::in_memory();
    let (mut watcher, wakes) = counting(&workspace);
    workspace.write(".lifelab/x", "hidden").unwrap();
    assert_eq!((watcher.changes().len(), wakes()), (0, 0));
    workspace.write("a", "one").unwrap();
    assert_eq!((watcher.changes(), wakes()), (vec!["a".to_owned()], 1));
    assert!(watcher.changes().is_empty());
    workspace.remove("a").unwrap();
    assert_eq!(watcher.changes(), ["a"]);
}
