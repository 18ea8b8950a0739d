//! Work leaves as one file, and comes back.

use lifelab::lesson::HandIn;
use lifelab::ui::PickedFile;
use lifelab::ui::files::Answer;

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
    window.see(&six.file).choose("Those from the file").file_says(&six.file, HALF_RIGHT);
    window.file_says(&format!("set-aside/1/{}", six.file), "// mine");
}

#[test]
fn a_damaged_hand_in_is_refused_in_words() {
    Window::new().drop_file("x.lifelab", r#"{"version": 99}"#).see("newer");
}
