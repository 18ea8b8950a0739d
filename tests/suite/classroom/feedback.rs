//! Feedback: joining copies of it, return files, points in the results, and students' own modes.

use lifelab::classroom::feedback::{
    Anchor, Author, Comment, Criterion, Feedback, Gradebook, Inbox, Writer,
};
use lifelab::classroom::marking::{Dialect, Marks, ReturnFile};
use lifelab::classroom::{ClassSettings, Creation, ScriptAccess, people};
use lifelab::lesson::Mark;
use lifelab::mode;
use lifelab::workspace::{Workspace, stored};
use proptest::prelude::*;

use super::marking::{Class, half_done, rows, scores};
use crate::common::{Desk, repository};
use crate::lesson::{Garden, PLANT, assert_has};

/// Sends a comment on a script, and gives its id.
pub fn comment(writer: &mut Writer, line: Option<Anchor>, text: &str) -> String {
    let id = writer.begin_comment(PLANT, None);
    reword(writer, &id, line, text);
    id
}

fn reword(writer: &mut Writer, id: &str, line: Option<Anchor>, text: &str) {
    writer.set_draft(id, Some(Comment { file: PLANT.into(), line, text: text.into() }));
    writer.send_draft(id);
}

pub fn texts(feedback: &Feedback) -> Vec<String> {
    feedback.comments().into_values().map(|comment| comment.text).collect()
}

/// A workspace with an own mode, which remembers that it was played, and a bot.
pub fn make_own(workspace: &Workspace) -> Vec<Creation> {
    let path = format!("modes/{}/game.rhai", mode::create(workspace, "Moss").unwrap());
    let remembering = "fn on_start(game) {\n    game.remember(\"played\", true);";
    let script =
        workspace.read(&path).unwrap().unwrap().replace("fn on_start(game) {", remembering);
    workspace.write(&path, &script).unwrap();
    workspace.write("bots/idle.rhai", "fn choose(game, facts) { [] }").unwrap();
    Creation::all(workspace)
}

fn joined(one: &Feedback, other: &Feedback) -> Feedback {
    let mut both = one.clone();
    both.join(other);
    both
}

fn named(name: &str) -> Workspace {
    people::admit(&Workspace::in_memory(), name).unwrap()
}

#[test]
fn two_devices_that_write_without_knowing_of_each_other_lose_nothing() {
    let (mut laptop, [one, other]) = (Feedback::default(), [Author::unique(), Author::unique()]);
    let [changed, deleted] = ["a", "b"].map(|text| comment(&mut laptop.writer(&one), None, text));
    let mut tablet = laptop.clone();
    reword(&mut laptop.writer(&one), &changed, None, "from the laptop");
    reword(&mut tablet.writer(&other), &changed, None, "from the tablet");
    laptop.writer(&one).delete_comment(&deleted);
    reword(&mut tablet.writer(&other), &deleted, None, "still wanted");
    laptop.writer(&one).set_points("garden", Criterion::Testing, Some(14));
    tablet.writer(&other).set_points("garden", Criterion::Clarity, Some(7));
    laptop.writer(&one).set_remark("garden", "Good.");
    tablet.writer(&other).set_remark("garden", "Go on.");

    let mut both = joined(&laptop, &tablet);
    assert!(["from the laptop", "from the tablet"].iter().all(|it| texts(&both)[0].contains(it)));
    assert_eq!(texts(&both)[1], "still wanted");
    assert_eq!(
        both.assessment("garden", "", None).points.into_values().collect::<Vec<_>>(),
        [14, 7]
    );
    assert!(["Good.", "Go on."].iter().all(|it| both.remark("garden").contains(it)));
    both.writer(&one).set_remark("garden", "One remark.");
    assert_eq!(joined(&tablet, &both).remark("garden"), "One remark.");
}

proptest! {
    #[test]
    fn copies_agree_however_they_are_joined(actions in prop::collection::vec((0..3usize, 0..3usize, 0..4u8), 0..30)) {
        let (mut copies, authors) = (vec![Feedback::default(); 3], [(); 3].map(|()| Author::unique()));
        let mut earlier = Vec::new();
        for (step, (at, other, action)) in actions.into_iter().enumerate() {
            earlier.push(copies[at].clone());
            match action {
                0 => copies[at] = joined(&copies[at], &copies[other]),
                1 => copies[at].writer(&authors[at]).delete_comment(&other.to_string()),
                _ => reword(&mut copies[at].writer(&authors[at]), &other.to_string(), None, &step.to_string()),
            }
        }
        let all = joined(&joined(&copies[0], &copies[1]), &copies[2]);
        prop_assert_eq!(&all, &joined(&copies[2], &joined(&copies[1], &copies[0])));
        prop_assert!(earlier.iter().all(|old| all.covers(old)));
    }
}

#[test]
fn a_student_gets_no_draft_and_only_the_marks_that_were_returned() {
    let (mut feedback, author) = (Feedback::default(), Author::unique());
    let mut writer = feedback.writer(&author);
    writer.set_draft("1", Some(Comment { file: PLANT.into(), line: None, text: "SECRET".into() }));
    writer.set_remark("garden", "SECRET");
    writer.set_points("garden", Criterion::Testing, Some(200));
    assert!(feedback.for_student().is_empty());

    feedback.writer(&author).set_remark("garden", "Well done.");
    let marks = feedback.assessment("garden", "Garden", Some(Mark { passed: 2, out_of: 3 }));
    feedback.writer(&author).return_marks("garden", Some(marks));
    feedback.writer(&author).set_remark("garden", "SECRET");
    assert!(!stored::to_json(&feedback.for_student()).contains("SECRET"));
    let expected = "Marks for Garden:\n  Steps passed: 2 / 3\n  Working code: 27 / 40\n  Testing: 20 / 20\nWell done.";
    assert_eq!(feedback.for_student().as_text(), expected);
}

#[test]
fn an_older_return_file_brings_nothing_back_and_anothers_is_refused() {
    let (mut feedback, author, student) =
        (Feedback::default(), Author::unique(), named("Student A"));
    feedback.name = "student a".into();
    let [changed, deleted] =
        ["a", "b"].map(|text| comment(&mut feedback.writer(&author), None, text));
    let older = feedback.for_student();
    Inbox::import(&student, &older).unwrap().mark_read(&student).unwrap();
    reword(&mut feedback.writer(&author), &changed, None, "c");
    feedback.writer(&author).delete_comment(&deleted);
    assert_eq!(texts(&Inbox::import(&student, &feedback).unwrap().unread()), ["c"]);
    assert_eq!(texts(&Inbox::import(&student, &older).unwrap().received), ["c"]);

    for other in [named("Student B"), Workspace::in_memory()] {
        assert_has(&Inbox::import(&other, &older).unwrap_err().to_string(), "is for student a");
        assert!(Inbox::load(&other).unwrap().received.is_empty());
    }
}

/// Two students, of whom the first has points for the lesson and for an own mode.
fn marked() -> (Class, Marks) {
    let (class, maker) = (Class::new(), half_done());
    make_own(&maker.workspace);
    class.add("Anna Full_7_assignsubmission_file/work.lifelab", maker.hand_in("anna").to_json());
    class.hand_in("Ben", &Garden::new());
    let (mut marks, author) = (class.marks(), Author::unique());
    let key = marks.students[0].submission.key.clone();
    let mut writer = marks.gradebook.students.entry(key).or_default().writer(&author);
    for (criterion, points) in Criterion::ALL.into_iter().zip([39, 21, 14, 7]) {
        writer.set_points("garden", criterion, Some(points));
        writer.set_points("modes/moss", criterion, Some(points));
    }
    writer.set_remark("garden", "=SUM(A1) <b>");
    comment(&mut writer, Some(Anchor::new("let x = 1;", 1)), "<script>");
    (class, marks)
}

#[test]
fn points_follow_the_earlier_columns_and_working_code_is_computed() {
    let (class, marks) = marked();
    let (before, after) = (rows(&class.marks()), rows(&marks));
    let added = |row: usize| after[row].strip_prefix(&before[row][..]).unwrap();
    assert_eq!(added(0)[..7], ["20", "21", "14", "7", "62", "'=SUM(A1) <b>", "81"]);
    assert_has(&added(0)[7], "Moss: Working code 39 / 40");
    assert_eq!(added(1), ["0", "", "", "", "", "", "", ""]);
    assert_has(
        &String::from_utf8(marks.sheet(Dialect::Comma)).unwrap(),
        "\"File\",\"Working code (40)\"",
    );
    let report = marks.report();
    for part in [
        "62 of 100 points",
        "&lt;script&gt;",
        "(A1) &lt;b&gt;",
        "Own mode: Moss",
        "Bot: idle",
        "START_ENERGY",
    ] {
        assert_has(&report, part);
    }
    assert!(!report.contains("<script"));
}

#[test]
fn return_files_bear_the_typed_name_and_do_not_disturb_marking() {
    let (class, marks) = marked();
    let files = marks.return_files(&marks.gradebook);
    let [file] = &files[..] else { panic!("only one student has feedback") };
    assert_eq!(file.name, "feedback-Anna-Full.lifelab");
    Inbox::import(&named("Anna"), &Feedback::from_bytes(file.json.as_bytes()).unwrap()).unwrap();

    let before = rows(&class.marks());
    class.add("returns/any name", &file.json).add(&file.name, &file.json[..80]);
    class.add("feedback.zip", ReturnFile::zip(&files).unwrap());
    class.add(Gradebook::FILE, stored::to_json(&marks.gradebook));
    assert_eq!(rows(&class.marks()), before);
    class.add("Cem_9_assignsubmission_file/work.lifelab", &file.json);
    assert_has(&rows(&class.marks())[2].join(" "), "It is feedback");
}

#[test]
fn namesakes_get_their_own_feedback_in_files_of_their_own() {
    let (class, author) = (Class::new(), Author::unique());
    for id in [1, 2] {
        class.add(
            &format!("Kim Lee_{id}_assignsubmission_file/w.lifelab"),
            half_done().hand_in("Kim").to_json(),
        );
    }
    let (marks, mut gradebook) = (class.marks(), Gradebook::default());
    for (student, text) in marks.students.iter().zip(["first", "second"]) {
        let feedback = gradebook.students.entry(student.submission.key.clone()).or_default();
        comment(&mut feedback.writer(&author), None, text);
    }
    let read = |file: ReturnFile| {
        (file.name, texts(&Feedback::from_bytes(file.json.as_bytes()).unwrap()).concat())
    };
    let files: Vec<_> = marks.return_files(&gradebook).into_iter().map(read).collect();
    assert_eq!(files[0], ("feedback-Kim-Lee.lifelab".into(), "first".into()));
    assert_eq!(files[1], ("feedback-Kim-Lee-2.lifelab".into(), "second".into()));
}

#[test]
fn own_modes_are_found_in_a_workspace_folder_too() {
    let (class, student) = (Class::new(), half_done());
    let made = make_own(&student.workspace);
    for path in student.workspace.list("").iter().filter(|path| !path.starts_with("lessons/")) {
        class.add(&format!("Student A/{path}"), student.read(path));
    }
    let marks = class.marks();
    assert_eq!(scores(&marks), [("Student A", 1)]);
    assert_eq!(marks.students[0].submission.creations[..], made);
}

#[test]
fn a_copy_replaces_nothing() {
    let (maker, taker) = (Workspace::in_memory(), Workspace::in_memory());
    maker.write("bots/rookie.rhai", "// Called like a shipped bot.").unwrap();
    maker.write("modes/toy/rule.rhai", "// A changed shipped mode.").unwrap();
    let (made, own) = (make_own(&maker), make_own(&taker));
    for creation in &made {
        creation.copy_into(&taker).unwrap();
    }
    let all = Creation::all(&taker);
    assert!(own.iter().all(|it| all.contains(it)) && !mode::is_changed(&taker, "toy"));
    let titles: Vec<&str> = all.iter().map(|it| it.title.as_str()).collect();
    assert_eq!(titles, ["Moss", "Moss 2", "Desk toy 2", "idle-2", "idle", "rookie-2"]);

    let mut stray = made[0].clone();
    stray.files.insert("modes/moss/../../garden/x.rhai".into(), String::new());
    assert!(stray.copy_into(&taker).is_err());
}

/// The finished game under another name, with nothing in its manifest to say so.
pub fn disguised_solution() -> Creation {
    let (nothing, workspace) = (Workspace::in_memory(), Workspace::in_memory());
    for path in mode::files(&nothing, "defense") {
        let text = mode::read(&nothing, &path)
            .unwrap()
            .replace("\"solutions\": true", "\"solutions\": false");
        let path = path.replace("defense", "mine").replace("steps/", "x");
        workspace.write(&path, &text.replace("// ", "// Mine: ")).unwrap();
    }
    Creation::all(&workspace).remove(0)
}

#[test]
fn a_lessons_answers_are_known_under_any_name() {
    let (open, hidden) =
        (ClassSettings::default(), ClassSettings { hide_solutions: true, ..Default::default() });
    let access = |it: &Creation| (it.access(&open), it.access(&hidden));
    assert_eq!(access(&disguised_solution()), (ScriptAccess::AfterWarning, ScriptAccess::Hidden));
    let workspace = Workspace::in_memory();
    workspace.write("modes/hacking/more.rhai", "// The rule is a lesson's answer.").unwrap();
    let made = make_own(&workspace);
    assert_eq!(access(&made[0]), (ScriptAccess::Open, ScriptAccess::Hidden));
    assert!(made[1..].iter().all(|it| access(it) == (ScriptAccess::Open, ScriptAccess::Open)));
}

#[test]
fn the_first_version_of_each_file_opens() {
    let sample = |name: &str| std::fs::read(repository("tests/samples").join(name)).unwrap();
    let expected = "01_plant_a_row.rhai, line 2:\n  > game.set_cell(x, y, \"alive\");\nAnd its neighbours?\n\n\
        Marks for Garden:\n  Steps passed: 1 / 2\n  Working code: 20 / 40\n  Testing: 14 / 20\nGood start.";
    assert_eq!(Feedback::from_bytes(&sample("feedback-v1.lifelab")).unwrap().as_text(), expected);

    let gradebook = Gradebook::from_bytes(&sample("gradebook-v1.json")).unwrap();
    let feedback = gradebook.of("student 1");
    assert_eq!(
        (feedback.points("garden", Criterion::Testing), &*feedback.remark("garden")),
        (Some(14), "Good start.")
    );
    assert_eq!((feedback.drafts().len(), feedback.comments().len()), (1, 0));

    let workspace = Workspace::in_memory();
    workspace.write_bytes(Inbox::FILE, &sample("inbox-v1.json")).unwrap();
    let inbox = Inbox::load(&workspace).unwrap();
    assert_eq!(
        (texts(&inbox.received).len(), texts(&inbox.unread())),
        (2, vec!["New.".to_owned()])
    );

    let creation: Creation =
        stored::from_json(&String::from_utf8(sample("creation-v1.json")).unwrap()).unwrap();
    assert!(creation.mode().unwrap().bot("idle").is_some());
}

#[test]
fn mark_writes_return_files_that_import_takes_in() {
    let (teacher, student, (_, marks)) = (Desk::new(), Desk::new(), marked());
    Garden::on(&teacher);
    teacher.write("in/Anna Full/work.lifelab", half_done().hand_in("anna").to_json());
    teacher.write("book.json", stored::to_json(&marks.gradebook));
    let mark = ["mark", "in", "-o", "in/out", "--lesson", "garden"];
    teacher.run(&mark).exits(0);
    assert!(
        !teacher.path("in/out/feedback").exists()
            && !teacher.read("in/out/marks.csv").contains("Clarity")
    );
    teacher
        .run(&[&mark[..], &["--gradebook", "book.json", "--return"]].concat())
        .says("1 return file");
    teacher.run(&mark).exits(0).says("Not marked: 0");
    assert_has(&teacher.read("in/out/marks.csv"), ",20,21,14,7,62,");

    student.write("f", teacher.read("in/out/feedback/feedback-Anna-Full.lifelab"));
    student.run(&["import", "f", "--as", "Ben"]).exits(2).says("is for anna");
    student.run(&["people", "rename", "Anna"]).exits(0);
    student
        .run(&["import", "f"])
        .exits(0)
        .says("Total: 62 / 100")
        .says("Marks for Garden")
        .says("<script>");
    student.run(&["import", "f"]).exits(0).says("no new feedback");
}
