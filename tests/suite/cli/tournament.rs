//! `lifelab tournament`.

use crate::common::Desk;
use crate::lesson::assert_has;

/// Bots that make no move keep a match short.
pub const IDLE: &str = "fn choose(game, facts) { [] }";
pub const BROKEN: &str = "fn choose(game, facts) { throw \"oops\"; }";

#[test]
fn every_bot_plays_on_both_sides_and_each_match_can_be_replayed() {
    let desk = Desk::new();
    desk.write("in/=idle.rhai", IDLE);
    desk.run(&["tournament", "in"]).exits(2).says("needs two bots");
    let hand_in =
        serde_json::json!({ "version": 1, "name": "B", "files": { "bots/b.rhai": BROKEN } });
    desk.write("in/b.lifelab", hand_in.to_string());
    desk.write("in/cut.lifelab", "{");
    desk.run(&["tournament", "in", "--output", "out"]).exits(0).says("oops").says("cut.lifelab");
    assert_has(&desk.read("out/table.csv"), "1,\"'=idle\",2,0,2,0");
    desk.run(&["replay", "out/matches/0001_-idle_B.json"]).exits(0);
    assert!(desk.path("out/matches/0002_B_-idle.json").exists());
}
