//! A game whose runner is slow, busy or crashes.

use std::cell::RefCell;
use std::rc::Rc;

use lifelab::game::Input;
use lifelab::live::{GameEvent, LiveGame};
use lifelab::mode::autosave::Autosave;
use lifelab::mode::{CheckCase, Mode, Recording, memory};
use lifelab::service::Service;
use lifelab::service::game::Request;
use lifelab::workspace::Workspace;

use super::texts;
use crate::common::wait_until;
use crate::service::{Faults, faulty_service};

const SCRIPT: &str = r#"
    fn fields() { #{ clicks: 0, rings: 0, gifts: 1, secret: "hidden" } }
    fn on_start(game) { game.start_timer("ring", 100); }
    fn on_timer(game, name) { game.rings += 1; }
    fn on_click(game, x, y) {
        if x == 9 { throw "Not there"; }
        game.clicks += 1;
        game.remember("all", game.recall("all", 0) + 1);
    }
    fn on_action(game, action) {
        if action == "gift" { game.gifts -= 1; } else { game.ask_bot("slow", #{}); }
    }
    fn on_bot(game, question) { game.clicks += question.answer; }
    fn draw(game, view) {
        view.text(`${game.clicks} clicks, ${game.rings} rings, ${game.gifts} gifts`);
        view.button("Take the gift", "gift", #{ enabled: game.gifts > 0 });
        view.button("Ask", "ask");
    }"#;

struct Table {
    service: Service,
    faults: Rc<RefCell<Faults>>,
    workspace: Workspace,
    game: LiveGame,
}

impl Table {
    fn new() -> Self {
        Self::with(SCRIPT)
    }

    fn with(script: &str) -> Self {
        let ((service, faults), workspace) = (faulty_service(), Workspace::in_memory());
        workspace.write("modes/m/mode.json", r#"{"version": 1}"#).unwrap();
        workspace.write("modes/m/game.rhai", script).unwrap();
        workspace.write("modes/m/bots/slow.rhai", "fn choose(game, facts) { 100 }").unwrap();
        let mut game = LiveGame::new(&service, &workspace, Some(1));
        game.save_as_played(Autosave::new(&workspace, "m", "json"));
        game.reload(Mode::load(&workspace, "m"));
        let mut table = Self { service, faults, workspace, game };
        table.settle();
        table
    }

    fn poll(&mut self) {
        self.service.poll();
        self.game.poll(&[]);
    }

    fn settle(&mut self) -> &mut Self {
        wait_until("the game's replies", || {
            self.poll();
            !self.game.is_waiting()
        });
        self
    }

    fn send(&mut self, input: Input) -> &mut Self {
        self.game.send(Request::Input(input));
        self
    }

    fn pass(&mut self, milliseconds: u64) -> &mut Self {
        self.game.pass_time(milliseconds, 1);
        self
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert_eq!(texts(&self.settle().game), [text]);
        self
    }
}

#[test]
fn a_frame_holds_only_what_draw_shows_of_the_scripts_fields() {
    let table = Table::new();
    let frame = serde_json::to_string(&**table.game.frame().unwrap()).unwrap();
    assert!(frame.contains("0 clicks") && !frame.contains("hidden"), "{frame}");
}

#[test]
fn what_is_remembered_on_the_board_of_a_check_is_not_stored() {
    let mut table = Table::new();
    let board = Mode::load(&table.workspace, "m").unwrap().program().unwrap().new_game(0).unwrap();
    table.send(Input::Click(1, 1)).game.send(Request::ShowCheck(CheckCase::Board(board.into())));
    table.send(Input::Click(1, 1)).send(Input::Click(1, 1)).shows("2 clicks, 0 rings, 1 gifts");
    table.send(Input::Click(1, 1)).game.send(Request::LeaveCheck);
    table.shows("1 clicks, 0 rings, 1 gifts");
    assert_eq!(memory::load(&table.workspace, "m")["all"], 1);
}

#[test]
fn the_game_goes_on_while_a_bot_thinks() {
    let mut table = Table::new();
    table.faults.borrow_mut().holds_tasks = true;
    table.send(Input::Action("ask".into())).settle().pass(200).send(Input::Click(1, 1));
    table.shows("1 clicks, 2 rings, 1 gifts");
    assert_eq!(table.faults.borrow().tasks_begun, 1);
    table.faults.borrow_mut().holds_tasks = false;
    wait_until("the bot's move", || {
        texts(&table.pass(0).settle().game) == ["101 clicks, 2 rings, 1 gifts"]
    });
}

#[test]
fn a_busy_runner_gets_no_backlog_of_time() {
    let mut table = Table::new();
    table.faults.borrow_mut().holds_games = true;
    (0..100).for_each(|_| table.pass(100).poll());
    table.faults.borrow_mut().holds_games = false;
    table.shows("0 clicks, 1 rings, 1 gifts").pass(0).shows("0 clicks, 4 rings, 1 gifts");
}

#[test]
fn a_second_press_of_a_button_that_has_gone_does_nothing() {
    let mut table = Table::new();
    table.send(Input::Action("gift".into())).send(Input::Action("gift".into()));
    table.shows("0 clicks, 0 rings, 0 gifts");
}

#[test]
fn clicks_that_waited_behind_an_error_do_not_wipe_it_away() {
    let mut table = Table::new();
    table.send(Input::Click(9, 0));
    // The runner has told of the error, but the screen has not looked yet.
    wait_until("the runner", || {
        table.service.poll();
        !table.service.is_live_runner_busy()
    });
    table.send(Input::Click(1, 1)).shows("0 clicks, 0 rings, 1 gifts");
    assert!(table.game.problem().unwrap().message.contains("Not there"));
    table.send(Input::Click(1, 1)).shows("1 clicks, 0 rings, 1 gifts");
}

#[test]
fn quick_moves_are_all_remembered() {
    let mut table = Table::new();
    (0..20).for_each(|_| table.send(Input::Click(1, 1)).poll());
    table.shows("20 clicks, 0 rings, 1 gifts");
    assert_eq!(memory::load(&table.workspace, "m")["all"], 20);
}

#[test]
fn a_game_is_saved_while_its_runner_is_busy() {
    let mut table = Table::new();
    table.send(Input::Click(1, 1)).send(Input::Click(2, 2)).settle();
    table.faults.borrow_mut().holds_games = true;
    table.game.save().unwrap();
    let saved = table.workspace.read_bytes("saves/m/last.json").unwrap().unwrap();
    assert_eq!(Recording::read(&saved).unwrap().ending.unwrap().fields_as_data()["clicks"], 2);
}

#[test]
fn a_runner_that_crashes_is_replaced_with_the_game_as_it_was() {
    let mut table = Table::new();
    table.send(Input::Click(1, 1)).settle().pass(300).shows("1 clicks, 3 rings, 1 gifts");
    table.faults.borrow_mut().crashes = 1;
    let mut console = table.game.console("1".into());
    table.shows("1 clicks, 3 rings, 1 gifts");
    assert!(table.game.problem().unwrap().message.contains("has crashed"));
    assert!(console.poll().unwrap().is_err());
    table.game.send(Request::Resume);
    table.settle().pass(100).send(Input::Click(1, 1)).shows("2 clicks, 4 rings, 1 gifts");
    assert_eq!(memory::load(&table.workspace, "m")["all"], 2);
}

#[test]
fn a_game_that_crashes_every_runner_is_given_up_and_stays_saved() {
    let mut table = Table::new();
    table.send(Input::Click(1, 1)).settle();
    table.faults.borrow_mut().crashes = 100;
    wait_until("the end of the game", || {
        table.poll();
        table.game.frame().is_none()
    });
    assert!(table.game.refusal().unwrap().message.contains("has crashed"));
    assert_eq!(table.faults.borrow().crashes, 98);
    table.game.save().unwrap();
    assert!(table.workspace.exists("saves/m/last.json"));
}

#[test]
fn a_new_game_does_not_take_the_file_of_one_that_was_given_up() {
    let mut table = Table::new();
    table.send(Input::Click(1, 1)).settle().game.save().unwrap();
    let given_up = table.workspace.read("saves/m/last.json").unwrap();
    table.faults.borrow_mut().crashes = 2;
    wait_until("the end of the game", || {
        table.poll();
        table.game.frame().is_none()
    });
    table.game.reload(Mode::load(&table.workspace, "m"));
    table.send(Input::Click(2, 2)).settle().game.save().unwrap();
    assert_eq!(table.workspace.read("saves/m/earlier-1.json").unwrap(), given_up);
}

#[test]
fn a_restart_after_a_crash_keeps_the_games_from_before_it() {
    let mut table = Table::new();
    for x in 1..=4 {
        if x == 4 {
            table.faults.borrow_mut().crashes = 1;
            table.poll();
        }
        if x > 1 {
            table.game.restart();
        }
        table.settle().send(Input::Click(x, 1)).settle().game.save().unwrap();
    }
    assert_eq!(table.workspace.list("saves/m").len(), 4);
}

#[test]
fn what_on_start_remembers_is_stored() {
    let script = r#"fn on_start(game) { game.remember("starts", 1); }"#;
    let table = Table::with(script);
    assert_eq!(memory::load(&table.workspace, "m").get("starts"), Some(&1.into()));
}

#[test]
fn a_question_to_a_game_that_did_not_load_is_answered_with_the_reason() {
    let mut table = Table::with("fn broken( {");
    let mut console = table.game.console("1".into());
    table.settle();
    assert_eq!(console.poll().unwrap().err().as_ref(), Some(table.game.refusal().unwrap()));
}

#[test]
fn saving_keeps_the_events_that_it_comes_across() {
    let mut table = Table::new();
    table.game.restart();
    wait_until("the new game", || {
        table.game.save().unwrap();
        !table.game.is_waiting()
    });
    assert!(table.game.poll(&[]).iter().any(|event| matches!(event, GameEvent::Replaced)));
}
