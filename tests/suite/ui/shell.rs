//! Theme, settings, links and messages: what all pages share.

use egui::{Key, Modifiers};
use lifelab::ui::theme::{DARK, LIGHT, contrast};
use lifelab::ui::{PickedFile, Route};
use lifelab::workspace::{Settings, Theme};

use super::Window;

#[test]
fn every_text_colour_can_be_read_on_every_ground() {
    for p in [DARK, LIGHT] {
        for ground in [p.background, p.surface, p.raised, p.sunken] {
            for text in [p.text, p.weak, p.accent, p.good, p.bad, p.warning, p.info] {
                assert!(contrast(text, ground) >= 4.5, "{text:?} on {ground:?}");
            }
        }
        assert!(contrast(p.on_accent, p.accent) >= 4.5);
    }
}

#[test]
fn settings_take_effect_at_once_and_are_saved() {
    let mut window = Window::new();
    window.click("Settings").click("Light").click("Larger").click("Reduce motion").see("110%");
    assert_eq!(window.harness.ctx.theme(), egui::Theme::Light);
    assert_eq!(window.harness.ctx.zoom_factor(), 1.1);
    let saved = Settings::load(&window.workspace);
    assert_eq!((saved.theme, saved.zoom, saved.reduced_motion), (Theme::Light, 1.1, true));
    window.key(Key::Escape).see_no("Reduce motion").assert_rests();
}

#[test]
fn the_zoom_has_keys_but_none_that_types_a_brace_on_a_german_keyboard() {
    let mut window = Window::new();
    window.keys(Modifiers::COMMAND, Key::Plus).keys(Modifiers::COMMAND | Modifiers::ALT, Key::Num0);
    assert_eq!(Settings::load(&window.workspace).zoom, 1.1);
    window.keys(Modifiers::COMMAND, Key::Num0);
    assert_eq!(Settings::load(&window.workspace).zoom, 1.0);
}

#[test]
fn a_damaged_settings_file_is_reported() {
    let mut window = Window::new();
    window.workspace.write(Settings::FILE, "{\"version\": 1, \"zo").unwrap();
    window.see("settings.json was damaged").click("Dismiss").see_no("was damaged");
}

#[test]
fn links_lead_back_to_their_place() {
    let routes = [
        Route::Teacher,
        Route::Scripts("toy".into()),
        Route::Mode("größer 100%/#".into()),
        Route::Lesson { name: "a/b".into(), step: None },
        Route::Lesson { name: "cell-defense".into(), step: Some("6".into()) },
        Route::Code("conquest.AB-_c".into()),
        Route::Pattern(PickedFile::new("", "#N Glider\nx = 3, y = 3\nbo$2bo$3o!")),
    ];
    for route in routes {
        let address = format!("https://school.example/lifelab/{}", route.link());
        assert_eq!(Route::from_link(&address), Some(route));
    }
    for link in ["", "#", "#mode", "#mode/", "#other/x"] {
        assert_eq!(Route::from_link(link), None);
    }
    assert_eq!(Route::from_link("#mode/%ä%4"), Some(Route::Mode("%ä%4".into())));
}

#[test]
fn a_paste_into_a_dialog_over_the_home_screen_stays_in_the_dialog() {
    let mut window = Window::new();
    window.click("Settings").focus("Model").harness.event(egui::Event::Paste("tiny".into()));
    window.frames(3).see("Reduce motion");
    assert_eq!(*window.route(), Route::Home);
}
