//! Someone comes to a machine, takes a name, or leaves with their work.

use super::feedback::Gradebook;
use super::marking::KEPT_FOR_MARKING;
use super::{ClassSettings, HandIn, Membership};
use crate::lesson::discovery::LESSONS;
use crate::lesson::{LessonError, Progress};
use crate::mode::autosave;
use crate::tr;
use crate::workspace::people::{self, MachineUsers, Person, one_line};
use crate::workspace::{Languages, PRIVATE, SET_ASIDE, Settings, Workspace};

/// Whether a workspace is somebody's: it has a name, work, or hand-ins that a teacher is marking.
fn is_in_use(person: &Person) -> bool {
    !person.name.is_empty() || has_work(&person.workspace)
}

pub(super) fn has_work(workspace: &Workspace) -> bool {
    let has_work =
        |(copy, unreadable): (HandIn, Vec<_>)| copy.has_work(workspace) || !unreadable.is_empty();
    !workspace.list(KEPT_FOR_MARKING).is_empty()
        || HandIn::snapshot(workspace).map_or(true, has_work)
}

/// Whose a hand-in is, beside the work that is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ownership {
    Own,
    Other,
    /// The open work has no name, and an import would give it the hand-in's.
    Unknown,
}

impl Ownership {
    pub fn of(hand_in: &HandIn, person: &Person) -> Self {
        if !hand_in.fits(person) {
            Self::Other
        } else if person.name.is_empty() && !hand_in.name.is_empty() && is_in_use(person) {
            Self::Unknown
        } else {
            Self::Own
        }
    }
}

/// Everybody who has a name or work on the machine.
pub fn present(workspace: &Workspace) -> Vec<Person> {
    people::all(workspace).into_iter().filter(is_in_use).collect()
}

/// The workspace of the person with this name. Somebody new gets an empty one, with the machine's
/// languages and the lessons that its class settings name.
pub fn admit(workspace: &Workspace, name: &str) -> Result<Workspace, LessonError> {
    let machine = &workspace.machine();
    refuse_blank(name)?;
    machine.exclusively(|| {
        if let Some(person) = people::find(machine, name) {
            return Ok(person.workspace);
        }
        if !is_in_use(&Person::of(machine.clone())) {
            rename(machine, name)?;
            return Ok(machine.clone());
        }
        let added = people::add(machine, name)?;
        for path in teachers_files(machine) {
            added.write_bytes(&path, &machine.read_bytes(&path)?.unwrap_or_default())?;
        }
        let language = Settings::load(machine).language;
        Settings::update(&added, |settings| settings.language = language)?;
        Ok(added)
    })
}

/// Gives the work in a workspace a name, or another name. In a class it would go on reaching the
/// server as the old name's, so there only the teacher can.
pub fn rename(workspace: &Workspace, name: &str) -> Result<(), LessonError> {
    let person = Person::of(workspace.clone());
    match Membership::load(workspace)? {
        Some(Membership { class, .. }) if !person.name.is_empty() && !person.is_called(name) => {
            Err(LessonError(tr!(
                "This is the work of {name} in the class {class}, where only the teacher can change a name. If you are somebody else, start your own work.",
                name = person.name,
                class
            )))
        }
        _ => set_name(workspace, name),
    }
}

/// The same for a name that the class's server has told.
pub(crate) fn set_name(workspace: &Workspace, name: &str) -> Result<(), LessonError> {
    refuse_blank(name)?;
    workspace.exclusively(|| {
        match people::find(workspace, name) {
            Some(other) if other.workspace.place() != workspace.place() => Err(LessonError(tr!(
                "{name} has other work on this computer already. If that is somebody else, add a letter or a number to your name.",
                name = other.name
            ))),
            _ => Ok(Settings::update(workspace, |settings| settings.name = one_line(name)).map(drop)?),
        }
    })
}

fn refuse_blank(name: &str) -> Result<(), LessonError> {
    if one_line(name).is_empty() { Err(LessonError(tr!("Type your name first."))) } else { Ok(()) }
}

/// Removes a person's work, history and settings from the machine, but only if `kept` holds all
/// of the work. Files that lifelab does not know stay.
pub fn remove(workspace: &Workspace, kept: &HandIn) -> Result<(), LessonError> {
    workspace.exclusively(|| {
        let (own, unreadable) = HandIn::snapshot(workspace)?;
        if let Some(error) = unreadable.into_iter().next() {
            return Err(error.into());
        }
        if !Person::of(workspace.clone()).is_called(&kept.name) || !kept.covers(&own) {
            return Err(LessonError(tr!(
                "Nothing was removed, because that file does not hold all your work. Hand in again, and take the new file."
            )));
        }
        if workspace.exists(Gradebook::KEPT) {
            return Err(LessonError(tr!(
                "Nothing was removed, because no hand-in holds the comments and points that were given here. Under \"For teachers\", first save the gradebook and then delete it."
            )));
        }
        let is_first = workspace.place().is_empty();
        let mut paths: Vec<String> = own.files.into_keys().collect();
        paths.extend(own.progress.keys().map(|lesson| Progress::path(lesson)));
        paths.extend([SET_ASIDE, PRIVATE].into_iter().flat_map(|folder| workspace.list(folder)));
        paths.extend(workspace.list(autosave::FOLDER).into_iter().filter(|it| autosave::is_earlier(it)));
        let teachers = teachers_files(workspace);
        if is_first {
            // What the machine has for everybody stays.
            let shared = ["site/", "lock"].map(|name| format!("{PRIVATE}/{name}"));
            paths.retain(|path| !teachers.contains(path) && !shared.iter().any(|it| path.starts_with(it)));
        } else {
            paths.extend(teachers.into_iter().chain([ClassSettings::FILE.to_owned()]));
        }
        let habits = MachineUsers::load(workspace);
        // The card goes first, or another tab would tell the server that the files were deleted.
        workspace.remove(Membership::FILE)?;
        // The name goes last, so that work which cannot be removed is still somebody's.
        for path in paths.iter().map(String::as_str).chain([Settings::FILE]) {
            workspace.remove(path)?;
        }
        workspace.remove_empty_folders(&paths);
        let owner = habits.owner.filter(|owner| owner != workspace.place());
        Ok(MachineUsers::update(workspace, |habits| *habits = MachineUsers { last: String::new(), owner: owner.clone() })?)
    })
}

/// What a teacher has put into a workspace besides `class.json`.
fn teachers_files(workspace: &Workspace) -> Vec<String> {
    let mut paths = workspace.list(Languages::FOLDER);
    let class = ClassSettings::find(workspace).ok().flatten();
    for lesson in class.iter().flat_map(ClassSettings::named_lessons) {
        let folder = format!("{LESSONS}/{lesson}");
        paths.extend(workspace.list(&folder));
        paths.extend(Some(folder + ".json").filter(|link| workspace.exists(link)));
    }
    paths
}
