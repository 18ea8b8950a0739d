//! Images and links in tasks and hints: decoding, verifying, printing and passing on.

use lifelab::classroom::{ClassSettings, HandIn, lessons};
use lifelab::lesson::Lesson;
use lifelab::lesson::media::{ImageError, Pixels};
use lifelab::lesson::print::markdown_as_text;
use lifelab::workspace::Workspace;

use super::{Garden, assert_has};
use crate::common::{Desk, repository};

const STEP: &str = "01-plant-a-row";
const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// 40 by 20 pixels, with a blue right half.
pub fn image(name: &str) -> Vec<u8> {
    std::fs::read(repository(&format!("tests/cases/images/{name}"))).unwrap()
}

impl Garden {
    /// Puts a paragraph in front of the first task, and files beside it.
    pub fn illustrate(&self, markdown: &str, files: &[(&str, Vec<u8>)]) -> &Self {
        for (name, bytes) in files {
            self.workspace.write_bytes(&format!("lessons/garden/{STEP}/{name}"), bytes).unwrap();
        }
        let task = format!("{STEP}/task.md");
        self.author(&task, &format!("{markdown}\n\n{}", self.source(&task)))
    }
}

fn pixels(lesson: &Lesson, address: &str, side: u16) -> Result<Pixels, ImageError> {
    lesson.images_of(&lesson.steps[0]).get(address)?.pixels(side)
}

fn decoded(bytes: Vec<u8>, side: u16) -> Result<Pixels, ImageError> {
    pixels(&Garden::new().illustrate("![](a.png)", &[("a.png", bytes)]).lesson(), "a.png", side)
}

#[track_caller]
fn assert_corners(pixels: &Pixels, size: (usize, usize), colours: [[u8; 3]; 2]) {
    assert_eq!((pixels.width, pixels.height), size);
    let found = [pixels.rgb[0], pixels.rgb[pixels.rgb.len() - 1]];
    let mut pairs = found.as_flattened().iter().zip(colours.as_flattened());
    assert!(pairs.all(|(one, other)| one.abs_diff(*other) < 12), "{found:?}");
}

#[test]
fn each_format_is_decoded_whatever_the_file_is_called() {
    for name in ["halves.png", "halves.jpg", "progressive.jpg", "cmyk.jpg", "halves.gif"] {
        assert_corners(&decoded(image(name), 100).unwrap(), (40, 20), [RED, BLUE]);
        assert_corners(&decoded(image(name), 20).unwrap(), (20, 10), [RED, BLUE]);
    }
    assert_corners(&decoded(image("transparent.png"), 100).unwrap(), (40, 20), [[255; 3], BLUE]);
}

#[test]
fn a_photo_is_turned_as_its_camera_has_noted() {
    for (orientation, size, colours) in
        [(3, (40, 20), [BLUE, RED]), (6, (20, 40), [RED, BLUE]), (8, (20, 40), [BLUE, RED])]
    {
        let exif = b"\xFF\xE1\0\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let mut photo = image("halves.jpg");
        photo.splice(2..2, [&exif[..], &[orientation, 0, 0, 0, 0, 0, 0]].concat());
        assert_corners(&decoded(photo, 100).unwrap(), size, colours);
    }
}

#[test]
fn no_damaged_image_panics() {
    let garden = Garden::new();
    garden.illustrate("![](a.png)", &[]);
    let (mut rng, mut refused) = (lifelab::base::Rng::new(1), 0);
    for name in ["halves.png", "halves.jpg", "progressive.jpg", "cmyk.jpg", "halves.gif"] {
        for _ in 0..60 {
            let mut bytes = image(name);
            let place = rng.between(0, bytes.len() as i64 - 1) as usize;
            bytes[place] = rng.bits() as u8;
            garden.workspace.write_bytes(&format!("lessons/garden/{STEP}/a.png"), &bytes).unwrap();
            refused += usize::from(pixels(&garden.lesson(), "a.png", 64).is_err());
        }
    }
    assert!(refused > 50, "{refused}");
}

#[test]
fn verify_names_each_image_that_cannot_be_shown_and_each_dead_link() {
    let mut huge = image("halves.gif");
    let frame = huge.windows(7).position(|it| it == b",\0\0\0\0\x28\0").unwrap();
    huge[frame + 5..frame + 9].fill(0x7F);
    let files = [
        ("good one.png", image("halves.png")),
        ("cut.png", image("halves.png")[..60].to_vec()),
        ("drawing.svg", b"<svg/>".to_vec()),
        ("heavy.png", [image("halves.png"), vec![0; 2 << 20]].concat()),
        ("huge.gif", huge),
    ];
    let lines = [
        ("![a](lost.png)", "\"lost.png\" cannot be shown. There is no such file"),
        ("![a](cut.png)", "damaged or cut short"),
        ("![a](drawing.svg)", "not a PNG, JPEG or GIF"),
        ("![a](heavy.png)", "larger than 2 MB"),
        ("![a](huge.gif)", "more than 16 million pixels"),
        ("![a](https://example.org/a.png)", "fetches none"),
        ("![a](../../../settings.json)", "inside the lesson's folder"),
        ("[a](javascript:alert(1))", "would stay plain text"),
        ("[a](www.example.org)", "would stay plain text"),
    ];
    let sound = "![a](good%20one.png) [a](https://example.org) <me@example.org>";
    let task = lines.map(|(line, _)| line).join("\n") + "\n" + sound;
    let mut findings = Garden::new().illustrate(&task, &files).lesson().verify(0);
    findings.retain(|finding| finding.file.ends_with("task.md"));
    assert_eq!(findings.len(), lines.len(), "{findings:#?}");
    for (index, (finding, (_, part))) in findings.iter().zip(lines).enumerate() {
        assert_eq!(finding.line, index + 1);
        assert_has(&finding.message, part);
    }
}

#[test]
fn the_handout_holds_its_images_and_only_safe_links() {
    let desk = Desk::new();
    let task = "![A \"row\"](a.png) ![Far away](https://example.org/b.png) <img src=x> \
        [More](https://example.org/?a=\"b\") [Run](javascript:alert(1))";
    Garden::on(&desk).illustrate(task, &[("a.png", image("halves.png"))]);
    let page = desk.run(&["lesson", "handout", "--lesson", "garden"]).exits(0).out;
    for part in [
        "<img src=\"data:image/png;base64,iVBOR",
        "alt=\"A &quot;row&quot;\"",
        "Far away &lt;img src=x&gt;",
        "<a href=\"https://example.org/?a=%22b%22\">More</a> Run",
    ] {
        assert_has(&page, part);
    }
    assert!(!page.contains("javascript:") && !page.contains("b.png"));
}

#[test]
fn images_travel_in_a_lesson_file_and_in_a_class_file() {
    let garden = Garden::new();
    let lesson = garden.illustrate("![](a.jpg)", &[("a.jpg", image("halves.jpg"))]).lesson();
    let (by_lesson, by_class) = (Workspace::in_memory(), Workspace::in_memory());
    let file = HandIn::of_lesson(&lesson).to_json();
    HandIn::from_bytes(file.as_bytes()).unwrap().import(&by_lesson).unwrap();
    let class = ClassSettings { lesson: "garden".into(), ..ClassSettings::default() };
    let class = class.with_own_lessons(&garden.workspace).unwrap();
    by_class.write_json(ClassSettings::FILE, &class).unwrap();
    for workspace in [by_lesson, by_class] {
        let lesson = lessons::load(&workspace, "garden").unwrap();
        assert_corners(&pixels(&lesson, "a.jpg", 100).unwrap(), (40, 20), [RED, BLUE]);
    }
}

#[test]
fn in_the_terminal_an_image_is_its_text_and_a_link_shows_its_address() {
    let text = "See ![a glider](g.png), [the **wiki**](https://example.org), <a@example.org> and `[a](b)`.";
    assert_eq!(
        markdown_as_text(text),
        "See a glider, the wiki (https://example.org), a@example.org and `[a](b)`."
    );
}
