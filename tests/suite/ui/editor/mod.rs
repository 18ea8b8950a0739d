//! The editor alone in a window.

mod assists;
mod documents;
mod input;

use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use lifelab::ui::editor::{Editor, OpenFile, Pace};
use lifelab::ui::theme;
use lifelab::workspace::{Settings, Workspace};

const FILE: &str = "work/a.rhai";
const CTRL: Modifiers = Modifiers::COMMAND.plus(Modifiers::CTRL);
const FRAME: f32 = 0.05;

/// Nothing here runs in the background, and the clock moves by frames.
struct Desk {
    harness: Harness<'static, (Editor, Pace)>,
    workspace: Workspace,
}

fn text(text: &str) -> Event {
    Event::Text(text.into())
}

fn press(key: Key) -> Event {
    press_with(Modifiers::NONE, key)
}

fn press_with(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

impl Desk {
    /// The file's text is `text`, and the cursor is at its end.
    fn new(text: &str) -> Self {
        Self::over(Workspace::in_memory(), text)
    }

    fn over(workspace: Workspace, text: &str) -> Self {
        workspace.write(FILE, text).unwrap();
        let mut editor = Editor::default();
        editor.set_files([
            OpenFile::editable(&workspace, FILE, Some("// the starter\n")),
            OpenFile::read_only(
                "fixed.rhai",
                "// Twice as much.\nfn double(n) { n * 2 }",
                "Only to read.".into(),
            ),
        ]);
        editor.set_tabs([FILE, "fixed.rhai"]);
        let mut has_fonts = false;
        let app = move |ui: &mut egui::Ui, (editor, pace): &mut (Editor, Pace)| {
            if !std::mem::replace(&mut has_fonts, true) {
                theme::install_fonts(ui.ctx());
                return theme::apply(
                    ui.ctx(),
                    &Settings { reduced_motion: true, ..Settings::default() },
                );
            }
            *pace = editor.tick(ui.ctx());
            editor.ui(ui);
            // Something for the keyboard to go on to.
            egui::Area::new(egui::Id::unique("after")).show(ui.ctx(), |ui| ui.button("After"));
        };
        let builder = Harness::builder().with_size(vec2(900.0, 600.0)).with_step_dt(FRAME);
        let mut desk =
            Self { harness: builder.build_ui_state(app, (editor, Pace::Resting)), workspace };
        desk.editor().jump_to(FILE, 1, 1);
        desk.pass(0.2).keys(CTRL, Key::End);
        desk
    }

    fn editor(&mut self) -> &mut Editor {
        &mut self.harness.state_mut().0
    }

    fn pace(&self) -> Pace {
        self.harness.state().1
    }

    fn text(&self) -> &str {
        self.harness.state().0.text_of(FILE).unwrap()
    }

    fn saved(&self) -> String {
        self.workspace.read(FILE).unwrap().unwrap()
    }

    fn pass(&mut self, seconds: f32) -> &mut Self {
        self.harness.run_steps((seconds / FRAME).ceil() as usize);
        self
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.harness.event(event);
        self.pass(2.0 * FRAME)
    }

    /// As on a slow machine.
    fn at_once(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.harness.input_mut().events.extend(events);
        self.pass(3.0 * FRAME)
    }

    fn keys(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.pass(2.0 * FRAME)
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.keys(Modifiers::NONE, key)
    }

    /// Key by key, as a person does.
    fn types(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            match letter {
                '\n' => self.harness.key_press(Key::Enter),
                '\t' => self.harness.key_press(Key::Tab),
                _ => self.harness.event(Event::Text(letter.into())),
            }
            self.harness.step();
        }
        self.pass(FRAME)
    }

    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Self {
        self.harness.get_all_by_label_contains(label).last().unwrap().click_accesskit();
        self.pass(3.0 * FRAME)
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn has_keyboard(&self, label: &str) -> bool {
        self.harness.get_by_label(label).is_focused()
    }
}
