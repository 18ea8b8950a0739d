//! One step of a lesson, or one extension.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::LessonError;
use super::files::LessonFiles;
use super::question::{self, QUESTION, Question};
use crate::analysis::Code;
use crate::analysis::reference::split_signature;
use crate::analysis::tokens::{Kind, tokenise};
use crate::base::language::translate;
use crate::base::spelling::these_exist;
use crate::base::{ResultType, Source};
use crate::mode::Mode;
use crate::script::linker::FIELDS;
use crate::tr;
use crate::workspace::stored::Format;

/// The folder of the extensions: in a lesson, in its mode and in the student's workspace.
pub(crate) const EXTENSIONS: &str = "extensions";

/// For a step that does not say how long it takes.
const USUAL_MINUTES: u32 = 5;

/// Its texts are in the language that was current when the lesson was loaded.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    /// Its folder in the lesson: `06-move-enemies` or `extensions/boss`.
    pub id: String,
    /// An extension has none.
    pub number: Option<u32>,
    pub title: String,
    pub kind: StepKind,
    /// For the kinds that are answered by choosing.
    pub question: Option<Question>,
    pub minutes: u32,
    /// The functions that the student writes, such as `move_enemy(enemy, core)`. A question has none.
    pub offers: Vec<String>,
    /// The steps that this one builds on, the most important first.
    pub needs: Vec<Need>,
    /// The questions to answer before running, and after passing. Either may be empty.
    pub predict: String,
    pub reflect: String,
    /// Markdown.
    pub task: String,
    pub hints: Vec<Hint>,
    /// The student's file in the workspace: `cell-defense/06_move_enemies.rhai`.
    pub file: String,
    pub starter: String,
    /// One of the sources of the lesson's mode.
    pub reference: Source,
    pub checks: Source,
    pub catch: Option<Catch>,
}

/// What the student does in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    /// Writes code.
    Code,
    /// Puts the lines of a function in order.
    Order,
    /// Answers a question, and only then sees the game.
    Predict,
    /// Tries something in the game, and answers a question.
    Try,
}

impl StepKind {
    pub fn has_question(self) -> bool {
        matches!(self, Self::Predict | Self::Try)
    }
}

/// A step of the same lesson or of a shipped one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Need {
    pub lesson: String,
    /// Its [`Step::id`].
    pub step: String,
}

impl Need {
    /// `first-steps-in-rhai/04-if`, or `04-if` for a step of the `own` lesson.
    fn parse(text: &str, own: &str) -> Self {
        let parts = text.split_once('/').filter(|(first, _)| *first != EXTENSIONS);
        let (lesson, step) = parts.unwrap_or((own, text));
        Self { lesson: lesson.to_owned(), step: step.to_owned() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    pub title: String,
    /// Markdown.
    pub text: String,
}

/// A plausible but wrong solution, for the student to expose.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Catch {
    /// What the prepared answer says about itself.
    pub claim: String,
    /// What was wrong with it.
    pub lesson: String,
    pub code: Source,
    pub(crate) probe: Source,
}

/// `step.json`. A step can do without any of its fields, and without the file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Manifest {
    title: String,
    /// Without it, a step with a question is one to try, and any other is code.
    kind: Option<StepKind>,
    minutes: Option<u32>,
    /// Without any, the reference's public functions.
    offers: Vec<String>,
    /// By a function's name. One that is not named here may give anything.
    gives: BTreeMap<String, ResultType>,
    needs: Vec<String>,
    predict: String,
    reflect: String,
    catch: Option<CatchTexts>,
}

impl Format for Manifest {}

impl Manifest {
    /// Refuses a `gives` that would never be checked, or never be met.
    fn check_results(&self, file: &str) -> Result<(), LessonError> {
        let offered = || self.offers.iter().map(|offer| split_signature(offer).0);
        for (function, result) in &self.gives {
            let (word, known) = match result.unknown_word() {
                Some(word) => (word, these_exist(ResultType::WORDS)),
                None if offered().any(|name| name == function) => continue,
                None => (function.as_str(), these_exist(offered())),
            };
            return Err(LessonError(tr!(
                "In {file}, \"gives\" has the unknown name \"{name}\". {known}",
                file,
                name = word,
                known
            )));
        }
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CatchTexts {
    claim: String,
    lesson: String,
}

/// What the steps of one lesson share.
pub(crate) struct Surroundings<'a> {
    pub lesson: &'a str,
    pub files: &'a LessonFiles,
    pub mode: &'a Mode,
    /// The mode's folder that holds the references of the numbered steps.
    pub references: &'a str,
}

impl Step {
    pub(crate) fn load(id: &str, around: &Surroundings) -> Result<Self, LessonError> {
        let files = around.files;
        let own = |name: &str| format!("{id}/{name}");
        let has = |name: &str| files.source(&own(name)).is_ok();
        let mut manifest: Manifest =
            if has("step.json") { files.json(&own("step.json"))? } else { Manifest::default() };
        let (number, file) = number_and_file(id).ok_or_else(|| {
            LessonError(tr!(
                "The folder {folder} is not named like a step. Name it like 06-move-enemies, or move it into extensions.",
                folder = files.shown(id)
            ))
        })?;
        let in_mode = number.map_or(file.clone(), |_| format!("{}/{file}", around.references));
        let task = files.translated(&own("task.md"))?.text;
        let (title, task) = match split_title(&task) {
            _ if !manifest.title.trim().is_empty() => (translate(&manifest.title), task.as_str()),
            Some((title, rest)) => (title.to_owned(), rest),
            None => (translate(&title_of(id)), task.as_str()),
        };
        let kind =
            manifest.kind.unwrap_or(if has(QUESTION) { StepKind::Try } else { StepKind::Code });
        let question = kind.has_question().then(|| Question::load(files, id)).transpose()?;
        let (reference, starter, checks) = match &question {
            Some(question) => {
                let reference = question.reference(files.shown(&own("answer.rhai")));
                (manifest.offers, manifest.gives) = (Vec::new(), reference.gives.clone());
                (reference, question::starter(id), question.checks(files.shown(&own(QUESTION))))
            }
            None => (
                reference(around.mode, &in_mode, &files.shown(id))?,
                files.translated(&own("starter.rhai"))?.text,
                files.source(&own("checks.rhai"))?,
            ),
        };
        if manifest.offers.is_empty() {
            manifest.offers = public_functions(&reference);
        }
        manifest.check_results(&files.shown(&own("step.json")))?;
        let hints = files.translated(&own("hints.md")).map(|file| hints_in(&file.text));
        let catch = |texts: CatchTexts| -> Result<Catch, LessonError> {
            Ok(Catch {
                claim: translate(&texts.claim),
                lesson: translate(&texts.lesson),
                code: files.translated(&own("catch.rhai"))?,
                probe: files.source(&own("probe.rhai"))?,
            })
        };
        Ok(Self {
            id: id.to_owned(),
            number,
            title,
            kind,
            question,
            minutes: manifest.minutes.unwrap_or(USUAL_MINUTES),
            needs: manifest.needs.iter().map(|need| Need::parse(need, around.lesson)).collect(),
            predict: translate(&manifest.predict),
            reflect: translate(&manifest.reflect),
            task: task.to_owned(),
            hints: hints.unwrap_or_default(),
            file: format!("{}/{file}", around.lesson),
            starter,
            reference: Source {
                offers: Some(manifest.offers.clone()),
                gives: manifest.gives,
                ..reference
            },
            offers: if kind.has_question() { Vec::new() } else { manifest.offers },
            checks,
            catch: manifest.catch.map(catch).transpose()?,
        })
    }

    /// What to type after `lifelab check`: its number, or an extension's name.
    pub fn key(&self) -> String {
        match self.number {
            Some(number) => number.to_string(),
            None => self.id.rsplit('/').next().unwrap_or_default().to_owned(),
        }
    }

    /// "Step 6: Movement", or "Extension: Boss wave".
    pub fn heading(&self) -> String {
        match self.number {
            Some(number) => tr!("Step {number}: {title}", number, title = self.title),
            None => tr!("Extension: {title}", title = self.title),
        }
    }

    /// All that the student is asked, as Markdown: the task, and a question with its choices.
    pub fn whole_task(&self) -> String {
        match &self.question {
            Some(question) => format!("{}\n\n{}", self.task.trim_end(), question.with_choices()),
            None => self.task.clone(),
        }
    }

    /// The task before and after the question to predict. A last paragraph that opens in bold
    /// says what to look for in the game, which would give the answer away.
    pub fn task_around_prediction(&self) -> (&str, &str) {
        self.task.split_at(self.task.rfind("\n\n**").unwrap_or(self.task.len()))
    }

    /// Whether the user means this step: by its number, its name, its folder or its file.
    pub(crate) fn is_called(&self, typed: &str) -> bool {
        let lower = typed.trim().to_lowercase();
        let number = ["step", "schritt"].iter().find_map(|word| lower.strip_prefix(word));
        if let Ok(number) = number.unwrap_or(&lower).trim().parse() {
            return self.number == Some(number);
        }
        let (typed, own) = (plain_name(typed), plain_name(&self.id));
        typed == own || self.number.is_some() && own.split_once('_').is_some_and(|n| n.1 == typed)
    }

    /// Whether a script is the reference, apart from comments and spacing.
    pub(crate) fn is_reference(&self, script: &str) -> bool {
        Self::code_of(script) == Self::code_of(&self.reference.text)
    }

    /// A script's tokens without its comments.
    pub(crate) fn code_of(script: &str) -> Vec<&str> {
        let tokens = tokenise(script).into_iter().filter(|token| token.kind != Kind::Comment);
        tokens.map(|token| token.text).collect()
    }

    /// A student's solution of this step under the given file name.
    pub(crate) fn source(&self, name: &str, text: &str) -> Source {
        let (name, text) = (name.to_owned(), text.to_owned());
        Source { name, text, is_students: true, ..self.reference.clone() }
    }
}

/// The heading that a task opens with, and the rest.
fn split_title(task: &str) -> Option<(&str, &str)> {
    let task = task.trim_start();
    let (line, rest) = task.split_once('\n').unwrap_or((task, ""));
    let title = line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')?.trim();
    (!title.is_empty()).then(|| (title, rest.trim_start()))
}

/// `06-move-enemies` gives "Move enemies".
fn title_of(id: &str) -> String {
    let name = id.split_once('/').or(id.split_once('-')).map_or(id, |(_, name)| name);
    let words = name.replace(['-', '_'], " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Each as `name(first, second)`.
fn public_functions(script: &Source) -> Vec<String> {
    let code = Code::of(script);
    let is_public = |at: &usize| {
        code.reads(*at, &["fn", "NAME", "("])
            && code.before(*at) != "private"
            && code.text(at + 1) != FIELDS
    };
    let signature = |at| format!("{}({})", code.text(at + 1), code.item_texts(at + 2).join(", "));
    code.top_level().filter(is_public).map(signature).collect()
}

fn plain_name(path: &str) -> String {
    let name = path.trim().trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next();
    name.unwrap_or_default().trim_end_matches(".rhai").replace('-', "_").to_lowercase()
}

fn number_and_file(id: &str) -> Option<(Option<u32>, String)> {
    let number = match id.split_once('/') {
        Some((EXTENSIONS, _)) => None,
        Some(_) => return None,
        None => Some(id.split_once('-')?.0.parse().ok()?),
    };
    Some((number, file_of(id)))
}

/// The student's file for a step, in their folder for the lesson.
pub(crate) fn file_of(id: &str) -> String {
    format!("{}.rhai", id.replace('-', "_"))
}

fn reference(mode: &Mode, path: &str, step: &str) -> Result<Source, LessonError> {
    let ending = format!("/{path}");
    mode.sources.iter().find(|source| source.name.ends_with(&ending)).cloned().ok_or_else(|| {
        LessonError(tr!(
            "The step {step} has no reference. Write its solution as {path} in the folder of the lesson's mode.",
            step,
            path
        ))
    })
}

/// Each line that starts with `## ` opens a hint.
pub(crate) fn hints_in(markdown: &str) -> Vec<Hint> {
    let markdown = format!("\n{markdown}");
    let hint = |section: &str| {
        let (title, text) = section.split_once('\n').unwrap_or((section, ""));
        Hint { title: title.trim().to_owned(), text: text.trim().to_owned() }
    };
    markdown.split("\n## ").skip(1).map(hint).collect()
}
