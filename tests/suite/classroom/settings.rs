//! `class.json` as teachers type it.

use lifelab::classroom::{ClassSettings, HandIn, RouteSetting};
use lifelab::lesson::Level;

use crate::lesson::{Garden, assert_has};

fn read(text: &str) -> Result<ClassSettings, String> {
    let class = ClassSettings::from_bytes(text.as_bytes()).map_err(|it| it.to_string())?;
    class.check(&Garden::new().workspace).map_err(|it| it.to_string())?;
    Ok(class)
}

#[test]
fn a_last_comma_and_curly_quotes_mean_what_they_seem_to() {
    let clean = read(r#"{"version": 1, "route": [0, 2], "assistant": {"model": "a,]"}}"#);
    assert!(clean.is_ok());
    for typed in [
        r#"{"version": 1, "route": [0, 2, ], "assistant": {"model": "a,]",},}"#,
        "{“version”: 1, „route“: [0, 2], \"assistant”: {“model”: “a,]”},\r\n}",
    ] {
        assert_eq!(read(typed), clean, "{typed}");
        assert!(
            ClassSettings::recognises(typed.as_bytes()) && !HandIn::recognises(typed.as_bytes())
        );
    }
}

#[test]
fn what_cannot_be_meant_is_named() {
    for (typed, cause) in [
        (
            "{\"version\": 1,\n\"route\": [0]\n\"hide_games\": true}",
            "comma is missing at the end of line 2",
        ),
        ("{\"version\": 1,\n'route': [0]}", "Line 2 has curly or single quotes"),
        (r#"{"version": 1, "lesson": "cell-defence"}"#, "no lesson \"cell-defence\""),
        (r#"{"version": 2, "routes": {"gardn": [1]}}"#, "no lesson \"gardn\""),
        (r#"{"version": 1, "route": []}"#, "has no steps"),
        (r#"{"version": 1, "assistant": {"steps": {"sixth": "off"}}}"#, "\"sixth\""),
        (r#"{"version": 1, "assistant": {"steps": {"60": "off"}}}"#, "\"60\""),
    ] {
        assert_has(&read(typed).unwrap_err(), cause);
    }
}

#[test]
fn a_step_may_be_called_as_the_app_calls_it() {
    let class = read(r#"{"version": 1, "assistant": {"steps": {"Step 2": "off"}}}"#).unwrap();
    let levels = Garden::new()
        .lesson()
        .steps
        .iter()
        .map(|it| class.assistant.level_in(it))
        .collect::<Vec<_>>();
    assert_eq!(levels, [Level::Explain, Level::Off]);
}

#[test]
fn each_lesson_keeps_its_route() {
    let mut class = read(r#"{"version": 1, "route": "short"}"#).unwrap();
    let (short, first) = (RouteSetting::Named("short".into()), RouteSetting::Steps([1].into()));
    class.set_route("garden", Some(first.clone()));
    for lesson in ["garden", "hacking-rules", "cell-defense", "cell-defense"] {
        class.set_lesson(lesson);
        assert_eq!(
            [class.route_of("cell-defense"), class.route_of("garden")],
            [Some(&short), Some(&first)]
        );
        assert_eq!((class.lesson.as_str(), class.route_of("hacking-rules")), (lesson, None));
    }
}
