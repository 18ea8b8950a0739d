//! How long a saved file takes to reach the app, for each way that editors save.

#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use lifelab::workspace::{Watcher, Workspace};

/// Half of the 100 ms from a saved file to the changed game; loading the scripts has the rest.
const TARGET: Duration = Duration::from_millis(50);
const SAVES: usize = 41;

type Save = fn(&Path, &str);

const WAYS: [(&str, Save); 3] = [
    ("empty, then write", |file, text| fs::write(file, text).unwrap()),
    ("delete, then create", |file, text| {
        fs::remove_file(file).unwrap();
        fs::write(file, text).unwrap();
    }),
    ("rename over", |file, text| {
        fs::write(file.with_file_name(".swap"), text).unwrap();
        fs::rename(file.with_file_name(".swap"), file).unwrap();
    }),
];

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let workspace = Workspace::on_disk(folder.path().to_owned());
    for number in 0..100 {
        workspace.write(&format!("lesson/{number}.rhai"), &"let x = 1;\n".repeat(200)).unwrap();
    }
    let (wake, woken) = channel();
    let mut watcher = Watcher::new(&workspace, move || _ = wake.send(Instant::now()));
    let mut met = true;
    for (way, save) in WAYS {
        let mut time_one = |number| {
            std::thread::sleep(Duration::from_millis(60));
            woken.try_iter().for_each(drop);
            let start = Instant::now();
            save(&folder.path().join("lesson/6.rhai"), &format!("// {way} {number}"));
            let end = woken.recv().unwrap();
            assert_eq!(watcher.changes(), ["lesson/6.rhai"]);
            end - start
        };
        let mut times: Vec<_> = (0..SAVES).map(&mut time_one).collect();
        times.sort();
        let (median, worst) = (times[SAVES / 2], times[SAVES - 1]);
        println!("{way}: median {median:.1?}, worst {worst:.1?} (target {TARGET:?})");
        met &= median < TARGET;
    }
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
