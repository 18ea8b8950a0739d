//! What users stored with each release opens whole. The samples are never changed.

use lifelab::check::Status;
use lifelab::classroom::{ClassSettings, Conflict, HandIn};
use lifelab::lesson::{Journal, Lesson, MAIN_LESSON, Progress, Work};
use lifelab::mode::{Recording, Session, memory};
use lifelab::ui::{Route, Start};
use lifelab::workspace::{History, Workspace, people, shipped};
use serde_json::Value;

use crate::common::{Desk, repository};
use crate::ui::Window;

const WARM_UP: &str = "cell-defense/00_warm_up.rhai";

fn sample(path: &str) -> Vec<u8> {
    std::fs::read(repository("tests/samples").join(path)).unwrap()
}

/// A copy of a sample workspace, with its hidden files.
fn workspace_of(release: &str) -> Workspace {
    let stored = Workspace::on_disk(repository(&format!("tests/samples/{release}/workspace")));
    let (copy, hidden) = (Workspace::in_memory(), [".lifelab", "other-people/student-2/.lifelab"]);
    for path in hidden.into_iter().chain([""]).flat_map(|folder| stored.list(folder)) {
        copy.write_bytes(&path, &stored.read_bytes(&path).unwrap().unwrap()).unwrap();
    }
    copy
}

fn hand_in(path: &str) -> HandIn {
    HandIn::from_bytes(&sample(path)).unwrap()
}

#[test]
fn a_workspace_of_the_first_release_is_its_first_persons_in_place() {
    let workspace = workspace_of("release-1");
    let start = Start { knows_person: false, ..Window::start() };
    let mut window = Window::started(workspace.clone(), start, Window::LAPTOP);
    window
        .click("Go on as Student 1")
        .see("1 of 6 steps passed")
        .see("Ant farm")
        .see("Where you left off");
    window
        .click("Lesson: Build Cell Defense")
        .see("Done in the second period")
        .see("It turns round.");
    window.see("Step passed!").see("(borrowed)");
    window.harness.state_mut().go(Route::Mode("hacking".into()));
    window.see("My level 1");
    assert_eq!(History::of(&workspace, WARM_UP).versions().len(), 3);
    assert_eq!(Journal::load(&workspace, MAIN_LESSON).unwrap().entries[0].answer, "Look at y.");
}

#[test]
fn a_hand_in_of_the_first_release_opens_whole() {
    let (old, new) = (workspace_of("release-1"), Workspace::in_memory());
    hand_in("release-1/hand-in.lifelab").import(&new).unwrap();
    let is_merged = |path: &String| {
        ["class.json", "settings.json", "progress.json", "journal.json"]
            .iter()
            .any(|it| path.ends_with(it))
    };
    for path in old.list("").into_iter().filter(|path| !is_merged(path)) {
        assert_eq!(new.read(&path), old.read(&path), "{path}");
    }
    assert_eq!(Progress::load(&new, MAIN_LESSON), Progress::load(&old, MAIN_LESSON));
    assert_eq!(Journal::load(&new, MAIN_LESSON).unwrap().entries[0].question, "Why does it stop?");
}

#[test]
fn without_an_ancestry_the_history_tells_which_is_newer() {
    let (school, earlier) = (workspace_of("release-1"), hand_in("release-1/earlier.lifelab"));
    let imported = earlier.import(&school).unwrap();
    assert_eq!(
        (imported.taken, imported.kept, imported.conflicts),
        (vec![], vec![WARM_UP.to_owned()], vec![])
    );

    // At home, the first release had imported that file. Both machines are upgraded since.
    let home = Workspace::in_memory();
    home.write(WARM_UP, &earlier.text(WARM_UP).unwrap()).unwrap();
    let newer = HandIn::collect(&workspace_of("release-1"), "Student 1").unwrap().0;
    assert!(newer.covers(&earlier) && !earlier.covers(&newer));
    assert_eq!(newer.import(&home).unwrap().conflicts, []);
    assert_eq!(home.read(WARM_UP), school.read(WARM_UP));

    let unrelated = Workspace::in_memory();
    unrelated.write(WARM_UP, "// written anew").unwrap();
    assert_eq!(earlier.import(&unrelated).unwrap().conflicts.len(), 1);
}

#[test]
fn the_first_releases_save_of_each_game_plays_on_and_replays_to_its_ending() {
    let desk = Desk::new();
    for mode in ["conquest", "defense", "hacking", "toy"] {
        let save = sample(&format!("release-1/saves/{mode}.json"));
        let ending: Value =
            serde_json::from_slice(&sample(&format!("release-1/saves/{mode}.ending.json")))
                .unwrap();
        desk.write("save.json", &save);
        assert_eq!(desk.run(&["replay", "save.json", "--json"]).exits(0).json(), ending, "{mode}");
        let (workspace, path) = (Workspace::in_memory(), format!("saves/{mode}/1.json"));
        workspace.write_bytes(&path, &save).unwrap();
        let resumed = Session::open(Recording::read(&save).unwrap(), &workspace).unwrap();
        assert_eq!(resumed.summary(), ending, "{mode}");
        Window::with(workspace, Route::Saved(path), Window::LAPTOP).see("Board, ");
    }
    desk.write("life.rle", sample("release-1/saves/life.rle"));
    assert_eq!(desk.run(&["run", "life.rle", "--json"]).exits(0).json()["generation"], 2);
}

#[test]
fn the_formats_of_the_second_release_open() {
    let machine = workspace_of("release-2");
    let second = people::find(&machine, "Student 2").unwrap().workspace;
    assert_eq!(people::MachineUsers::load(&machine).last, second.place());
    let class = ClassSettings::load(&second).unwrap();
    assert!(class.check(&second).is_ok() && class.route_of("garden").is_some());
    assert_eq!(Conflict::all(&second).unwrap()[0].key, WARM_UP);

    let wiped = Workspace::in_memory();
    assert_eq!(hand_in("release-2/hand-in.lifelab").import(&wiped).unwrap().conflicts.len(), 1);
    for workspace in [&second, &wiped] {
        assert_eq!(ClassSettings::load(workspace).unwrap(), class);
        assert!(Progress::load(workspace, MAIN_LESSON).unwrap().steps["06-move-enemies"].gave_up);
        assert!(Journal::load(workspace, MAIN_LESSON).unwrap().entries[0].is_waiting);
        assert_eq!(memory::load(workspace, "defense")["easy"], 120);
    }
}

#[test]
fn a_copy_of_the_lesson_whose_checks_call_the_old_wiring_still_runs() {
    let workspace = Workspace::in_memory();
    for path in shipped::list("lessons/cell-defense") {
        let text = shipped::read(&path).unwrap();
        workspace.write(&path.replace("cell-defense", "copy"), &text).unwrap();
    }
    let has_old_wiring =
        |lesson: &Lesson| lesson.mode.sources.iter().any(|it| it.name.ends_with("trust.rhai"));
    assert!(!has_old_wiring(&Lesson::load(&workspace, "copy").unwrap()));
    for file in ["05-enemy-waves/checks.rhai", "05-enemy-waves/step.json"] {
        let old = sample(&format!("release-1/lessons/{file}"));
        workspace.write_bytes(&format!("lessons/copy/{file}"), &old).unwrap();
    }
    let lesson = Lesson::load(&workspace, "copy").unwrap();
    let (step, mut work) = (lesson.find("5").unwrap(), Work::default());
    work.set(&step.file, &step.reference.text);
    assert_eq!(lesson.job(step, &work).run().status(), Status::Passed);
}
