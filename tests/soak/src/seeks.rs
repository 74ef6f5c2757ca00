//! Going back, which must give the world as it was.

use keel_tests::json;

use crate::census::Census;
use crate::soak::Soak;

/// How many marks back a seek may go.
const REACH: usize = 12;

/// The latest moments of play.
#[derive(Default)]
pub struct Past {
    marks: Vec<Mark>,
    /// The frames at which the scene was opened again.
    attempts: Vec<u64>,
}

#[derive(Clone)]
struct Mark {
    frame: u64,
    /// Unset once code, settings or files have changed, since a seek runs the past against those.
    hash: Option<String>,
    census: Census,
}

impl Past {
    pub fn remember(&mut self, frame: u64, hash: String, census: &Census) {
        let (hash, census) = (Some(hash), census.clone());
        self.marks.push(Mark {
            frame,
            hash,
            census,
        });
        self.marks.drain(..self.marks.len().saturating_sub(REACH));
    }

    pub fn note_new_attempt(&mut self, frame: u64) {
        self.attempts.push(frame);
    }

    pub fn note_change(&mut self) {
        self.marks.iter_mut().for_each(|mark| mark.hash = None);
    }

    /// A changed game may not be lost where the recorded one was, and then does not begin again.
    fn is_foreseeable(&self, mark: &Mark) -> bool {
        mark.hash.is_some()
            || self
                .attempts
                .last()
                .is_none_or(|began| began + 120 < mark.frame)
    }
}

impl Soak<'_> {
    /// Seeks to one or two marks, and plays on from the last.
    pub fn seek(&mut self) {
        let start = self.call("timeline.status", json!({}))["start"].as_u64();
        let mut marks = self.past.marks.clone();
        marks.retain(|mark| Some(mark.frame) > start && self.past.is_foreseeable(mark));
        if marks.is_empty() {
            return;
        }
        let exact = marks.iter().all(|mark| mark.hash.is_some());
        for _ in 0..self.random.usize(1..=2) {
            let mark = self.pick(&marks);
            self.note(format_args!("seek to {}", mark.frame));
            self.call("timeline.seek", json!({"frame": mark.frame}));
            (self.frame, self.census) = (mark.frame, mark.census);
            self.check();
            if exact {
                assert_eq!(Some(self.game.hash()), mark.hash, "the past has changed");
            }
        }
        self.call("timeline.resume", json!({"inputs": "live", "paused": true}));
        self.past.marks.retain(|mark| mark.frame <= self.frame);
        self.past.attempts.retain(|began| *began <= self.frame);
    }

    /// Saves, plays on, and returns to the saved game.
    pub fn save_and_load(&mut self) {
        let file = json!({"path": ".keel/soak.save"});
        self.note("save the game");
        self.call("game.save", file.clone());
        let (frame, census, hash) = (self.frame, self.census.clone(), self.game.hash());
        self.play();
        self.note("load the game");
        self.call("game.load", file);
        (self.frame, self.census) = (frame, census);
        assert_eq!(self.game.hash(), hash, "the saved game has changed");
        self.past.marks.clear();
        self.past.attempts.retain(|began| *began <= frame);
    }
}
