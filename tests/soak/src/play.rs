//! A restless thief, who begins again when caught.

use keel_tests::json;

use crate::census::Census;
use crate::soak::Soak;

const MOVES: [&[&str]; 10] = [
    &[],
    &["W"],
    &["W"],
    &["A"],
    &["S"],
    &["D"],
    &["W", "A"],
    &["W", "D"],
    &["W", "ShiftLeft"],
    &["Space"],
];

impl Soak<'_> {
    pub fn play(&mut self) {
        let (keys, steps) = (self.pick(&MOVES), self.random.u64(1..150));
        self.note(format_args!("hold {keys:?} for {steps} steps"));
        keys.iter().for_each(|key| self.hold(key, true));
        self.step(steps);
        keys.iter().for_each(|key| self.hold(key, false));
        let stage = self.game.get("rules", "script.Rules")["stage"].take();
        if stage != "playing" && self.random.u8(..4) == 0 {
            self.begin_again();
        }
    }

    /// Runs live steps, and remembers how they left the world.
    pub fn step(&mut self, steps: u64) {
        self.run_steps(steps);
        let hash = self.game.hash();
        self.past.remember(self.frame, hash, &self.census);
    }

    pub fn tap(&mut self, key: &str) {
        self.hold(key, true);
        self.run_steps(2);
        self.hold(key, false);
        self.run_steps(2);
    }

    /// The game itself opens its scene again.
    fn begin_again(&mut self) {
        self.note("press Enter, to begin again");
        self.count("new attempts");
        self.tap("Enter");
        self.census = Census::default();
        self.past.note_new_attempt(self.frame);
        self.step(1);
    }

    fn run_steps(&mut self, steps: u64) {
        (self.frame, self.played) = (self.frame + steps, self.played + steps);
        assert_eq!(self.game.step(steps), self.frame);
    }

    fn hold(&mut self, key: &str, down: bool) {
        self.call("input.key", json!({"key": key, "down": down}));
    }
}
