//! Hints, borrowing, the reference, and what the class settings say about them.

use super::{bench, step};

#[test]
fn hints_open_one_at_a_time_and_are_counted() {
    let six = step("6");
    let mut window = bench("6", &[]);
    window.choose("Hints").choose("Show hint 1 of 3").see(&six.hints[0].title);
    assert!(!window.shows(&six.hints[1].title));
    window.choose("Show hint 2 of 3").see(&six.hints[1].title).saves(&six, |done| done.hints == 2);
}

#[test]
fn a_borrowed_step_runs_in_the_game_until_it_is_handed_back() {
    let three = step("3");
    let mut window = bench("3", &[]);
    window.see("Next round").choose("Hints").choose("Borrow this step").rect("Beehive");
    window.see("(borrowed)").saves(&three, |done| done.borrowed && !done.passes);
    window.file_says(&three.file, &three.starter).choose("Hand it back");
    window.until("the palette to go", |window| window.find("Beehive").is_none());
    window.saves(&three, |done| !done.borrowed && done.borrowed_once);
}

#[test]
fn the_reference_can_be_seen_only_after_passing() {
    let six = step("6");
    let other = std::fs::read_to_string(crate::common::repository(
        "lessons/cell-defense/06-move-enemies/other.rhai",
    ));
    let mut window = bench("6", &[]);
    window.see("Failed: ");
    window.lacks("Compare with ours");
    window.rewrite(&other.unwrap()).choose("Compare with ours").see(six.reference.text.trim_end());
    window.saves(&six, |done| done.saw_reference);
}

#[test]
fn hidden_solutions_stay_hidden_even_if_the_settings_are_damaged() {
    let six = step("6");
    for class in [r#"{"version": 1, "hide_solutions": true}"#, "{ damaged"] {
        let mut window = bench("6", &[("class.json", class), (&six.file, &six.reference.text)]);
        window.see("Step passed!");
        window.lacks("Compare with ours");
        assert_eq!(window.shows("class.json"), class.contains("damaged"));
    }
}

#[test]
fn the_route_of_the_class_borrows_steps_and_leads_past_them() {
    let six = step("6");
    let class = r#"{"version": 1, "route": [6, 10]}"#;
    let mut window = bench("7", &[("class.json", class), (&six.file, &six.reference.text)]);
    window.see("Your class skips this step").choose("Step 6: Movement").see("On to Step 10");
}

#[test]
fn checks_and_wiring_can_be_read_but_no_reference() {
    let mut window = bench("6", &[]);
    window.choose("checks.rhai").see("You can read them, but not change them.");
    window.choose("Files").see("round.rhai");
    assert!(!window.shows("/steps"));
    window.choose("round.rhai").see("fn play_round(game)");
}
