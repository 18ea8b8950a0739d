//! One more step for a teacher's lesson: the four files that it needs, sound as they are.

use std::path::Path;

use crate::lesson::discovery::files_in_folder;
use crate::lesson::manifest::{MANIFEST, Manifest, OWN_MODE};
use crate::lesson::step::file_of;
use crate::lesson::{Lesson, LessonError};
use crate::tr;
use crate::workspace::Workspace;

/// Of a step's title, in letters. It becomes part of several paths.
const MAX_TITLE_LENGTH: usize = 60;

/// What [`Lesson::add_step`] has made.
pub struct NewStep {
    pub number: u32,
    /// The task, the starter, the reference and the checks, by their paths in the lesson's folder.
    pub files: [String; 4],
}

impl Lesson {
    /// Adds a step after the last. The lesson need not load: it may have no steps yet.
    pub fn add_step(folder: &Path, title: &str) -> Result<NewStep, LessonError> {
        let present = files_in_folder(folder)?;
        let manifest: Manifest = present.json(MANIFEST)?;
        if let Some(mode) = &manifest.mode {
            return Err(LessonError(tr!(
                "The references of this lesson are in the shipped mode {mode}, so it can get no more. Give it a folder called mode, and take \"mode\" out of lesson.json.",
                mode
            )));
        }
        let number_of = |path: &str| path.split_once('/')?.0.split_once('-')?.0.parse::<u32>().ok();
        let number = present.paths().filter_map(number_of).max().unwrap_or(0).saturating_add(1);
        let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
        let id = format!("{number:02}-{}", slug(&title)?);
        let files = [
            format!("{id}/task.md"),
            format!("{id}/starter.rhai"),
            format!("{OWN_MODE}/{}/{}", manifest.references(), file_of(&id)),
            format!("{id}/checks.rhai"),
        ];
        let place = Workspace::on_disk(folder.to_owned());
        if let Some(taken) = files.iter().find(|path| place.exists(path)) {
            return Err(LessonError(tr!(
                "{file} is there already. Choose another title.",
                file = present.shown(taken)
            )));
        }
        // The reference first: without it, a step's folder would keep the lesson from loading.
        let mut texts: Vec<_> = files.iter().zip(texts(&title, number)).collect();
        texts.sort_by_key(|(path, _)| !path.starts_with(OWN_MODE));
        texts.iter().try_for_each(|(path, text)| place.write(path, text))?;
        Ok(NewStep { number, files })
    }
}

/// "Spread the fire!" gives `spread-the-fire`.
fn slug(title: &str) -> Result<String, LessonError> {
    let lower = title.to_lowercase();
    let words = lower.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    let slug = words.collect::<Vec<_>>().join("-");
    if slug.is_empty() || title.chars().count() > MAX_TITLE_LENGTH {
        return Err(LessonError(tr!(
            "Give the step a title of up to {most} letters, such as \"Spread the fire\".",
            most = MAX_TITLE_LENGTH
        )));
    }
    Ok(slug)
}

/// In the order of [`NewStep::files`].
fn texts(title: &str, number: u32) -> [String; 4] {
    let function = format!("double_{number}");
    let task = tr!("Make `{function}` give twice the number that it is given.", function);
    let (about, check) = (tr!("Twice the number."), tr!("Every number is doubled"));
    let script = |result| format!("// {about}\nfn {function}(number) {{\n    {result}\n}}\n");
    let expect =
        format!("expect_equal({function}(number), 2 * number, `{function}(${{number}})`);");
    let checks = format!(
        "check(\"{check}\", || {{\n    for number in [3, 0, 25] {{\n        {expect}\n    }}\n}});\n"
    );
    [format!("# {title}\n\n{task}\n"), script("0"), script("number * 2"), checks]
}
