//! A file that the editor has open.

use egui::{Context, Id};

use super::edits::Draft;
use super::input::CodeInput;
use crate::workspace::{Document, Workspace};

pub struct OpenFile {
    /// The name that problems give it.
    pub(super) path: String,
    pub(super) content: Result<Document, ReadOnly>,
    /// What a reset goes back to.
    pub(super) original: Option<String>,
    pub(super) area: CodeInput,
}

pub(super) struct ReadOnly {
    text: String,
    /// Why it cannot be changed.
    pub note: String,
}

impl OpenFile {
    /// A file of the workspace. Until it exists there, its text is `original`.
    pub fn editable(workspace: &Workspace, path: &str, original: Option<&str>) -> Self {
        match Document::open(workspace, path, original.unwrap_or_default()) {
            Ok(document) => Self::new(path, Ok(document), original.map(str::to_owned)),
            Err(error) => Self::read_only(path, "", error.to_string()),
        }
    }

    pub fn read_only(path: &str, text: &str, note: String) -> Self {
        Self::new(path, Err(ReadOnly { text: text.to_owned(), note }), None)
    }

    fn new(path: &str, content: Result<Document, ReadOnly>, original: Option<String>) -> Self {
        let area = CodeInput::new(Id::unique(("editor", path)));
        Self { path: path.to_owned(), content, original, area }
    }

    pub(super) fn text(&self) -> &str {
        self.content.as_ref().map_or_else(|fixed| fixed.text.as_str(), Document::text)
    }

    pub(super) fn document(&self) -> Option<&Document> {
        self.content.as_ref().ok()
    }

    pub(super) fn document_mut(&mut self) -> Option<&mut Document> {
        self.content.as_mut().ok()
    }

    /// Lends the text to `work`, and keeps what it changes. Gives whether it changed anything.
    pub(super) fn edit(
        &mut self,
        ctx: &Context,
        work: impl FnOnce(&mut CodeInput, &mut String),
    ) -> bool {
        let mut text = self.text().to_owned();
        work(&mut self.area, &mut text);
        let document = self.document_mut().filter(|document| document.text() != text);
        document.map(|document| document.edit(&text, ctx.input(|input| input.time))).is_some()
    }

    /// Runs a command as one undo step. Gives whether it changed anything.
    pub(super) fn change(&mut self, ctx: &Context, command: impl FnOnce(&mut Draft)) -> bool {
        self.document().is_some() && self.edit(ctx, |area, text| area.change(ctx, text, command))
    }
}
