//! Words lengths of time as people say them.

use std::fmt;

use super::Count;

const DAY: u32 = 24 * 3600;

/// Shows seconds as a clock does: "19:05" or "1:59:00". A day or more reads as "6 days 23 hours".
pub struct TimeLeft(pub u32);

impl fmt::Display for TimeLeft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(total) = *self;
        let hours = total / 3600;
        let minutes = total / 60 % 60;
        let seconds = total % 60;
        match hours {
            0 => write!(f, "{minutes}:{seconds:02}"),
            1..24 => write!(f, "{hours}:{minutes:02}:{seconds:02}"),
            _ => f.write_str(&length(hours * 3600)),
        }
    }
}

/// Words a length of time, as in "90 seconds", "20 minutes" or "1 day 12 hours".
pub fn length(seconds: u32) -> String {
    if seconds < 120 && seconds != 60 {
        return Count(seconds, "second").to_string();
    }
    let parts = [
        Count(seconds / DAY, "day"),
        Count(seconds / 3600 % 24, "hour"),
        Count(seconds / 60 % 60, "minute"),
        Count(seconds % 60, "second"),
    ];
    let said: Vec<_> =
        parts.iter().filter(|Count(number, _)| *number > 0).map(Count::to_string).collect();
    said.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_said_as_people_say_them() {
        let lengths = ["1 minute", "90 seconds", "1 hour 30 minutes", "7 days"];
        assert_eq!([60, 90, 5400, 7 * DAY].map(length), lengths);
        let left = [65, DAY - 1, 7 * DAY - 1].map(|seconds| TimeLeft(seconds).to_string());
        assert_eq!(left, ["1:05", "23:59:59", "6 days 23 hours"]);
    }
}
