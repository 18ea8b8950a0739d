//! Images and links in a task.

use egui::{Key, OutputCommand};
use lifelab::ui::Route;

use super::calm;
use crate::lesson::Garden;
use crate::lesson::media::image;
use crate::ui::Window;

fn task(markdown: &str) -> Window {
    let garden = Garden::new();
    garden.illustrate(markdown, &[("a.png", image("halves.png"))]);
    let route = Route::Lesson { name: "garden".into(), step: None };
    Window::with(calm(garden.workspace), route, Window::LAPTOP)
}

#[test]
fn an_image_shows_and_grows_and_a_lost_one_leaves_its_text() {
    let mut window = task("![Two halves](a.png) ![A lost row](lost.png)");
    assert_eq!(window.see("A lost row").rect("Two halves").size(), egui::vec2(40.0, 20.0));
    let has_dialog =
        |window: &Window| window.harness.ctx.memory(|it| it.top_modal_layer().is_some());
    let middle = window.assert_rests().rect("Two halves").center();
    window.click_at(middle).until("the large image", |window| has_dialog(window));
    window.key(Key::Escape).until("the task", |window| !has_dialog(window));
}

#[test]
fn only_a_link_to_the_web_opens() {
    let mut window = task("Read [the wiki](https://example.org/wiki) or [my disk](file:///home).");
    let link = window.see("Read the wiki or my disk.").assert_rests().rect("the wiki");
    assert!(window.find("my disk").is_none());
    assert!(link.left() > window.rect("Read the wiki").left() + 20.0 && link.width() < 80.0);
    window.find("the wiki").unwrap().click_accesskit();
    window.until("the browser", |window| {
        let mut commands = window.harness.output().platform_output.commands.iter();
        commands.any(
            |it| matches!(it, OutputCommand::OpenUrl(to) if to.url == "https://example.org/wiki"),
        )
    });
}
