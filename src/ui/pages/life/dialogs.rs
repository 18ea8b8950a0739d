//! The file buttons and their dialogs: open, paste, save and export.

use egui::{Key, Label, RichText, TextEdit, Ui, vec2};

use super::{LifePage, paint};
use crate::base::language;
use crate::pattern::{Fate, Format};
use crate::sandbox::{Export, File, Product, Purpose, Request};
use crate::tr;
use crate::ui::widgets::{self, Icon, IconButton, Tone};

const USUAL_FRAMES: u64 = 100;
const MAX_FRAMES: u64 = 1000;

pub enum Dialog {
    Paste(String),
    Save { name: String, frames: u64 },
}

impl LifePage {
    /// From right to left. Gives whether the user wants to open a file.
    pub(super) fn file_buttons(&mut self, ui: &mut Ui, with_text: bool) -> bool {
        if ui
            .add(IconButton::new(Icon::Save, tr!("Save or export")).with_text_if(with_text))
            .clicked()
        {
            let caption = self.status().caption.as_ref().filter(|it| !it.name.is_empty());
            let name = caption.map(|caption| language::translate(&caption.name));
            let frames = match self.status().fate {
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

    pub(super) fn show_dialog(&mut self, context: &egui::Context) {
        if let Some(progress) = self.status().export_progress {
            let bar = |ui: &mut Ui| widgets::progress(ui, progress, Tone::Good.colour(ui));
            if widgets::modal(context, &tr!("Making the GIF"), bar).1 {
                self.sandbox.send(Request::CancelExport);
            }
        }
        let Some(mut dialog) = self.dialog.take() else { return };
        let is_over = match &mut dialog {
            Dialog::Paste(text) => {
                let (opens, closes) =
                    widgets::modal(context, &tr!("Open a text"), |ui| paste_fields(ui, text));
                if opens {
                    self.open(File::new("", text.as_str()), Purpose::Import);
                }
                opens || closes
            }
            Dialog::Save { name, frames } => {
                let (product, closes) = widgets::modal(context, &tr!("Save or export"), |ui| {
                    self.save_fields(ui, name, frames)
                });
                if let Some(product) = product {
                    self.export(product, name.clone());
                }
                product.is_some() || closes
            }
        };
        if is_over {
            context.request_repaint();
        } else {
            self.dialog = Some(dialog);
        }
    }

    fn save_fields(&self, ui: &mut Ui, name: &mut String, frames: &mut u64) -> Option<Product> {
        let mut product = None;
        let mut offer = |is_chosen: bool, chosen| {
            if is_chosen {
                product = Some(chosen);
            }
        };
        let title = widgets::section(ui, tr!("Name"));
        let field = TextEdit::singleline(name)
            .char_limit(60)
            .desired_width(f32::INFINITY)
            .margin(vec2(8.0, 6.0))
            .align(egui::Align2::LEFT_CENTER);
        let is_entered = ui.add(field).labelled_by(title.id).lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter));
        if self.status().selection.is_some() {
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

    pub(super) fn export(&mut self, product: Product, name: String) {
        let colours =
            paint::colours(&self.looks).iter().map(|it| [it.r(), it.g(), it.b()]).collect();
        self.sandbox.send(Request::Export(Export { product, name, colours }));
    }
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
