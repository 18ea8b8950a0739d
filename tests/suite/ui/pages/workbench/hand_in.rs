//! Work leaves as one file, and comes back.

use lifelab::classroom::{HandIn, SetAside};
use lifelab::ui::files::Answer;
use lifelab::ui::{PickedFile, Route};

use super::{HALF_RIGHT, Window, bench, step};

fn handed_in(code: &str) -> PickedFile {
    let mut window = bench("6", &[]);
    window.focus("Your prediction").type_text("Twenty").rewrite(code).click("Hand in");
    window.choose("Save the file").see("needs your name");
    window.focus("Your name").type_text("Zoë / 9b").choose("Save the file").see("Saved as");
    window.saved_files().remove(0)
}

#[test]
fn a_hand_in_holds_the_last_keys_and_goes_on_elsewhere() {
    let six = step("6");
    let file = handed_in(&six.reference.text);
    let hand_in = HandIn::from_bytes(&file.bytes).unwrap();
    assert_eq!((file.name.as_str(), hand_in.name.as_str()), ("Zoë-9b.lifelab", "Zoë / 9b"));

    let mut elsewhere = Window::new();
    elsewhere.drop_file(&file.name, file.bytes.to_vec()).see("Work of Zoë / 9b");
    elsewhere.click("Bring it in").click("Go on working").see("Step passed!").see("Twenty");
}

#[test]
fn an_import_over_other_work_asks_and_keeps_both() {
    let (six, file) = (step("6"), handed_in(HALF_RIGHT));
    let mut window = bench("6", &[]);
    window
        .rewrite("// mine")
        .click("Hand in")
        .choose("Bring in work from")
        .pick(Answer::File(file));
    window.choose("Both are mine").see(&six.file).see("// mine").see("enemy.x += sign(gap);");
    window.choose("Take the other").file_says(&six.file, HALF_RIGHT);
    window.file_says(&format!("set-aside/1/{}", six.file), "// mine");
    window.choose("Go on working").see("Code of 06_").choose("Working as Zoë");
    window.choose("Other versions").choose(&six.file).choose("Use this version");
    window.file_says(&six.file, "// mine");
    assert_eq!(SetAside::all(&window.workspace)[0].files[&six.file].as_text(), HALF_RIGHT);
}

#[test]
fn a_conflict_that_is_left_open_is_asked_again_at_the_next_start() {
    let (six, file) = (step("6"), handed_in(HALF_RIGHT));
    let mut window = bench("6", &[(&six.file, "// mine")]);
    window.drop_file("work.lifelab (1)", file.bytes).choose("Both are mine").see("Take the other");
    let mut later = Window::with(window.workspace.clone(), Route::Home, Window::PHONE);
    later.see("changed in two places").choose("Choose").assert_fits();
    later.choose("Keep the version here").see_no("Take the other").click("Home");
    later.lacks("changed in two places");
    later.file_says(&six.file, "// mine");
}

#[test]
fn a_damaged_hand_in_is_refused_in_words() {
    Window::new().drop_file("x.lifelab", r#"{"version": 99}"#).see("newer");
}
