//! Hands the typing to a text area of the platform. On a touch screen in a browser that is far
//! better than a drawn one: it has the system's cursor handles, selection and paste menu.

use std::sync::{Arc, Mutex};

use egui::{Context, Id};

/// The platform's text area, which covers the app until the user is done.
#[derive(Clone)]
pub struct Sheet {
    show: Arc<dyn Fn(SheetRequest) + Send + Sync>,
    /// The newest text, and the editor it is for, until that editor takes it.
    typed: Arc<Mutex<Option<(Id, String)>>>,
}

pub struct SheetRequest<'a> {
    pub title: &'a str,
    pub text: &'a str,
    /// In bytes.
    pub cursor: usize,
    /// To be called with the whole text after each change.
    pub changed: Box<dyn Fn(String)>,
}

impl Sheet {
    /// From now on, a tap on an editor calls `show`.
    pub fn install(context: &Context, show: Arc<dyn Fn(SheetRequest) + Send + Sync>) {
        let sheet = Self { show, typed: Arc::default() };
        context.data_mut(|data| data.insert_temp(Id::NULL, sheet));
    }

    pub fn of(context: &Context) -> Option<Self> {
        context.data(|data| data.get_temp(Id::NULL))
    }

    pub fn open(&self, context: &Context, editor: Id, title: &str, text: &str, cursor: usize) {
        let (typed, context) = (self.typed.clone(), context.clone());
        let changed = Box::new(move |text| {
            if let Ok(mut typed) = typed.lock() {
                *typed = Some((editor, text));
            }
            context.request_repaint();
        });
        (self.show)(SheetRequest { title, text, cursor, changed });
    }

    pub fn take_text(&self, editor: Id) -> Option<String> {
        self.typed.lock().ok()?.take_if(|(id, _)| *id == editor).map(|(_, text)| text)
    }
}
