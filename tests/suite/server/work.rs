//! The server joins what it is sent with what it has.

use lifelab::classroom::{Conflict, HandIn};
use lifelab::lesson::Progress;
use lifelab::remote::api::roster::RemoveStudent;
use lifelab::remote::api::work::{FetchHistory, Save};
use lifelab::workspace::Workspace;

use super::{School, save};

const STEP: &str = "cell-defense/00_count.rhai";

fn with(path: &str, text: &str) -> Workspace {
    let workspace = Workspace::in_memory();
    workspace.write(path, text).unwrap();
    workspace
}

fn fetched(school: &School) -> Workspace {
    let workspace = Workspace::in_memory();
    school.student(0).wait(&Save::default()).unwrap().work.import(&workspace).unwrap();
    workspace
}

fn text_on(school: &School, path: &str) -> Option<String> {
    fetched(school).read(path).unwrap()
}

#[test]
fn an_older_copy_replaces_nothing_even_if_its_text_came_back_later() {
    let (school, home) = (School::new(&["Ada"]), Workspace::in_memory());
    let copies = ["// a", "// b", "// a"].map(|text| {
        home.write(STEP, text).unwrap();
        save(&school.student(0), &home);
        HandIn::collect(&home, "Ada").unwrap().0
    });
    for work in copies.into_iter().take(2) {
        let changes = school.student(0).wait(&Save { work, ..Save::default() }).unwrap();
        assert_eq!((changes.revision, text_on(&school, STEP).unwrap().as_str()), (3, "// a"));
    }
}

#[test]
fn two_versions_of_a_script_are_both_kept_also_in_a_lesson_that_the_server_does_not_know() {
    for path in [STEP, "my-lesson/01_step.rhai", "modes/mine/main.rhai"] {
        let school = School::new(&["Ada"]);
        for text in ["// home", "// school"] {
            let workspace = with(path, text);
            workspace.write_json("my-lesson/progress.json", &Progress::default()).unwrap();
            save(&school.student(0), &workspace);
        }
        let conflicts = Conflict::all(&fetched(&school)).unwrap();
        let texts: Vec<_> = conflicts[0].versions.iter().map(|it| it[path].as_text()).collect();
        assert_eq!(texts, ["// school", "// home"]);
    }
}

#[test]
fn progress_that_a_device_has_lost_stays_on_the_server_and_is_not_pushed_back() {
    let (school, home) = (School::new(&["Ada"]), with(STEP, "// a"));
    let answer = |text: &str, hints| {
        Progress::update(&home, "cell-defense", |progress| {
            let step = progress.steps.entry("00-count".into()).or_default();
            (step.reflection, step.hints, step.passes) = (text.into(), hints, true);
        })
    };
    answer("Because.", 1).unwrap();
    let since = save(&school.student(0), &home).revision;
    answer("", 2).unwrap();
    let (work, _) = HandIn::collect(&home, "Ada").unwrap();
    let changes = school.student(0).wait(&Save { since, work, status: None }).unwrap();
    assert_eq!(changes.work, HandIn::default());
    let stored = school.student(0).wait(&Save::default()).unwrap().work;
    let step = &stored.progress["cell-defense"].steps["00-count"];
    assert_eq!((step.reflection.as_str(), step.hints, step.passes), ("Because.", 2, true));
}

#[test]
fn a_deleted_file_stays_deleted_when_an_older_copy_comes() {
    let (school, home) = (School::new(&["Ada"]), with("bots/mine.rhai", "// a"));
    home.write(STEP, "// a").unwrap();
    save(&school.student(0), &home);
    let old = fetched(&school);
    home.remove("bots/mine.rhai").unwrap();
    save(&school.student(0), &home);
    save(&school.student(0), &old);
    assert_eq!(text_on(&school, "bots/mine.rhai"), None);
}

#[test]
fn typing_makes_one_version_and_deleting_much_makes_another() {
    let (school, home) = (School::new(&["Ada"]), Workspace::in_memory());
    for text in ["// a long", "// a longer line", "// a"] {
        home.write(STEP, text).unwrap();
        save(&school.student(0), &home);
    }
    let call = FetchHistory { student: school.ids[0], path: STEP.into() };
    let texts: Vec<_> =
        school.teacher().wait(&call).unwrap().into_iter().map(|it| it.text).collect();
    assert_eq!(texts, ["// a", "// a longer line"]);
}

#[test]
fn removing_a_student_or_a_class_leaves_no_trace_in_the_files() {
    let school = School::new(&["Adalbert", "Brunhilde"]);
    let holds = |text: &str| {
        let mut files = std::fs::read_dir(school.data.path()).unwrap();
        files.any(|it| {
            String::from_utf8_lossy(&std::fs::read(it.unwrap().path()).unwrap()).contains(text)
        })
    };
    for (place, text) in ["// a marmot", "// a narwhal"].into_iter().enumerate() {
        save(&school.student(place), &with(STEP, &text.repeat(1_000)));
    }
    assert_eq!(
        ["Adalbert", "marmot", &school.cards[0], &school.key].map(holds),
        [true, true, false, false]
    );
    school.teacher().wait(&RemoveStudent { student: school.ids[0] }).unwrap();
    assert_eq!(
        ["dalbert", "marmot", "Brunhilde", "narwhal"].map(holds),
        [false, false, true, true]
    );
    school.server.store().remove_class(school.class).unwrap();
    assert_eq!(["runhilde", "narwhal"].map(holds), [false, false]);
}
