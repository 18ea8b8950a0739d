//! Draws the images and the links of a task.

use std::ops::Range;

use egui::text::{CCursor, LayoutJob};
use egui::{
    ColorImage, Context, CursorIcon, Galley, Id, OpenUrl, Rect, Response, Role, Sense,
    TextureHandle, TextureOptions, Ui, WidgetInfo,
};

use crate::lesson::media::Image;
use crate::tr;
use crate::ui::theme::palette;
use crate::ui::widgets::{focus_ring, wide_modal};

/// The longest side of an image among the text, in pixels.
const SMALL: u16 = 800;

/// The same once it is enlarged. Every graphics card takes a texture of this size.
const LARGE: u16 = 2048;

/// A click enlarges it, or follows its link. Gives `false` if it cannot be shown.
pub fn image(ui: &mut Ui, image: &Image, alt: &str, link: Option<&str>) -> bool {
    let Some(small) = texture(ui.ctx(), image, SMALL) else { return false };
    let name = if alt.trim().is_empty() { tr!("An image") } else { alt.to_owned() };
    let response = ui.add(fitted(ui, &small, &name).sense(Sense::click()));
    focus_ring(ui.painter(), &response, 4, palette(ui).accent);
    if let Some(target) = link {
        follow_if_clicked(response, target);
        return true;
    }
    let enlarged = response.id.with("enlarged");
    let mut is_enlarged = response.on_hover_cursor(CursorIcon::ZoomIn).clicked()
        || ui.data(|data| data.get_temp(enlarged)) == Some(image.id);
    if is_enlarged && let Some(large) = texture(ui.ctx(), image, LARGE) {
        is_enlarged = wide_modal(ui.ctx(), &name, |ui| {
            ui.vertical_centered(|ui| ui.add(fitted(ui, &large, &name)));
        });
    }
    ui.data_mut(|data| match is_enlarged {
        true => _ = data.insert_temp(enlarged, image.id),
        false => data.remove::<u64>(enlarged),
    });
    true
}

fn fitted(ui: &Ui, texture: &TextureHandle, name: &str) -> egui::Image<'static> {
    let size = texture.resolution_vec2();
    let size = size * (ui.available_width() / size.x).min(1.0);
    egui::Image::from_texture(texture).fit_to_exact_size(size).corner_radius(4).alt_text(name)
}

/// An image is decoded once for each size, also if that fails.
fn texture(context: &Context, image: &Image, max_side: u16) -> Option<TextureHandle> {
    let id = Id::unique(("lesson image", image.id, max_side));
    if let Some(known) = context.data(|data| data.get_temp::<Option<TextureHandle>>(id)) {
        return known;
    }
    let texture = image.pixels(max_side).ok().map(|pixels| {
        let colours =
            ColorImage::from_rgb([pixels.width, pixels.height], pixels.rgb.as_flattened());
        context.load_texture("lesson image", colours, TextureOptions::LINEAR)
    });
    context.data_mut(|data| data.insert_temp(id, texture.clone()));
    texture
}

/// A paragraph. Each link has its range of bytes in the text, and where it leads.
pub fn text_with_links(ui: &mut Ui, mut job: LayoutJob, links: &[(Range<usize>, &str)]) {
    job.wrap.max_width = ui.available_width();
    let galley = ui.painter().layout_job(job);
    let label = ui.label(galley.clone());
    for (bytes, target) in links {
        for (row, rect) in rows_of(&galley, bytes).enumerate() {
            let rect = rect.translate(label.rect.min.to_vec2());
            let response = ui.interact(rect, label.id.with((bytes.start, row)), Sense::click());
            let text = &galley.text()[bytes.clone()];
            response.widget_info(|| WidgetInfo::labeled(Role::Link, true, text));
            focus_ring(ui.painter(), &response, 2, palette(ui).text);
            follow_if_clicked(response, target);
        }
    }
}

/// What a range of bytes covers: one rectangle a row.
fn rows_of<'a>(galley: &'a Galley, bytes: &Range<usize>) -> impl Iterator<Item = Rect> + use<'a> {
    let place = |byte: usize, prefer_next_row| {
        let index = galley.text()[..byte].chars().count().into();
        galley.pos_from_cursor(CCursor { index, prefer_next_row })
    };
    let (start, end) = (place(bytes.start, true), place(bytes.end, false));
    let rows = galley.rows.iter().map(|row| row.rect());
    rows.filter(move |row| (start.top()..=end.bottom()).contains(&row.center().y)).map(move |row| {
        let left = if row.center().y < start.bottom() { start.left() } else { row.left() };
        let right = if row.center().y > end.top() { end.left() } else { row.right() };
        Rect::from_x_y_ranges(left..=right, row.y_range())
    })
}

fn follow_if_clicked(response: Response, target: &str) {
    let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(target);
    if response.clicked() {
        response.ctx.open_url(OpenUrl::new_tab(target));
    }
}
