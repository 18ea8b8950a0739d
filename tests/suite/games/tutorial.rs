//! Runs the code in the docs: the tutorial stage by stage, and the Rhai card.

use lifelab::game::{Input, Memory, Screen};
use lifelab::mode::{self, Session};

use crate::common::{Desk, repository};
use crate::mode::{act, field, prints};

const TUTORIAL: &str = "docs/authors/modes.md";

/// The code blocks of a page that are in one language.
pub fn blocks(page: &str, language: &str) -> Vec<String> {
    let page = std::fs::read_to_string(repository(page)).unwrap();
    let code = page.split("```").skip(1).step_by(2);
    code.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_forest_fire_works_after_each_stage() {
    let desk = Desk::new();
    let workspace = lifelab::workspace::Workspace::on_disk(desk.path("work"));
    let name = mode::create(&workspace, "Forest fire").unwrap();
    let [rule, growth, game, checks] = &blocks(TUTORIAL, "rhai")[..] else {
        panic!("the page has four scripts")
    };
    let with_script = |script: String| {
        desk.write("work/modes/forest-fire/game.rhai", script);
        let mut session =
            Session::start(mode::Mode::load(&workspace, &name).unwrap(), 1, Memory::new()).unwrap();
        session.view(Screen::default());
        assert_eq!(session.problem(), None);
        session
    };
    let count = |session: &Session, state| {
        session.game().board.grid.occupied().filter(|cell| cell.2 == state).count()
    };
    let (tree, fire) = (1, 2);
    desk.write("work/modes/forest-fire/mode.json", &blocks(TUTORIAL, "json")[0]);

    let mut session = with_script(rule.clone());
    let trees = count(&session, tree);
    session.send(Input::Click(30, 20));
    session.pass_time(10_000);
    assert!(count(&session, tree) < trees / 2, "a click burns the forest down");

    desk.write("work/modes/forest-fire/weather.rhai", growth);
    let with_weather = rule.replace("game.evolve();", "game.evolve(); weather(game);");
    let mut session = with_script(with_weather.clone());
    let mut has_burnt = false;
    for _ in 0..300 {
        session.pass_time(100);
        has_burnt |= count(&session, fire) > 0;
    }
    assert!(has_burnt && count(&session, tree) > 0, "lightning strikes and trees grow back");

    let without_click = &with_weather[..with_weather.find("fn on_click").unwrap()];
    let mut session = with_script(format!("{without_click}{game}"));
    session.pass_time(120_000);
    assert_eq!((session.problem(), session.game().outcome.as_str()), (None, "lost"));
    assert!(field(&session, "score").as_i64().unwrap() > 0);
    act(&mut session, "again");
    assert_eq!(field(&session, "score"), 0);

    desk.write("work/modes/forest-fire/checks/fire.rhai", checks);
    desk.run(&["check", "--mode", "forest-fire"]).exits(0).says("2 of 2");
}

#[test]
fn the_rhai_card_runs() {
    let card = blocks("docs/students/rhai-card.md", "rhai").concat();
    assert_eq!(prints(&card).join("|"), "block costs 3|build it|0|1|2|3,4|3|true|3,4|5,6|7,8|7");
}
