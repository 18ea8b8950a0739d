//! Hands the typing to a text area of the platform. On a touch screen in a browser that is far
//! better than a drawn one: it has the system's cursor handles, selection and paste menu.

use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{Context, Id};

/// The platform's text area, which covers the app until the user is done.
#[derive(Clone)]
pub struct TextArea {
    pub(super) show: fn(Request),
    pub(super) is_shown: fn() -> bool,
    editing: Arc<Mutex<Editing>>,
}

#[derive(Default)]
struct Editing {
    /// The editor that the text area was last opened for.
    editor: Option<Id>,
    /// The newest text, until the editor takes it.
    typed: Option<String>,
}

pub struct Request<'a> {
    pub title: &'a str,
    pub text: &'a str,
    /// In bytes.
    pub cursor: usize,
    /// To be called with the whole text after each change.
    pub changed: Box<dyn Fn(String)>,
}

impl TextArea {
    /// From now on, a tap on an editor calls `show`.
    pub fn install(context: &Context, show: fn(Request), is_shown: fn() -> bool) {
        let area = Self { show, is_shown, editing: Arc::default() };
        context.data_mut(|data| data.insert_temp(Id::NULL, area));
    }

    pub(super) fn of(context: &Context) -> Option<Self> {
        context.data(|data| data.get_temp(Id::NULL))
    }

    pub(super) fn open(
        &self,
        context: &Context,
        editor: Id,
        title: &str,
        text: &str,
        cursor: usize,
    ) {
        *self.editing.lock() = Editing { editor: Some(editor), typed: None };
        let (editing, context) = (self.editing.clone(), context.clone());
        let changed = Box::new(move |text| {
            editing.lock().typed = Some(text);
            context.request_repaint();
        });
        (self.show)(Request { title, text, cursor, changed });
    }

    pub(super) fn is_open_for(&self, editor: Id) -> bool {
        self.editing.lock().editor == Some(editor) && (self.is_shown)()
    }

    pub(super) fn take_text(&self, editor: Id) -> Option<String> {
        let mut editing = self.editing.lock();
        if editing.editor == Some(editor) { editing.typed.take() } else { None }
    }
}
