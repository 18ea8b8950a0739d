//! What each version of the server has stored opens whole. The samples are never changed.

use lifelab::remote::api::class::{FetchSettings, NewsFeed, OverviewFeed};
use lifelab::remote::api::feedback::FetchFeedback;
use lifelab::remote::api::gallery::{FetchExhibit, ListExhibits};
use lifelab::remote::api::work::FetchHistory;
use lifelab::server::store::Store;
use rusqlite::Connection;

use super::process::Process;
use super::{save, value_of};
use crate::common::{Desk, repository};

const CARD: &str = "acorn actor album alpha anchor apple";
const KEY: &str = "apron arena arrow atlas atom autumn badge bagel baker bamboo";
const STEP: &str = "cell-defense/00_warm_up.rhai";

fn sample(name: &str) -> String {
    std::fs::read_to_string(repository("tests/samples/server-v1").join(name)).unwrap()
}

fn restored() -> Desk {
    let desk = Desk::new();
    desk.write("data/assistant.json", sample("assistant.json"));
    let database = Connection::open(desk.path("data").join(Store::FILE)).unwrap();
    database.execute_batch(&sample("classes.sql")).unwrap();
    desk
}

#[test]
fn the_data_of_version_1_is_served_and_takes_new_work() {
    let desk = restored();
    let server = Process::start(&desk, &[]);
    let (student, teacher) = (server.client(CARD), server.client(KEY));
    let tiles = value_of(&teacher, OverviewFeed {}).tiles;
    assert_eq!((&*tiles[0].name, &*tiles[0].status.lesson), ("Student 1", "cell-defense"));
    assert!(student.wait(&FetchSettings {}).unwrap().unwrap().hide_solutions);
    assert!(student.wait(&FetchFeedback {}).unwrap().as_text().contains("Look again."));
    let id = student.wait(&ListExhibits {}).unwrap()[0].id;
    assert_eq!(student.wait(&FetchExhibit { id }).unwrap().creation.title, "Idle");
    let history = teacher.wait(&FetchHistory { student: tiles[0].student, path: STEP.into() });
    assert_eq!(history.unwrap().len(), 2);

    assert!(value_of(&student, NewsFeed {}).has_assistant);
    desk.run(&["class", "assistant"]).says("http://127.0.0.1:1/v1 (small), at most 1 a student");

    desk.run(&["class", "export", "7b"]).exits(0);
    desk.run(&["import", "class-7b/Student-1.lifelab"]).exits(0);
    assert_eq!(desk.read(&format!("work/{STEP}")), "// second\n");
    desk.write(&format!("work/{STEP}"), "// third\n");
    let stored = save(&student, &lifelab::workspace::Workspace::on_disk(desk.path("work"))).work;
    assert_eq!(
        (stored.text(STEP).unwrap(), stored.open_conflicts()),
        ("// third\n".into(), vec![])
    );
}

/// It fails if the tables are changed without a new version and a step in `migrate`.
#[test]
fn opened_data_has_the_same_tables_as_new_data() {
    let [old, new] = [restored(), Desk::new()].map(|desk| {
        drop(Store::open(&desk.path("data")).unwrap());
        let database = Connection::open(desk.path("data").join(Store::FILE)).unwrap();
        let columns = "SELECT group_concat(concat_ws(' ', t.name, c.name, c.type), ', ' ORDER BY t.name, c.name)
                       FROM sqlite_schema t LEFT JOIN pragma_table_info(t.name) c";
        database.query_row(columns, [], |row| row.get::<_, String>(0)).unwrap()
    });
    assert_eq!(old, new);
}
