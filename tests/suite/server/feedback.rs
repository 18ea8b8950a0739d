//! Feedback and the gallery on the server.

use lifelab::classroom::feedback::{Author, Criterion, Feedback, Gradebook};
use lifelab::classroom::{ClassSettings, Creation, ScriptAccess};
use lifelab::live::LiveGradebook;
use lifelab::remote::api::RefusalKind::{Forbidden, Invalid, NotFound, TooLarge};
use lifelab::remote::api::class::{NewsFeed, SetSettings};
use lifelab::remote::api::feedback::{FetchFeedback, FetchGradebook, WriteFeedback};
use lifelab::remote::api::gallery::{
    Exhibit, FetchExhibit, ListExhibits, Maker, RemoveExhibit, ShowExhibit,
};
use lifelab::remote::api::roster::RemoveStudent;
use lifelab::remote::{Client, RemoteError};
use lifelab::server::export;
use lifelab::workspace::Workspace;

use super::{School, refusal, value_of};
use crate::classroom::feedback::{comment, disguised_solution, make_own, texts};
use crate::common::wait_until;

/// Sends a comment on the whole of a step to the student at this place.
pub fn send_comment(school: &School, place: usize, text: &str) {
    let mut feedback = Feedback::default();
    comment(&mut feedback.writer(&Author::unique()), None, text);
    school.teacher().wait(&WriteFeedback { student: school.ids[place], feedback }).unwrap();
}

pub fn show(client: &Client, creation: &Creation, is_named: bool) -> Result<(), RemoteError> {
    client.wait(&ShowExhibit { creation: creation.clone(), is_named })
}

pub fn exhibits(client: &Client) -> Vec<Exhibit> {
    client.wait(&ListExhibits {}).unwrap()
}

fn fetched(school: &School, place: usize) -> Feedback {
    school.student(place).wait(&FetchFeedback {}).unwrap()
}

fn other_teacher(school: &School) -> Client {
    school.client(&school.server.store().add_class("8a", &[]).unwrap().1)
}

#[test]
fn a_student_hears_only_of_their_own_comments_and_returned_marks() {
    let (school, mut feedback) = (School::new(&["A", "B"]), Feedback::default());
    let revision = |place| value_of(&school.student(place), NewsFeed {}).feedback_revision;
    feedback.writer(&Author::unique()).set_points("garden", Criterion::Testing, Some(14));
    let write = WriteFeedback { student: school.ids[0], feedback };
    school.teacher().wait(&write).unwrap();
    assert!(revision(0) == 0 && fetched(&school, 0).is_empty());
    send_comment(&school, 0, "Look again.");
    assert_eq!((revision(0), texts(&fetched(&school, 0))), (2, vec!["Look again.".to_owned()]));
    assert!(revision(1) == 0 && fetched(&school, 1).is_empty());

    let stranger = other_teacher(&school);
    assert_eq!(refusal(stranger.wait(&write)), NotFound);
    assert!(stranger.wait(&FetchGradebook { since: 0 }).unwrap().is_empty());
    assert_eq!(refusal(school.student(0).wait(&write)), Forbidden);
    assert_eq!(refusal(school.student(0).wait(&FetchGradebook { since: 0 })), Forbidden);

    let folder = Workspace::in_memory();
    export(school.server.store(), school.class, &folder).unwrap();
    let exported: Gradebook = folder.read_json(Gradebook::FILE).unwrap().unwrap();
    assert_eq!(exported.of("a").points("garden", Criterion::Testing), Some(14));
}

#[test]
fn feedback_past_the_limit_is_refused_and_the_rest_stays() {
    let (school, mut feedback) = (School::new(&["A"]), Feedback::default());
    send_comment(&school, 0, &"x".repeat(Feedback::MAX_BYTES * 2 / 3));
    comment(&mut feedback.writer(&Author::unique()), None, &"y".repeat(Feedback::MAX_BYTES / 2));
    assert_eq!(
        refusal(school.teacher().wait(&WriteFeedback { student: school.ids[0], feedback })),
        TooLarge
    );
    assert_eq!(texts(&fetched(&school, 0)).len(), 1);
}

#[test]
fn what_was_typed_while_the_server_refused_it_is_sent_by_a_later_window() {
    let (school, laptop) = (School::new(&["A", "B"]), Workspace::in_memory());
    let key = school.ids[0].to_string();
    let mut cut_off = LiveGradebook::of_class(&laptop, &school.client("an ended key"));
    cut_off.follow(&school.overview());
    cut_off.write(&key, "A", |writer| comment(writer, None, "From the laptop."));
    wait_until("the problem shows", || cut_off.tick().is_some() && cut_off.problem().is_some());
    drop(cut_off);
    send_comment(&school, 0, "From the tablet.");

    // Another server's class of this name has somebody else under that number.
    let elsewhere = School::new(&["C"]);
    let mut window = LiveGradebook::of_class(&laptop, &elsewhere.teacher());
    window.follow(&elsewhere.overview());
    assert!(window.tick().is_none() && window.book().students.is_empty());

    let mut window = LiveGradebook::of_class(&laptop, &school.teacher());
    window.follow(&school.overview());
    wait_until("all is sent and fetched", || window.tick().is_none());
    assert_eq!(texts(&fetched(&school, 0)), ["From the laptop.", "From the tablet."]);
    assert_eq!(texts(window.book().of(&key)).len(), 2);
    assert_eq!(laptop.list(".lifelab"), [""; 0], "nothing stays on the device");
}

#[test]
fn classmates_learn_a_name_only_if_it_is_shown_and_only_its_maker_or_the_teacher_takes_it_down() {
    let (school, made) = (School::new(&["A", "B"]), make_own(&Workspace::in_memory()));
    let (maker, classmate, teacher) = (school.student(0), school.student(1), school.teacher());
    show(&maker, &made[0], true).unwrap();
    show(&maker, &made[0], false).unwrap();
    show(&maker, &made[1], true).unwrap();
    show(&teacher, &made[0], true).unwrap();
    let seen = |client| {
        exhibits(client).into_iter().map(|it| (it.maker, it.own_path.is_some())).collect::<Vec<_>>()
    };
    let a = || Maker::Student("A".into());
    assert_eq!(seen(&classmate), [(Maker::Teacher, false), (a(), false), (Maker::Unnamed, false)]);
    assert_eq!(seen(&teacher), [(Maker::Teacher, true), (a(), false), (a(), false)]);

    let (ids, stranger): (Vec<_>, _) =
        (exhibits(&maker).iter().map(|it| it.id).collect(), other_teacher(&school));
    assert_eq!(classmate.wait(&FetchExhibit { id: ids[2] }).unwrap().creation, made[0]);
    assert_eq!(
        school.server.store().exhibit_mode(school.class, ids[2]).unwrap().manifest.title,
        "Moss"
    );
    assert_eq!(refusal(stranger.wait(&FetchExhibit { id: ids[2] })), NotFound);
    for (client, id) in [(&classmate, ids[2]), (&stranger, ids[2]), (&maker, ids[0])] {
        assert_eq!(refusal(client.wait(&RemoveExhibit { id })), NotFound);
    }
    maker.wait(&RemoveExhibit { id: ids[1] }).unwrap();
    teacher.wait(&RemoveExhibit { id: ids[2] }).unwrap();
    assert_eq!((exhibits(&classmate).len(), exhibits(&stranger).len()), (1, 0));
}

#[test]
fn the_gallery_has_limits_and_a_removed_student_leaves_nothing() {
    let (school, made) = (School::new(&["A", "B"]), make_own(&Workspace::in_memory()));
    let bot = |name: usize, text: &str| {
        let path = format!("bots/{name}.rhai");
        Creation { files: [(path.clone(), text.to_owned())].into(), path, title: "x\ny".into() }
    };
    let maker = school.student(0);
    assert_eq!(refusal(show(&maker, &bot(0, &" ".repeat(Exhibit::MAX_BYTES + 1)), true)), TooLarge);
    assert_eq!(
        refusal(show(&maker, &Creation { path: "garden".into(), ..made[0].clone() }, true)),
        Invalid
    );
    (0..Exhibit::MAX_PER_STUDENT).for_each(|name| show(&maker, &bot(name, ""), true).unwrap());
    assert_eq!(refusal(show(&maker, &made[0], true)), TooLarge);
    let shown = exhibits(&maker);
    show(&maker, &bot(0, "// An update."), true).unwrap();
    assert_eq!(exhibits(&maker), shown);
    assert_eq!(exhibits(&maker)[0].manifest.title, "x y");

    send_comment(&school, 0, "Hello.");
    let before = value_of(&school.student(1), NewsFeed {}).gallery_revision;
    school.teacher().wait(&RemoveStudent { student: school.ids[0] }).unwrap();
    assert!(value_of(&school.student(1), NewsFeed {}).gallery_revision > before);
    let count = "SELECT (SELECT count(*) FROM exhibits) + (SELECT count(*) FROM feedback)";
    assert_eq!(school.database().query_row(count, [], |row| row.get::<_, i64>(0)), Ok(0));
}

#[test]
fn a_shown_solution_is_hidden_when_the_class_hides_solutions() {
    let school = School::new(&["A", "B"]);
    show(&school.student(0), &disguised_solution(), false).unwrap();
    let id = exhibits(&school.student(1))[0].id;
    let settings = ClassSettings { hide_solutions: true, ..ClassSettings::default() };
    school.teacher().wait(&SetSettings { settings }).unwrap();
    assert_eq!(school.student(1).wait(&FetchExhibit { id }).unwrap().access, ScriptAccess::Hidden);
    assert!(school.server.store().exhibit_mode(school.class, id).unwrap().manifest.solutions);
}
