//! The teaching guide's rubric, and the marks that it gives.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::lesson::Mark;
use crate::tr;

/// A row of the rubric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Criterion {
    Code,
    Understanding,
    Testing,
    Clarity,
}

/// The marks for a lesson, an own mode or a bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assessment {
    pub title: String,
    /// Only a lesson has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    /// Of the rows that have any.
    pub points: BTreeMap<Criterion, u8>,
    pub remark: String,
}

impl Criterion {
    pub const ALL: [Self; 4] = [Self::Code, Self::Understanding, Self::Testing, Self::Clarity];

    /// All rows add up to 100.
    pub fn most(self) -> u8 {
        match self {
            Self::Code => 40,
            Self::Understanding => 30,
            Self::Testing => 20,
            Self::Clarity => 10,
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Code => tr!("Working code"),
            Self::Understanding => tr!("Understanding"),
            Self::Testing => tr!("Testing"),
            Self::Clarity => tr!("Clarity"),
        }
    }

    /// The rubric's columns, each with the points that it stands for.
    pub fn levels(self) -> [(String, u8); 3] {
        let levels = [(tr!("Beginning"), 4), (tr!("Secure"), 7), (tr!("Excellent"), 10)];
        levels.map(|(name, tenths)| (name, self.most() / 10 * tenths))
    }

    /// For working code: the share of the route that passes, rounded to the nearest point.
    pub(super) fn points_for(Mark { passed, out_of }: Mark) -> u8 {
        let most = usize::from(Self::Code.most());
        (most * passed + out_of / 2).checked_div(out_of).unwrap_or(0).min(most) as u8
    }

    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Code => "code",
            Self::Understanding => "understanding",
            Self::Testing => "testing",
            Self::Clarity => "clarity",
        }
    }
}

impl Assessment {
    /// Of 100, once every row has points.
    pub fn total(&self) -> Option<u32> {
        Criterion::ALL.iter().map(|it| self.points.get(it).copied().map(u32::from)).sum()
    }

    /// Whether the teacher has given any points or a remark.
    pub fn is_begun(&self) -> bool {
        self.points.len() > usize::from(self.mark.is_some()) || !self.remark.is_empty()
    }

    /// Each figure with what it counts, such as "Clarity" and "7 / 10".
    pub fn rows(&self) -> Vec<(String, String)> {
        let steps =
            self.mark.map(|it| (tr!("Steps passed"), format!("{} / {}", it.passed, it.out_of)));
        // A teacher who does not use the rubric returns the steps alone.
        let uses_rubric = self.points.len() > usize::from(self.mark.is_some());
        let points = self.points.iter().filter(|_| uses_rubric);
        let points =
            points.map(|(row, points)| (row.title(), format!("{points} / {}", row.most())));
        let total = self.total().map(|total| (tr!("Total"), format!("{total} / 100")));
        steps.into_iter().chain(points).chain(total).collect()
    }

    pub(super) fn as_text(&self) -> String {
        let rows = self.rows().into_iter().map(|(title, figure)| format!("  {title}: {figure}\n"));
        let heading = tr!("Marks for {title}", title = self.title);
        format!("{heading}:\n{}{}", rows.collect::<String>(), self.remark).trim_end().to_owned()
    }
}
