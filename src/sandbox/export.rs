//! The board on its way out, as a pattern file or a picture.

use std::task::Poll;
use std::time::Duration;

use super::{Export, File, Notice, Product, Reply, STEPPING_SLICE, Sandbox, file_stem, lasting};
use crate::pattern::picture::{self, Film};
use crate::pattern::{self, Format, Pattern, PatternError};

impl Sandbox {
    pub(super) fn export(&mut self, export: &Export) -> Result<(), PatternError> {
        let Export { product, name, colours } = export;
        let (universe, selection) = (self.board.universe(), self.tools.selection);
        let (rule, bounds) = (self.board.rule(), universe.space().area());
        let named = || -> Result<Pattern, PatternError> {
            Ok(Pattern { name: Some(name.clone()), ..self.board.pattern(selection)? })
        };
        let (extension, bytes) = match *product {
            Product::OwnPattern => ("rle", pattern::write(&named()?, Format::Rle)?.into_bytes()),
            Product::File(format) => {
                let mut pattern = named()?;
                rule.add_script_to(&mut pattern);
                (format.extension(), pattern::write(&pattern, format)?.into_bytes())
            }
            Product::WholeBoard => {
                let rule = Pattern::rule_for(universe, &rule.name());
                ("rle", self.board_as_rle(Pattern::header_of(universe, &rule))?)
            }
            Product::Png => {
                let cells = || universe.bounding_box().unwrap_or_default().widened(2);
                let area = selection.or(bounds).unwrap_or_else(cells);
                ("png", picture::png(universe, area, colours)?)
            }
            Product::Gif { frames } => {
                let seen = self.viewer.view.seen.intersection(universe.space().extent());
                let area = selection.or(seen).or(bounds).unwrap_or_default();
                let film = Film::new(universe, area, colours, frames)?;
                self.film = Some((format!("{}.gif", file_stem(name)), film));
                return Ok(());
            }
        };
        let file = File::new(format!("{}.{extension}", file_stem(name)), bytes);
        self.replies.push(match product {
            Product::OwnPattern => Reply::OwnPattern(file),
            _ => Reply::Exported(file),
        });
        Ok(())
    }

    /// Adds frames to the GIF for a moment, and hands it over when it is complete.
    pub(super) fn work_on_film(&mut self) -> Option<Duration> {
        let (name, mut film) = self.film.take()?;
        match film.advance(lasting(STEPPING_SLICE)) {
            Ok(Poll::Pending) => self.film = Some((name, film)),
            ended => match ended.and_then(|_| film.into_gif()) {
                Ok(bytes) => self.replies.push(Reply::Exported(File { name, bytes })),
                Err(error) => self.notify(Notice::Error, error.to_string()),
            },
        }
        Some(Duration::ZERO)
    }
}
