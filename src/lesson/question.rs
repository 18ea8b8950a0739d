//! A step that is answered by choosing.
//!
//! The answers lie in the student's file as a function that gives their numbers, and the checks
//! are written here. So the step is saved, checked, handed in and marked like any other.

use serde::{Deserialize, Serialize};

use super::LessonError;
use super::files::LessonFiles;
use crate::analysis::tokens::{Kind, tokenise};
use crate::base::{ResultType, Source};
use crate::{tr, tr_later};

pub(crate) const QUESTION: &str = "question.md";

const CHECK_NAME: &str = tr_later!("The answer is right");

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    /// Markdown.
    pub text: String,
    /// Answers count them from 1.
    pub choices: Vec<Choice>,
    /// The name of the function in the student's file.
    function: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub text: String,
    pub is_right: bool,
    /// What a student is told who picks it. It may be empty.
    pub feedback: String,
}

impl Question {
    /// A twin that marks other choices is passed over, so that no language changes a mark.
    pub(crate) fn load(files: &LessonFiles, step: &str) -> Result<Self, LessonError> {
        let path = format!("{step}/{QUESTION}");
        let original = Self::parse(step, &files.source(&path)?.text);
        if original.choices.len() < 2 || !original.key().contains(&true) {
            return Err(LessonError(tr!(
                "{file} needs two or more choices. Start the line of a wrong one with \"- [ ]\", and of the right one with \"- [x]\".",
                file = files.shown(&path)
            )));
        }
        let twin = Self::parse(step, &files.translated(&path)?.text);
        Ok(if twin.key() == original.key() { twin } else { original })
    }

    /// The question, then a task list of the choices. The lines under a choice are its feedback.
    pub(crate) fn parse(step: &str, markdown: &str) -> Self {
        let (mut text, mut choices) = (Vec::new(), Vec::<Choice>::new());
        for line in markdown.lines() {
            match (Choice::opened_by(line), choices.last_mut()) {
                (Some(choice), _) => choices.push(choice),
                (None, Some(Choice { feedback, .. })) => {
                    *feedback = format!("{feedback} {}", line.trim()).trim().to_owned();
                }
                (None, None) => text.push(line),
            }
        }
        Self { text: text.join("\n").trim().to_owned(), choices, function: function_of(step) }
    }

    /// For each choice, whether it is right.
    pub(crate) fn key(&self) -> Vec<bool> {
        self.choices.iter().map(|choice| choice.is_right).collect()
    }

    /// Each choice with the number that answers give it.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &Choice)> {
        (1..).zip(&self.choices)
    }

    /// The student's file after these answers. The last one counts.
    pub fn script(&self, answers: &[usize]) -> String {
        script_of(&self.function, answers)
    }

    /// The answers in a student's file. It has none if it is not as [`script`](Self::script)
    /// writes it, apart from comments and spacing.
    pub fn answers_in(&self, script: &str) -> Vec<usize> {
        let code = |script| {
            let tokens = tokenise(script).into_iter().filter(|token| token.kind != Kind::Comment);
            tokens.map(|token| token.text).collect::<Vec<_>>()
        };
        let answers: Vec<usize> = code(script).iter().filter_map(|it| it.parse().ok()).collect();
        let usual = self.script(&answers);
        if code(script) == code(&usual) { answers } else { Vec::new() }
    }

    /// The question with its numbered choices, as Markdown.
    pub fn with_choices(&self) -> String {
        let choices = self.numbered().map(|(number, it)| format!("{number}. {}\n", it.text));
        format!("{}\n\n{}", self.text, choices.collect::<String>())
    }

    pub(crate) fn reference(&self, name: String) -> Source {
        let right = self.numbered().find(|(_, choice)| choice.is_right).map(|(number, _)| number);
        let numbers = ResultType::List([Box::new(ResultType::Words("whole number".to_owned()))]);
        let gives = [(self.function.clone(), numbers)].into();
        Source { gives, ..Source::new(name, self.script(right.as_slice())) }
    }

    pub(crate) fn checks(&self, name: String) -> Source {
        let expect =
            |test: &str, message: &str| format!("    expect({test}, {});\n", literal(message));
        let unanswered = tr!(
            "There is no answer yet. Choose one in the app, or write its number between [ and ] in the step's file."
        );
        let count = self.choices.len();
        let unknown = tr!("The choices have the numbers 1 to {count}.", count);
        let mut body = format!("    let answers = {}();\n", self.function);
        body += &expect("answers.len() > 0", &unanswered);
        body += &expect(&format!("answers[-1] >= 1 && answers[-1] <= {count}"), &unknown);
        for (number, choice) in self.numbered().filter(|(_, choice)| !choice.is_right) {
            let message = tr!("Not this one: {choice}", choice = choice.text);
            let message = format!("{message} – {}", choice.feedback);
            body +=
                &expect(&format!("answers[-1] != {number}"), message.trim_end_matches([' ', '–']));
        }
        Source::new(name, format!("check({}, || {{\n{body}}});\n", literal(CHECK_NAME)))
    }
}

impl Choice {
    fn opened_by(line: &str) -> Option<Self> {
        let item = line.trim_start().strip_prefix(['-', '*'])?.trim_start();
        let (mark, text) = item.strip_prefix('[')?.split_once(']')?;
        let is_right = match mark.trim() {
            "" => false,
            "x" | "X" => true,
            _ => return None,
        };
        Some(Self { text: text.trim().to_owned(), is_right, feedback: String::new() })
    }
}

/// The student's file before any answer. It is the same in every language.
pub(crate) fn starter(step: &str) -> String {
    script_of(&function_of(step), &[])
}

fn function_of(step: &str) -> String {
    format!("answers_to_{}", step.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_"))
}

fn script_of(function: &str, answers: &[usize]) -> String {
    format!("fn {function}() {{\n    {answers:?}\n}}\n")
}

/// A text as Rhai writes it, on one line.
pub(super) fn literal(text: &str) -> String {
    serde_json::Value::from(text.replace(char::is_control, " ")).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARKDOWN: &str =
        "How many?\n\n- [a link](x)\n\n- [ ] One\n  Count\n  again.\n\n* [X] `2`\n";

    #[test]
    fn a_task_list_is_the_choices_and_the_lines_under_each_are_its_feedback() {
        let question = Question::parse("01-a", MARKDOWN);
        let choice = |text: &str, is_right, feedback: &str| Choice {
            text: text.into(),
            is_right,
            feedback: feedback.into(),
        };
        assert_eq!(question.text, "How many?\n\n- [a link](x)");
        assert_eq!(
            question.choices,
            [choice("One", false, "Count again."), choice("`2`", true, "")]
        );
    }

    #[test]
    fn answers_are_read_only_from_a_file_that_gives_them() {
        let question = Question::parse("01-a", MARKDOWN);
        assert_eq!(question.answers_in(&question.script(&[1, 2])), [1, 2]);
        assert_eq!(question.answers_in("// 1\nfn answers_to_01_a() { [2] }"), [2]);
        for script in ["", "[2]", "fn answers_to_01_a() { [2 }", "fn answers_to_01_a() { [-2] }"] {
            assert!(question.answers_in(script).is_empty(), "{script}");
        }
    }
}
