//! The file buttons and their dialogs: open, paste, save and export.

use std::task::Poll;
use std::time::Duration;

use egui::{Key, Label, RichText, TextEdit, Ui, vec2};

use super::files::FOLDER;
use super::pace::lasting;
use super::{Sandbox, paint};
use crate::automaton::Rect;
use crate::pattern::picture::{self, Film, Rgb};
use crate::pattern::{self, Fate, Format, Pattern, PatternError};
use crate::tr;
use crate::ui::widgets::{self, Icon, IconButton, Tone};
use crate::ui::{PickedFile, Shell};
use crate::workspace::{StorageError, Workspace};

const FILM_SLICE: Duration = Duration::from_millis(12);
const USUAL_FRAMES: u64 = 100;
const MAX_FRAMES: u64 = 1000;

pub enum Dialog {
    Paste(String),
    Save { name: String, frames: u64 },
    Filming { name: String, film: Box<Film> },
}

/// What the save dialog can make.
#[derive(Clone, Copy)]
enum Product {
    OwnPattern,
    File(Format),
    Png,
    Gif { frames: u64 },
}

impl Sandbox {
    /// From right to left. Gives whether the user wants to open a file.
    pub(super) fn file_buttons(&mut self, ui: &mut Ui, with_text: bool) -> bool {
        if ui
            .add(IconButton::new(Icon::Save, tr!("Save or export")).with_text_if(with_text))
            .clicked()
        {
            let name = self
                .board
                .caption()
                .map(|caption| caption.name.clone())
                .filter(|name| !name.is_empty());
            let frames = match self.observer.fate(&self.board) {
                Some(Fate::Oscillator { period }) => period,
                _ => USUAL_FRAMES,
            };
            self.dialog =
                Some(Dialog::Save { name: name.unwrap_or_else(|| tr!("My pattern")), frames });
        }
        if ui
            .add(IconButton::new(Icon::Paste, tr!("Open a text")).with_text_if(with_text))
            .clicked()
        {
            self.dialog = Some(Dialog::Paste(String::new()));
        }
        ui.add(IconButton::new(Icon::Open, tr!("Open a file")).with_text_if(with_text)).clicked()
    }

    pub(super) fn show_dialog(&mut self, shell: &mut Shell) {
        let context = shell.context().clone();
        let Some(mut dialog) = self.dialog.take() else { return };
        let is_over = match &mut dialog {
            Dialog::Paste(text) => {
                let (opens, closes) =
                    widgets::modal(&context, &tr!("Open a text"), |ui| paste_fields(ui, text));
                if opens {
                    self.open_picked(PickedFile::new("", text.as_str()), shell);
                }
                opens || closes
            }
            Dialog::Save { name, frames } => {
                let (product, closes) = widgets::modal(&context, &tr!("Save or export"), |ui| {
                    self.save_fields(ui, name, frames)
                });
                if let Some(Err(error)) = product.map(|product| self.make(product, name, shell)) {
                    shell.toast(Tone::Bad, error.to_string());
                }
                product.is_some() || closes
            }
            Dialog::Filming { film, .. } => {
                let bar =
                    |ui: &mut Ui| widgets::progress(ui, film.progress(), Tone::Good.colour(ui));
                widgets::modal(&context, &tr!("Making the GIF"), bar).1
            }
        };
        if is_over {
            context.request_repaint();
        } else {
            self.dialog = go_on_with(dialog, shell)
                .inspect_err(|error| shell.toast(Tone::Bad, error.to_string()))
                .ok()
                .flatten();
        }
    }

    fn save_fields(&self, ui: &mut Ui, name: &mut String, frames: &mut u64) -> Option<Product> {
        let mut product = None;
        let mut offer = |is_chosen: bool, chosen| product = product.or(is_chosen.then_some(chosen));
        let title = widgets::section(ui, tr!("Name"));
        let field = TextEdit::singleline(name)
            .char_limit(60)
            .desired_width(f32::INFINITY)
            .margin(vec2(8.0, 6.0))
            .align(egui::Align2::LEFT_CENTER);
        let is_entered = ui.add(field).labelled_by(title.id).lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter));
        if self.editing.selection.is_some() {
            ui.add(
                Label::new(RichText::new(tr!("Only the selected cells are saved.")).weak()).wrap(),
            );
        }
        offer(
            widgets::primary(ui, tr!("Save to your patterns")).clicked() || is_entered,
            Product::OwnPattern,
        );
        ui.add_space(8.0);
        widgets::section(ui, tr!("As a file for other programs"));
        ui.horizontal_wrapped(|ui| {
            offer(ui.button("RLE").clicked(), Product::File(Format::Rle));
            offer(ui.button(tr!("Plaintext")).clicked(), Product::File(Format::Plaintext));
            offer(ui.button("Life 1.06").clicked(), Product::File(Format::Life106));
        });
        ui.add_space(8.0);
        widgets::section(ui, tr!("As a picture"));
        offer(ui.button(tr!("PNG of the board")).clicked(), Product::Png);
        ui.horizontal_wrapped(|ui| {
            offer(ui.button(tr!("GIF of the view")).clicked(), Product::Gif { frames: *frames });
            let label = ui.weak(tr!("Generations:"));
            ui.add(egui::DragValue::new(frames).range(1..=MAX_FRAMES)).labelled_by(label.id);
        });
        product
    }

    fn make(
        &mut self,
        product: Product,
        name: &str,
        shell: &mut Shell,
    ) -> Result<(), PatternError> {
        let (universe, selection, stem) =
            (self.board.universe(), self.editing.selection, stem_of(name));
        let colours: Vec<Rgb> = paint::colours(&self.looks)
            .iter()
            .map(|colour| [colour.r(), colour.g(), colour.b()])
            .collect();
        let named = || {
            let pattern = self.board.pattern(selection)?;
            Ok::<_, PatternError>(Pattern { name: Some(name.to_owned()), ..pattern })
        };
        let bounds = universe.space().area();
        match product {
            Product::OwnPattern => save_own(&stem, &pattern::write(&named()?, Format::Rle)?, shell),
            Product::File(format) => {
                let mut pattern = named()?;
                self.board.rule().add_script_to(&mut pattern);
                let text = pattern::write(&pattern, format)?;
                shell.save_file(&format!("{stem}.{}", format.extension()), text)
            }
            Product::Png => {
                let area = selection
                    .or(bounds)
                    .unwrap_or_else(|| universe.bounding_box().unwrap_or_default().widened(2));
                shell.save_file(&format!("{stem}.png"), picture::png(universe, area, &colours)?);
            }
            Product::Gif { frames } => {
                let seen = self.camera.visible().intersection(bounds.unwrap_or(Rect::EVERYTHING));
                let film = Film::new(
                    universe,
                    selection.or(seen).or(bounds).unwrap_or_default(),
                    &colours,
                    frames,
                )?;
                self.dialog =
                    Some(Dialog::Filming { name: format!("{stem}.gif"), film: Box::new(film) });
            }
        }
        Ok(())
    }
}

/// Films for a moment, and saves the film when it is done. Other dialogs just stay.
fn go_on_with(dialog: Dialog, shell: &Shell) -> Result<Option<Dialog>, PatternError> {
    let Dialog::Filming { name, mut film } = dialog else { return Ok(Some(dialog)) };
    shell.context().request_repaint();
    if film.advance(lasting(FILM_SLICE))? == Poll::Pending {
        return Ok(Some(Dialog::Filming { name, film }));
    }
    shell.save_file(&name, film.into_gif()?);
    Ok(None)
}

/// Gives whether the user wants the text opened.
fn paste_fields(ui: &mut Ui, text: &mut String) -> bool {
    let title = ui
        .add(Label::new(tr!("Paste a pattern here: RLE, rows of . and O, or an apgcode.")).wrap());
    let field = TextEdit::multiline(text)
        .font(egui::TextStyle::Monospace)
        .hint_text("bo$2bo$3o!")
        .desired_width(f32::INFINITY);
    let scroll = egui::ScrollArea::vertical().max_height(180.0);
    let field = scroll.show(ui, |ui| ui.add(field.desired_rows(7))).inner.labelled_by(title.id);
    if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down())
    {
        field.request_focus();
    }
    ui.add_enabled_ui(!text.trim().is_empty(), |ui| widgets::primary(ui, tr!("Open and run")))
        .inner
        .clicked()
}

/// Never overwrites: a name that is taken gets a number. Gives the path that was written.
pub fn write_new(workspace: &Workspace, path: &str, text: &str) -> Result<String, StorageError> {
    workspace.exclusively(|| {
        let path = workspace.free_path(path);
        workspace.write(&path, text).map(|()| path)
    })
}

fn save_own(stem: &str, text: &str, shell: &mut Shell) {
    match write_new(&shell.workspace, &format!("{FOLDER}/{stem}.rle"), text) {
        Ok(path) => {
            shell.toast(Tone::Good, tr!("Saved as {file}.", file = shell.workspace.shown(&path)))
        }
        Err(error) => shell.toast(Tone::Bad, error.to_string()),
    }
}

/// A name as the start of a file name that every system takes.
pub fn stem_of(name: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    let words: Vec<&str> =
        name.split(|letter| !is_safe(letter)).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "pattern".to_owned() } else { words.join(" ") }
}
