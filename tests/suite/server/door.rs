//! Getting in without a card.

use lifelab::remote::api::RefusalKind::{Invalid, NotFound, UnknownCard};
use lifelab::remote::api::class::Identify;
use lifelab::remote::api::door::{Admission, AdmissionFeed, Admit, Knock, SetDoor, Ticket};
use lifelab::remote::api::roster::ReplaceCard;
use lifelab::remote::api::{StudentId, Watch};

use super::{School, refusal, value_of};
use crate::common::wait_until;

fn knock(school: &School, name: &str) -> Ticket {
    school.teacher().wait(&SetDoor { is_open: true }).unwrap();
    let door = school.overview().door.unwrap();
    school.client("").wait(&Knock { door, name: name.into() }).unwrap()
}

fn answer(school: &School, ticket: &Ticket) -> Admission {
    value_of(&school.client(""), AdmissionFeed { secret: ticket.secret.clone() })
}

fn admit(school: &School, ticket: &Ticket, student: Option<StudentId>) -> String {
    school.teacher().wait(&Admit { visitor: ticket.number, student }).unwrap();
    let Admission::Admitted { card, is_new } = answer(school, ticket) else { panic!() };
    assert_eq!(is_new, student.is_none());
    card
}

fn name_of(school: &School, card: &str) -> String {
    school.client(card).wait(&Identify {}).unwrap().student.unwrap()
}

#[test]
fn a_visitor_who_waits_hears_at_once_that_they_are_in() {
    let school = School::new(&[]);
    let (ticket, visitor) = (knock(&school, "  Ada  L. "), school.client(""));
    let feed = AdmissionFeed { secret: ticket.secret.clone() };
    let first = visitor.wait(&Watch { seen: None, feed: feed.clone() }).unwrap();
    assert_eq!(first.value, Admission::Waiting);
    let mut next = visitor.call(&Watch { seen: Some(first.version), feed });
    let card = admit(&school, &ticket, None);
    wait_until("the answer", || {
        next.poll()
            .inspect(|it| assert_ne!(it.as_ref().unwrap().value, Admission::Waiting))
            .is_some()
    });
    assert_eq!(name_of(&school, &card.to_uppercase()), "Ada L.");
    assert_eq!(school.overview().visitors, []);
}

#[test]
fn a_typed_name_opens_existing_work_only_if_the_teacher_says_who_it_is() {
    let school = School::new(&["Ada"]);
    let ticket = knock(&school, "ada");
    assert_eq!(refusal(school.client(&ticket.secret).wait(&Identify {})), UnknownCard);
    assert_eq!(
        refusal(school.teacher().wait(&Admit { visitor: ticket.number, student: None })),
        Invalid
    );
    assert_eq!(answer(&school, &ticket), Admission::Waiting);
    let device = admit(&school, &ticket, Some(school.ids[0]));
    assert_eq!([name_of(&school, &device), name_of(&school, &school.cards[0])], ["Ada", "Ada"]);

    let new = school.teacher().wait(&ReplaceCard { student: school.ids[0] }).unwrap();
    assert_eq!(name_of(&school, &new.card), "Ada");
    for ended in [&device, &school.cards[0]] {
        assert_eq!(refusal(school.client(ended).wait(&Identify {})), UnknownCard);
    }
}

#[test]
fn a_closed_door_lets_nobody_knock_or_wait() {
    let school = School::new(&[]);
    let ticket = knock(&school, "Ada");
    school.teacher().wait(&SetDoor { is_open: false }).unwrap();
    assert_eq!(answer(&school, &ticket), Admission::TurnedAway);
    let again = Knock { door: String::new(), name: "Ada".into() };
    assert_eq!(refusal(school.client("").wait(&again)), NotFound);
}

#[test]
fn who_hangs_up_and_knocks_again_waits_once_but_a_namesake_who_asks_on_stays() {
    let school = School::new(&[]);
    let numbers = || school.overview().visitors.iter().map(|it| it.number).collect::<Vec<_>>();
    let first = knock(&school, "Ada");
    answer(&school, &first);
    let second = knock(&school, "ada");
    assert_eq!(numbers(), [second.number]);
    answer(&school, &first);
    assert_eq!(numbers(), [first.number, second.number]);
}
