//! What a file among the hand-ins is, and whose.

use crate::lesson::hand_in::one_line;
use crate::lesson::{HandIn, Lesson};
use crate::mode::stem;
use crate::mode::tournament::Entrant;
use crate::script::tokens::tokenise;

/// Whether a file of this name can hold a student's work.
pub fn is_for_marking(path: &str) -> bool {
    is_hand_in(path) || is_zip(path) || path.ends_with(".rhai")
}

/// Browsers and mail programs add `.json` or `.txt` to a name they do not know.
pub(super) fn is_hand_in(path: &str) -> bool {
    let path = path.to_lowercase();
    let path = path.trim_end_matches(".json").trim_end_matches(".txt");
    path.rsplit_once('.').is_some_and(|(_, extension)| extension == HandIn::EXTENSION)
}

pub(super) fn is_zip(path: &str) -> bool {
    path.to_lowercase().ends_with(".zip")
}

pub(super) fn is_bot(script: &str) -> bool {
    tokenise(script).windows(2).any(|pair| (pair[0].text, pair[1].text) == ("fn", "choose"))
}

/// A student's only bot is called like the student.
pub(super) fn bots_of(hand_in: &HandIn) -> Vec<Entrant> {
    let is_a_bot = |path: &&String| {
        path.starts_with("bots/") && path.ends_with(".rhai") && !stem(path).contains('.')
    };
    let paths: Vec<&String> = hand_in.files.keys().filter(is_a_bot).collect();
    let entrant = |path: &&String| {
        let name = match paths.len() {
            1 => hand_in.name.clone(),
            _ => one_line(&format!("{}: {}", hand_in.name, stem(path))),
        };
        Some(Entrant { name, script: hand_in.text(path)? })
    };
    paths.iter().filter_map(entrant).collect()
}

/// The innermost part of a path that could be a person's name. Moodle calls a student's
/// folder `Name_1234_assignsubmission_file`.
pub(super) fn name_in(place: &str, lesson: &Lesson) -> String {
    let from_moodle = place
        .split('/')
        .find_map(|part| Some(part.split_once("_assignsubmission_")?.0.rsplit_once('_')?.0));
    let general = ["lifelab", "work", "workspace", "documents", &lesson.name];
    let parts = place.rsplit('/').map(|part| part.trim_end_matches(".zip"));
    let mut parts = parts.map(|part| part.trim_end_matches(".lifelab"));
    let telling = parts.find(|part| !general.contains(&part.to_lowercase().as_str()));
    one_line(from_moodle.or(telling).unwrap_or(place))
}
