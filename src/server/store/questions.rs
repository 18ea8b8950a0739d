//! How many questions each student has put to the assistant. The questions are not kept.

use super::{Result, Store};
use crate::remote::api::{RefusalKind, StudentId};
use crate::tr;
use crate::workspace::now;

const HOUR: i64 = 3_600_000;

/// A quota lasts this long from its first question, so no time zone has a part in it.
const PERIOD: i64 = 24 * HOUR;

impl Store {
    /// Refuses a question beyond the quota.
    pub(in crate::server) fn count_question(&self, student: StudentId, quota: u32) -> Result<()> {
        let now = now().cast_signed();
        self.write(|db| {
            let expire = "DELETE FROM questions WHERE student = ? AND abs(? - begun_at) >= ?";
            db.execute(expire, [student, now, PERIOD])?;
            let count = "INSERT INTO questions VALUES (?, ?, 1)
                         ON CONFLICT DO UPDATE SET count = count + 1 RETURNING begun_at, count";
            let (begun_at, count): (i64, u32) =
                db.query_row(count, [student, now], |row| Ok((row.get(0)?, row.get(1)?)))?;
            if count <= quota {
                return Ok(());
            }
            let reason = tr!(
                "You have used up your questions to the assistant ({quota} a day). You can ask again in {hours} hour."
                    | "You have used up your questions to the assistant ({quota} a day). You can ask again in {hours} hours.",
                hours = (begun_at + PERIOD - now + HOUR - 1) / HOUR,
                quota
            );
            Err(RefusalKind::TooFrequent.because(reason).into())
        })
    }

    pub(in crate::server) fn uncount_question(&self, student: StudentId) -> Result<()> {
        let update = "UPDATE questions SET count = count - 1 WHERE student = ? AND count > 0";
        self.write(|db| Ok(db.execute(update, [student]).map(drop)?))
    }
}
