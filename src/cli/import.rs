//! `lifelab import`: a hand-in or a return file into a workspace.

use std::path::PathBuf;

use similar::TextDiff;

use super::{CommandError, Options, feedback, files, output};
use crate::classroom::feedback::{Feedback, Inbox};
use crate::classroom::people::{self, Ownership};
use crate::classroom::{Conflict, Difference, HandIn};
use crate::lesson::LessonError;
use crate::tr;
use crate::workspace::people::{Person, name_key};
use crate::workspace::{SET_ASIDE, Workspace};

/// How much of one difference or list is printed. The app shows the whole.
const MAX_LINES: usize = 40;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A .lifelab file
    file: PathBuf,
    /// Where both have changed a file, goes on with the imported version and sets yours aside
    #[arg(long, group = "choice")]
    replace: bool,
    /// Where both have changed a file, goes on with yours and asks no more
    #[arg(long, group = "choice")]
    keep: bool,
    /// Makes that choice for this file only
    #[arg(long, value_name = "PATH", requires = "choice")]
    only: Vec<String>,
}

enum Content {
    Work(Box<HandIn>),
    Feedback(Feedback),
}

impl Content {
    fn from_bytes(bytes: &[u8]) -> Result<Self, LessonError> {
        match Feedback::recognises(bytes) {
            true => Feedback::from_bytes(bytes).map(Self::Feedback),
            false => HandIn::from_bytes(bytes).map(|it| Self::Work(Box::new(it))),
        }
    }
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), CommandError> {
    let hand_in = match files::parse(&arguments.file, Content::from_bytes)? {
        Content::Work(hand_in) => *hand_in,
        Content::Feedback(file) => return import_feedback(&file, options),
    };
    hand_in.check_paths()?;
    let workspace = workspace_for(&hand_in, options)?;
    let ownership = Ownership::of(&hand_in, &Person::of(workspace.clone()));
    let imported = hand_in.import(&workspace)?;
    if !imported.summary().is_empty() {
        output::print(&imported.summary())?;
    }
    imported.taken.iter().take(MAX_LINES).try_for_each(|key| output::print(&format!("  {key}")))?;
    if ownership == Ownership::Unknown {
        output::print(&tr!(
            "The work that was here had no name. It is now part of the work of {name}.",
            name = hand_in.name
        ))?;
    }
    let is_open = |path: &String| imported.conflicts.iter().any(|(it, _)| means(path, &it.key));
    if let Some(path) = arguments.only.iter().find(|path| !is_open(path)) {
        return Err(CommandError::Input(tr!(
            "There is nothing to choose for {path}. Import without --only to see what there is.",
            path
        )));
    }
    let mut has_open = false;
    for (conflict, theirs) in &imported.conflicts {
        let is_named = arguments.only.iter().any(|path| means(path, &conflict.key));
        // A conflict that has only just come with the file is shown first: neither side is "yours".
        let is_meant =
            (arguments.only.is_empty() || is_named) && !imported.taken.contains(&conflict.key);
        // The file may have the version that is in use here, and have brought the other along.
        let other = theirs.filter(|place| *place > 0).unwrap_or(1);
        let brings_other = hand_in.open_conflicts().contains(&conflict.key);
        match theirs.map(|place| if brings_other { other } else { place }) {
            _ if is_meant && arguments.keep => pick(conflict, 0, &workspace)?,
            Some(place) if is_meant && arguments.replace => pick(conflict, place, &workspace)?,
            _ => {
                has_open = true;
                show(conflict, other)?;
            }
        }
    }
    if has_open {
        output::print(&tr!(
            "Kept your own version in use, and the other in {folder}.\nTo choose, open the app, or import again with --replace for the imported version or --keep for yours. Add --only PATH for one file.",
            folder = workspace.shown(SET_ASIDE)
        ))?;
    }
    Ok(())
}

fn import_feedback(file: &Feedback, options: &Options) -> Result<(), CommandError> {
    let workspace = match &options.person {
        Some(name) if name_key(name) != name_key(&file.name) => {
            return Err(Inbox::refusal(file, name).into());
        }
        Some(name) => people::admit(&options.workspace(), name)?,
        None => options.workspace(),
    };
    Inbox::import(&workspace, file)?;
    let unread = feedback::take_unread(&workspace)?;
    output::print(&unread.unwrap_or_else(|| tr!("The file holds no new feedback.")))
}

/// Whether a typed path is the key or its end.
fn means(path: &str, key: &str) -> bool {
    format!("/{key}").ends_with(&format!("/{}", path.replace('\\', "/")))
}

/// The workspace that the options name, if the hand-in is that person's.
fn workspace_for(hand_in: &HandIn, options: &Options) -> Result<Workspace, CommandError> {
    let mut person = Person::of(options.workspace());
    match &options.person {
        Some(name) if hand_in.name.is_empty() || name_key(name) == name_key(&hand_in.name) => {
            return Ok(people::admit(&person.workspace, name)?);
        }
        Some(name) => name.clone_into(&mut person.name),
        None if hand_in.fits(&person) => return Ok(person.workspace),
        None => {}
    }
    let other = &hand_in.name;
    let whose = match person.name.as_str() {
        "" => tr!("The file is the work of {other}, who has a place of their own here.", other),
        name => {
            tr!("The file is the work of {other}, and this is the work of {name}.", other, name)
        }
    };
    Err(CommandError::Input(tr!(
        "Nothing was imported. {whose}\nTo keep the two apart, import it with: --as {name}\nIf both are you, first give the work here the same name: lifelab people rename {name}",
        whose,
        name = output::quoted(&hand_in.name)
    )))
}

fn pick(conflict: &Conflict, version: usize, workspace: &Workspace) -> Result<(), CommandError> {
    let (file, place) = (&conflict.key, conflict.pick(workspace, version)?.join(", "));
    output::print(&match version {
        0 => tr!("Kept your own version of {file}. The imported version is {place}.", file, place),
        _ => tr!("Took the imported version of {file}. Your own version is {place}.", file, place),
    })
}

fn show(conflict: &Conflict, version: usize) -> Result<(), CommandError> {
    output::print(&format!("\n{}", tr!("Both have changed {file}:", file = conflict.key)))?;
    let printable = |text: String| -> String {
        text.lines().take(2_000).map(|line| line.replace(char::is_control, " ") + "\n").collect()
    };
    for Difference { path: file, in_use, other } in conflict.differences(version) {
        let (in_use, other) = (printable(in_use), printable(other));
        let (here, there) = (tr!("{file} (here)", file), tr!("{file} (the other)", file));
        let diff = TextDiff::from_lines(&in_use, &other);
        let diff = diff.unified_diff().header(&here, &there).to_string();
        output::print(&diff.lines().take(MAX_LINES).collect::<Vec<_>>().join("\n"))?;
    }
    Ok(())
}
