//! Every route, called by everybody who has no business with it.

use std::collections::BTreeSet;
use std::io::Write;

use lifelab::assistant::SharedAssistant;
use lifelab::classroom::feedback::{Author, Feedback};
use lifelab::classroom::{ClassSettings, Creation, HandIn};
use lifelab::remote::api::RefusalKind::{Forbidden, Invalid, NotFound, TooLarge, UnknownCard};
use lifelab::remote::api::class::*;
use lifelab::remote::api::door::*;
use lifelab::remote::api::feedback::*;
use lifelab::remote::api::gallery::*;
use lifelab::remote::api::matches::{
    AcceptMatch, EndMatch, FetchRecording, LeaveMatch, LobbyFeed, MakeMoves, MatchFeed, OfferMatch,
    Rematch,
};
use lifelab::remote::api::roster::*;
use lifelab::remote::api::work::*;
use lifelab::remote::api::{Call, Feed, QUESTION, Watch};
use lifelab::server::Access::{self, Anybody, Member, Student, Teacher};
use lifelab::workspace::Workspace;
use rusqlite::types::Value;

use self::Names::{AdasThing, ClassThing, Nothing};
use super::School;
use super::matches::hide_and_seek;
use super::wire::{self, Reply};
use crate::assistant::mock::Mock;
use crate::classroom::feedback::comment;
use crate::common::wait_until;

/// In all that only Ada and her teacher may see, and in all that only her class may.
const PRIVATE: &str = "marmot";
const INTERNAL: &str = "narwhal";

const ADA: &str = "Ada narwhal";
const SCRIPT: &str = "bots/mine.rhai";

/// What a call refers to. One that refers to nothing concerns whoever makes it.
#[derive(Clone, Copy, PartialEq)]
enum Names {
    Nothing,
    ClassThing,
    AdasThing,
}

/// Ada's class, in which Bo is the curious classmate and Eve a bystander.
struct Trial {
    school: School,
    /// Cards and keys that open nothing.
    void: Vec<String>,
    other_student: String,
    other_teacher: String,
    tried: BTreeSet<&'static str>,
}

impl Trial {
    fn new() -> Self {
        let mut school = School::new(&[ADA, "Bo", "Eve", "Gone"]);
        let (store, class) = (school.server.store(), school.class);
        let (other, _, cards) = store.add_class("8a", &["Dee".into()]).unwrap();
        let void =
            vec![String::new(), school.cards[0].clone(), school.cards[3].clone(), school.key];
        store.replace_key(class).unwrap();
        store.remove_student(class, school.ids[3]).unwrap();
        school.cards[0] = store.replace_card(class, school.ids[0]).unwrap().card;
        // These outlast a call that replaces the key.
        school.key = school.server.temporary_key(class);
        let other_teacher = school.server.temporary_key(other.id);
        Self { school, void, other_student: cards[0].card.clone(), other_teacher, tried: [].into() }
    }

    fn call<C: Call>(&mut self, access: Access, names: Names, call: C) -> C::Reply {
        let reply = self.route(C::NAME, access, names, &serde_json::to_string(&call).unwrap());
        serde_json::from_slice(&reply.body).unwrap()
    }

    fn feed<F: Feed>(&mut self, access: Access, names: Names, feed: F) -> F::Value {
        self.call(access, names, Watch { seen: None, feed }).value
    }

    /// Everybody else tries first. That it then works for Ada or her teacher proves the sample.
    fn route(&mut self, name: &'static str, access: Access, names: Names, body: &str) -> Reply {
        let route = self.school.server.routes().iter().find(|it| it.name == name).unwrap();
        assert_eq!(route.access, access, "{name}");
        let (url, before) = (&self.school.url(), self.snapshot());
        let post = |secret: &str| wire::post(url, name, secret, "", body);
        let rightful = match access {
            Anybody => "",
            Member | Student => &self.school.cards[0],
            Teacher => &self.school.key,
        };
        let with =
            |headers, body: &str| wire::post(url, name, rightful, headers, body).refusal().kind;
        assert_eq!(with("Origin: http://other.example\r\n", body), Forbidden, "{name}");
        assert_eq!(with("", &body[..body.len() - 1]), Invalid, "{name}");
        assert_eq!(with("", &format!("{{\"a\": {}", "[".repeat(10_000))), Invalid, "{name}");
        let length = format!("Content-Length: {}\r\n\r\n", route.max_bytes + 1);
        let too_long =
            wire::exchange(wire::connect(url), wire::head_of(name, rightful) + length.as_str());
        assert_eq!(too_long.refusal().kind, TooLarge, "{name}");
        if access != Anybody {
            for secret in &self.void {
                assert_eq!(post(secret).refusal().kind, UnknownCard, "{name}");
            }
            self.intrude(name, access, names, post);
        }
        assert_eq!(self.snapshot(), before, "{name}");
        let reply = post(rightful);
        assert_eq!(reply.status, 200, "{name}: {}", reply.text());
        self.tried.insert(name);
        reply
    }

    fn intrude(&self, name: &str, access: Access, names: Names, post: impl Fn(&str) -> Reply) {
        if access == Student {
            assert_eq!(post(&self.school.key).refusal().kind, Forbidden, "{name}");
        }
        for (secret, role, is_classmate) in [
            (&self.school.cards[1], Student, true),
            (&self.other_student, Student, false),
            (&self.other_teacher, Teacher, false),
        ] {
            let reply = post(secret);
            if access != Member && access != role {
                assert_eq!(reply.refusal().kind, Forbidden, "{name}");
            } else if names == AdasThing || names == ClassThing && !is_classmate {
                assert!([Forbidden, NotFound].contains(&reply.refusal().kind), "{name}");
            }
            let text = reply.text();
            assert!(!text.contains(PRIVATE), "{name}: {text}");
            assert!(is_classmate || !text.contains(INTERNAL), "{name}: {text}");
        }
    }

    /// All that the server knows of Ada and of her class, but for what Bo may change.
    fn snapshot(&self) -> Vec<String> {
        let (database, class, bo) = (self.school.database(), self.school.class, self.school.ids[1]);
        let rows = |select: &str| -> Vec<Vec<Value>> {
            let mut query = database.prepare(select).unwrap();
            let count = query.column_count();
            let rows = query.query_map([], |row| (0..count).map(|it| row.get(it)).collect());
            rows.unwrap().map(Result::unwrap).collect()
        };
        let students = format!("FROM students WHERE class = {class} AND id != {bo}");
        let mut selects = vec![
            format!("SELECT name, settings FROM classes WHERE id = {class}"),
            format!("SELECT * FROM secrets WHERE class = {class}"),
            format!("SELECT * {students}"),
        ];
        let owned = "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.name = 'student'";
        for table in rows(owned).concat() {
            let Value::Text(table) = table else { panic!() };
            selects.push(format!("SELECT * FROM {table} WHERE student IN (SELECT id {students})"));
        }
        let mut all: Vec<_> = selects.iter().map(|it| format!("{:?}", rows(it))).collect();
        let Overview { is_paused, door, visitors, tiles, .. } = self.school.overview();
        let tile = (&tiles[0].status, tiles[0].hand_seconds.is_some());
        all.push(format!("{:?}", (is_paused, door, visitors, tile)));
        for it in super::value_of(&self.school.teacher(), LobbyFeed {}).matches {
            let players: Vec<_> =
                it.seats.iter().map(|seat| (&seat.player, seat.is_taken)).collect();
            if players.iter().any(|(name, _)| name.as_deref() == Some(ADA)) {
                all.push(format!("{:?}", (it.id, it.status, players)));
            }
        }
        all
    }
}

fn work(trial: &mut Trial) {
    let (student, home) = (trial.school.ids[0], Workspace::in_memory());
    home.write(SCRIPT, "// first").unwrap();
    let (work, status) = (HandIn::collect(&home, "Ada").unwrap().0, Some(Status::default()));
    trial.call(Student, Nothing, Save { since: 0, work, status });
    home.write(SCRIPT, PRIVATE).unwrap();
    super::save(&trial.school.student(0), &home);
    let own = trial.call(Student, Nothing, Save::default()).work;
    let fetched = trial.call(Teacher, AdasThing, FetchWork { student, since: 0 }).work;
    let history = trial.call(Teacher, AdasThing, FetchHistory { student, path: SCRIPT.into() });
    let texts = [own.text(SCRIPT).unwrap(), fetched.text(SCRIPT).unwrap(), history[0].text.clone()];
    assert_eq!(texts, [PRIVATE; 3]);
}

fn steering(trial: &mut Trial) {
    let mut settings = ClassSettings::default();
    settings.assistant.model = INTERNAL.into();
    trial.call(Teacher, Nothing, SetSettings { settings: ClassSettings::default() });
    trial.school.teacher().wait(&SetSettings { settings }).unwrap();
    trial.call(Member, Nothing, FetchSettings {});
    trial.call(Member, Nothing, Identify {});
    trial.call(Student, Nothing, RaiseHand { is_raised: true });
    trial.call(Teacher, AdasThing, LowerHand { student: trial.school.ids[0] });
    trial.call(Teacher, Nothing, Pause { is_paused: true });
    trial.call(Teacher, Nothing, Pause { is_paused: false });
    trial.feed(Student, Nothing, NewsFeed {});
    trial.feed(Teacher, Nothing, OverviewFeed {});
}

fn door(trial: &mut Trial) {
    trial.call(Teacher, Nothing, SetDoor { is_open: true });
    let door = trial.school.overview().door.unwrap();
    let [one, two, three] = [(); 3]
        .map(|()| trial.call(Anybody, Nothing, Knock { door: door.clone(), name: PRIVATE.into() }));
    let student = Some(trial.school.ids[0]);
    trial.call(Teacher, ClassThing, Admit { visitor: one.number, student });
    trial.call(Teacher, ClassThing, AdmitAs { visitor: two.number, name: "Fay".into() });
    trial.call(Teacher, ClassThing, TurnAway { visitor: three.number });
    let guess = AdmissionFeed { secret: trial.school.cards[1].clone() };
    assert_eq!(trial.feed(Anybody, Nothing, guess), Admission::TurnedAway);

    // Another teacher cannot let a visitor of their own in as Ada.
    let other = trial.school.client(&trial.other_teacher);
    let door = super::value_of(&other, OverviewFeed {}).door.unwrap();
    let visitor = other.wait(&Knock { door, name: "Ada".into() }).unwrap().number;
    assert_eq!(super::refusal(other.wait(&Admit { visitor, student })), NotFound);
}

fn assistant(trial: &mut Trial) {
    let mock = Mock::new();
    let assistant = SharedAssistant::new(&mock.url, "", PRIVATE).unwrap();
    trial.school.server.share_assistant(Some(&assistant)).unwrap();
    trial.route(QUESTION, Student, Nothing, r#"{"messages": []}"#);
}

fn feedback(trial: &mut Trial) {
    let (student, mut feedback) = (trial.school.ids[0], Feedback::default());
    comment(&mut feedback.writer(&Author::unique()), None, PRIVATE);
    trial.call(Teacher, AdasThing, WriteFeedback { student, feedback });
    assert_eq!(trial.call(Teacher, Nothing, FetchGradebook { since: 0 }).len(), 1);
    assert!(trial.call(Student, Nothing, FetchFeedback {}).as_text().contains(PRIVATE));
}

fn gallery(trial: &mut Trial) {
    let files = [(SCRIPT.to_owned(), "fn choose(game, facts) { [] }".to_owned())].into();
    let creation = Creation { path: SCRIPT.into(), title: "Mine".into(), files };
    // The second time, the others try it while Ada has an exhibit of that path.
    for _ in 0..2 {
        trial.call(Member, Nothing, ShowExhibit { creation: creation.clone(), is_named: true });
    }
    let id = trial.call(Member, Nothing, ListExhibits {})[0].id;
    trial.call(Member, ClassThing, FetchExhibit { id });
    trial.call(Member, AdasThing, RemoveExhibit { id });
}

fn matches(trial: &mut Trial) {
    let (eve, ids) = (trial.school.student(2), trial.school.ids.clone());
    let offer = |invited| OfferMatch { invited: Some(invited), ..hide_and_seek() };
    let id = trial.call(Student, ClassThing, offer(ids[2]));
    trial.call(Student, AdasThing, LeaveMatch { id });
    let id = eve.wait(&offer(ids[0])).unwrap();
    trial.call(Student, AdasThing, AcceptMatch { id });
    trial.feed(Member, Nothing, LobbyFeed {});
    trial.feed(Member, ClassThing, MatchFeed { id, has_look: false });
    trial.call(Student, AdasThing, MakeMoves { id, screen: Default::default(), moves: Vec::new() });
    trial.call(Teacher, ClassThing, EndMatch { id });
    wait_until("the recording", || eve.wait(&FetchRecording { id }).is_ok());
    trial.call(Member, AdasThing, FetchRecording { id });
    trial.call(Student, AdasThing, Rematch { id });
}

fn roster(trial: &mut Trial) {
    let student = trial.school.ids[0];
    let cards = trial.call(Teacher, Nothing, AddStudents { list: "Gil".into() });
    trial.call(Teacher, Nothing, PrintCards { url: trial.school.url(), cards });
    trial.call(Teacher, Nothing, EncodeQr { text: "text".into() });
    trial.call(Teacher, AdasThing, RenameStudent { student, name: "Ada".into() });
    trial.call(Teacher, Nothing, ReplaceKey {});
    trial.call(Teacher, AdasThing, ReplaceCard { student });
    trial.call(Teacher, AdasThing, RemoveStudent { student });
}

#[test]
fn no_route_shows_or_changes_anything_for_those_who_have_no_right_to_it() {
    let mut trial = Trial::new();
    for samples in [work, steering, door, assistant, feedback, gallery, matches, roster] {
        samples(&mut trial);
    }
    let routes = trial.school.server.routes().iter().map(|it| it.name);
    let untried: Vec<_> = routes.filter(|name| !trial.tried.contains(name)).collect();
    assert!(untried.is_empty(), "add a sample call to this file for each of {untried:?}");
}

#[test]
fn only_the_servers_own_pages_may_call_also_behind_a_proxy() {
    let school = School::new(&["Ada"]);
    for (headers, status) in [
        ("Origin: http://School", 200),
        ("Origin: https://lab.example\r\nX-Forwarded-Host: lab.example", 200),
        ("Origin: https://lab.example\r\nSec-Fetch-Site: same-origin", 200),
        ("Origin: https://lab.example\r\nSec-Fetch-Site: same-site", 403),
        ("Origin: http://school:81", 403),
        ("Origin: http://school.other.example", 403),
        ("Origin: null", 403),
    ] {
        let reply =
            wire::post(&school.url(), "identify", &school.key, &format!("{headers}\r\n"), "{}");
        assert_eq!(
            (reply.status, reply.header("access-control-allow-origin")),
            (status, ""),
            "{headers}"
        );
    }
}

#[test]
fn a_card_that_ends_while_its_save_is_arriving_saves_nothing() {
    let school = School::new(&["Ada"]);
    let body = r#"{"since": 0, "work": {"name": "", "files": {"patterns/a.rle": "o!"}}}"#;
    let head = format!("Expect: 100-continue\r\nContent-Length: {}\r\n\r\n", body.len());
    let mut stream = wire::connect(&school.url());
    stream.write_all((wire::head_of("save", &school.cards[0]) + head.as_str()).as_bytes()).unwrap();
    assert_eq!(Reply::read(&stream).status, 100);
    school.teacher().wait(&ReplaceCard { student: school.ids[0] }).unwrap();
    assert_eq!(wire::exchange(stream, body).refusal().kind, UnknownCard);
    assert_eq!(school.overview().tiles[0].work_revision, 0);
}
