//! Every image of a task or a hint can be shown, and every link followed, in every language.

use pulldown_cmark::{Event, LinkType, Tag};

use crate::base::{Diagnostic, Source};
use crate::lesson::Lesson;
use crate::lesson::media::{StepImages, is_prose, link_target, parser};
use crate::tr;
use crate::workspace::path::split;

/// Decoding to any size shows whether a file is whole.
const SIDE: u16 = 64;

pub(super) fn findings(lesson: &Lesson) -> Vec<Diagnostic> {
    let files = &lesson.files;
    let mut findings = Vec::new();
    for path in files.paths().filter(|path| is_prose(path)) {
        let Ok(Source { name, text, .. }) = files.source(path) else { continue };
        let images = files.images.seen_from(split(path).0);
        for (event, range) in parser(&text).into_offset_iter() {
            let Event::Start(tag) = event else { continue };
            let Some(message) = problem_with(&tag, images) else { continue };
            let before = &text[..range.start];
            let line = before.matches('\n').count() + 1;
            let column = before.chars().rev().take_while(|letter| *letter != '\n').count() + 1;
            findings.push(Diagnostic { line, column, ..Diagnostic::in_file(&name, message) });
        }
    }
    findings
}

fn problem_with(tag: &Tag, images: StepImages) -> Option<String> {
    use LinkType::{Collapsed, Reference, Shortcut};
    let shortened = |address: &str| address.chars().take(100).collect::<String>();
    match tag {
        // Tasks and hints are shown in parts, and a part does not see another's definitions.
        Tag::Image { link_type: Reference | Collapsed | Shortcut, dest_url, .. }
        | Tag::Link { link_type: Reference | Collapsed | Shortcut, dest_url, .. } => Some(tr!(
            "Write the address right here, in round brackets: [text]({address})",
            address = shortened(dest_url)
        )),
        Tag::Image { dest_url, .. } => {
            let reason = images.get(dest_url).and_then(|image| image.pixels(SIDE)).err()?;
            Some(tr!(
                "The image \"{file}\" cannot be shown. {reason}",
                file = shortened(dest_url),
                reason
            ))
        }
        Tag::Link { link_type, dest_url, .. } if link_target(*link_type, dest_url).is_none() => {
            Some(tr!(
                "The link to \"{address}\" would stay plain text. Write a whole address that starts with https://, http:// or mailto:",
                address = shortened(dest_url)
            ))
        }
        _ => None,
    }
}
