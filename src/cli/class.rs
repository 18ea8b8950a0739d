//! `lifelab class`: the classes that `lifelab serve` serves. It also works while a server runs.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{CommandError, class_assistant, files, output};
use crate::base::bytes_to_text;
use crate::classroom::class_list;
use crate::classroom::feedback::Gradebook;
use crate::remote::api::roster::Card;
use crate::server::store::{Class, Store, StoreError, StudentRow};
use crate::server::{self, Exported, sheet_of_cards};
use crate::tr;
use crate::workspace::people::{file_stem, name_key};
use crate::workspace::{Workspace, first_free};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    data: Data,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Args)]
pub(super) struct Data {
    /// The folder of the classes [default: the one that the app uses]
    #[arg(long, global = true, env = "LIFELAB_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Makes a class, and prints the teacher's key and the students' cards
    New {
        name: String,
        #[command(flatten)]
        list: List,
        #[command(flatten)]
        printing: Printing,
    },
    /// Lists the classes, or the students of one
    List {
        class: Option<String>,
        /// Prints JSON, for other programs
        #[arg(long)]
        json: bool,
    },
    /// Adds students, and prints their cards
    #[command(group = clap::ArgGroup::new("who").args(["names", "students"]).required(true).multiple(true))]
    Add {
        class: String,
        /// Students' names, each in quotes
        names: Vec<String>,
        #[command(flatten)]
        list: List,
        #[command(flatten)]
        printing: Printing,
    },
    /// Gives students new cards, and ends their old ones
    ReplaceCard {
        class: String,
        /// Students' names, each in quotes
        #[arg(required_unless_present = "all")]
        names: Vec<String>,
        /// Replaces every card of the class
        #[arg(long, conflicts_with = "names")]
        all: bool,
        #[command(flatten)]
        printing: Printing,
    },
    /// Gives the teacher a new key, and ends the old one
    ReplaceKey {
        class: String,
        /// Prints JSON, for other programs
        #[arg(long)]
        json: bool,
    },
    /// Shows or sets the assistant that the server offers, whose key stays on the server
    Assistant(class_assistant::Arguments),
    /// Writes a hand-in for each student, to mark or as a backup
    Export {
        class: String,
        /// The folder for the hand-ins [default: one named after the class]
        #[arg(long, short, value_name = "DIR")]
        output: Option<PathBuf>,
    },
    /// Removes a class with all its work, for good
    Remove {
        class: String,
        /// Removes only this student and their work
        #[arg(long, value_name = "NAME")]
        student: Option<String>,
        /// Goes ahead although work is lost
        #[arg(long)]
        yes: bool,
    },
}

#[derive(clap::Args)]
struct List {
    /// The students: a name a line, or a spreadsheet's or Moodle's CSV
    #[arg(long, value_name = "FILE")]
    students: Option<PathBuf>,
}

#[derive(clap::Args)]
struct Printing {
    /// Prints JSON, for other programs
    #[arg(long)]
    json: bool,
    /// Also writes the cards with their QR codes as a page to print, such as cards.html
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// The server's address on that page [default: this machine's, with port 8323]
    #[arg(long, requires = "sheet", value_parser = url)]
    url: Option<String>,
}

pub(super) fn run(Arguments { data, command }: &Arguments) -> Result<(), CommandError> {
    match command {
        Command::New { name, list, printing } => {
            let names = list.names()?;
            let (class, key, cards) = Store::open(&data.folder())?.add_class(name, &names)?;
            printing.print(&class, Some(&key), &cards)
        }
        Command::List { class: None, json } => list_classes(data, *json),
        Command::List { class: Some(class), json } => data.open(class)?.list(*json),
        Command::Add { class, names, list, printing } => {
            let open = data.open(class)?;
            printing.print(&open.class, None, &open.add(names, list)?)
        }
        Command::ReplaceCard { class, names, all, printing } => {
            let open = data.open(class)?;
            printing.print(&open.class, None, &open.replace_cards(names, *all)?)
        }
        Command::ReplaceKey { class, json } => {
            let OpenClass { store, class, .. } = data.open(class)?;
            let printing = Printing { json: *json, sheet: None, url: None };
            printing.print(&class, Some(&store.replace_key(class.id)?), &[])
        }
        Command::Assistant(arguments) => class_assistant::run(arguments, &data.folder()),
        Command::Export { class, output } => data.open(class)?.export(output.as_deref()),
        Command::Remove { class, student, yes } => {
            data.open(class)?.remove(student.as_deref(), *yes)
        }
    }
}

impl Data {
    pub fn folder(&self) -> PathBuf {
        self.data.clone().unwrap_or_else(Store::usual_folder)
    }

    /// A mistyped folder is not made.
    fn existing(&self) -> Result<Option<Store>, StoreError> {
        let folder = self.folder();
        folder.join(Store::FILE).exists().then(|| Store::open(&folder)).transpose()
    }

    fn open(&self, name: &str) -> Result<OpenClass, CommandError> {
        if let Some(store) = self.existing()?
            && let Some(class) = store.classes()?.into_iter().find(|it| is_same(&it.name, name))
        {
            return Ok(OpenClass { students: store.students(class.id)?, store, class });
        }
        Err(CommandError::Input(tr!(
            "There is no class called {name} in {folder}. To see the classes, run: lifelab class list",
            name,
            folder = self.folder().display()
        )))
    }
}

fn list_classes(data: &Data, json: bool) -> Result<(), CommandError> {
    let mut classes = Vec::new();
    if let Some(store) = data.existing()? {
        for class in store.classes()? {
            classes.push((class.name, store.students(class.id)?.len()));
        }
    }
    if json {
        let classes =
            classes.iter().map(|(name, count)| json!({ "class": name, "students": count }));
        return print_json(json!({ "classes": Value::from_iter(classes) }));
    }
    if classes.is_empty() {
        output::warn(&tr!(
            "There is no class in {folder} yet. Make one with: lifelab class new NAME",
            folder = data.folder().display()
        ));
    }
    classes.iter().try_for_each(|(name, count)| {
        output::print(&format!("{name}\t{}", tr!("{count} student" | "{count} students", count)))
    })
}

struct OpenClass {
    store: Store,
    class: Class,
    students: Vec<StudentRow>,
}

impl OpenClass {
    fn student(&self, name: &str) -> Result<&StudentRow, CommandError> {
        self.students.iter().find(|it| is_same(&it.name, name)).ok_or_else(|| {
            CommandError::Input(tr!(
                "Nobody in this class is called {name}. To see who is, run: lifelab class list {class}",
                name,
                class = output::quoted(&self.class.name)
            ))
        })
    }

    fn list(&self, json: bool) -> Result<(), CommandError> {
        if json {
            let student = |it: &StudentRow| json!({ "name": it.name, "saves": it.work_revision });
            let students = Value::from_iter(self.students.iter().map(student));
            return print_json(json!({ "class": self.class.name, "students": students }));
        }
        self.students.iter().try_for_each(|StudentRow { name, work_revision, .. }| {
            let saves = tr!("{count} save" | "{count} saves", count = work_revision);
            output::print(&format!("{name}\t{saves}"))
        })
    }

    fn add(&self, names: &[String], list: &List) -> Result<Vec<Card>, CommandError> {
        let names = [names, &list.names()?].concat();
        let cards = self.store.add_students(self.class.id, &names)?;
        let mut unclaimed: Vec<&Card> = cards.iter().collect();
        for name in &names {
            match unclaimed.iter().position(|card| is_same(&card.name, name)) {
                Some(place) => drop(unclaimed.remove(place)),
                None => output::warn(&tr!(
                    "{name} is in the class already, and keeps their card.",
                    name
                )),
            }
        }
        Ok(cards)
    }

    fn replace_cards(&self, names: &[String], all: bool) -> Result<Vec<Card>, CommandError> {
        names.iter().try_for_each(|name| self.student(name).map(drop))?;
        let is_meant = |it: &&StudentRow| all || names.iter().any(|name| is_same(&it.name, name));
        let ids: Vec<_> = self.students.iter().filter(is_meant).map(|it| it.id).collect();
        Ok(self.store.replace_cards(self.class.id, &ids)?)
    }

    fn export(&self, folder: Option<&Path>) -> Result<(), CommandError> {
        let usual = PathBuf::from(format!("class-{}", file_stem(&self.class.name)));
        let folder = folder.unwrap_or(&usual);
        let Exported { files, without_work, failed, has_gradebook } =
            server::export(&self.store, self.class.id, &Workspace::on_disk(folder.to_owned()))?;
        if !without_work.is_empty() {
            output::warn(&tr!("Nothing is saved yet by: {names}", names = without_work.join(", ")));
        }
        output::print(&tr!(
            "Wrote {count} hand-in to {folder}." | "Wrote {count} hand-ins to {folder}.",
            count = files.len(),
            folder = folder.display()
        ))?;
        if has_gradebook {
            output::print(&tr!(
                "The comments and points are in {file}. Do not give that file to students.",
                file = folder.join(Gradebook::FILE).display()
            ))?;
        }
        for (name, reason) in &failed {
            output::warn(&tr!("The work of {name} was not exported. {reason}", name, reason));
        }
        if failed.is_empty() { Ok(()) } else { Err(CommandError::Input(String::new())) }
    }

    fn remove(&self, student: Option<&str>, is_sure: bool) -> Result<(), CommandError> {
        let student = student.map(|name| self.student(name)).transpose()?;
        let (name, affected) = match student {
            Some(student) => (&student.name, std::slice::from_ref(student)),
            None => (&self.class.name, &self.students[..]),
        };
        if !is_sure && affected.iter().any(|it| it.work_revision > 0) {
            return Err(CommandError::Input(tr!(
                "Nothing was removed, because the work of {name} would be lost for good.\nTo keep a copy, run: lifelab class export {class}\nTo go ahead, add --yes.",
                name,
                class = output::quoted(&self.class.name)
            )));
        }
        match student {
            Some(student) => self.store.remove_student(self.class.id, student.id)?,
            None => self.store.remove_class(self.class.id)?,
        }
        output::print(&tr!("{name} is removed from the server.", name))
    }
}

impl List {
    fn names(&self) -> Result<Vec<String>, CommandError> {
        let Some(file) = &self.students else { return Ok(Vec::new()) };
        let names = files::parse(file, |bytes| class_list::names(&bytes_to_text(bytes)))?;
        if names.is_empty() {
            let file = files::shown(file);
            return Err(CommandError::Input(tr!("There are no names in {file}.", file)));
        }
        Ok(names)
    }
}

impl Printing {
    /// The sheet comes last, so that no card is lost if it cannot be written.
    fn print(&self, class: &Class, key: Option<&str>, cards: &[Card]) -> Result<(), CommandError> {
        if self.json {
            let mut all = json!({ "class": class.name, "students": cards });
            if let Some(key) = key {
                all["teacher_key"] = key.into();
            }
            print_json(all)?;
        } else if key.is_some() || !cards.is_empty() {
            if let Some(key) = key {
                output::print(&tr!(
                    "The teacher's key for {class}: {key}",
                    class = class.name,
                    key
                ))?;
            }
            cards.iter().try_for_each(|it| output::print(&format!("{}\t{}", it.name, it.card)))?;
            output::warn(&tr!("Keep these words now. The server cannot show them again."));
        }
        let Some(file) = self.sheet.as_ref().filter(|_| !cards.is_empty()) else { return Ok(()) };
        let url = self.url.clone().unwrap_or_else(server::usual_url);
        let file = write_sheet(file, &sheet_of_cards(&class.name, &url, cards))?;
        output::warn(&tr!(
            "Wrote {file}, with cards for {url}. Print it from a browser.",
            file,
            url
        ));
        Ok(())
    }
}

/// An earlier sheet may be the only copy of its cards, so the new one takes a free name.
fn write_sheet(file: &Path, page: &str) -> Result<String, CommandError> {
    let stem = file.with_extension("");
    let ending = file.extension().unwrap_or("html".as_ref()).display();
    let with_suffix = |suffix: &str| format!("{}{suffix}.{ending}", stem.display());
    let file = first_free(with_suffix, |path| !Path::new(path).exists());
    match server::write_private(file.as_ref(), page) {
        Ok(()) => Ok(file),
        Err(reason) => {
            Err(CommandError::Input(tr!("Could not write {file}: {reason}", file, reason)))
        }
    }
}

fn print_json(mut fields: Value) -> Result<(), CommandError> {
    fields["version"] = 1.into();
    output::print(&format!("{fields:#}"))
}

fn is_same(one: &str, other: &str) -> bool {
    name_key(one) == name_key(other)
}

fn url(typed: &str) -> Result<String, &'static str> {
    let url = typed.trim().trim_end_matches('/');
    crate::assistant::check_url(url).map_err(|_| "write it as http://HOST:PORT or https://HOST")?;
    Ok(url.to_owned())
}

impl From<StoreError> for CommandError {
    fn from(error: StoreError) -> Self {
        Self::Input(error.to_string())
    }
}
