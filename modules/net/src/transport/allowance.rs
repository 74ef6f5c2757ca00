//! A limit on a rate.

use std::time::Duration;

/// Fills at a fixed rate, up to two seconds' worth.
pub struct Allowance {
    rate: f64,
    left: f64,
}

impl Allowance {
    pub fn per_second(rate: f64) -> Self {
        Self { rate, left: rate }
    }

    pub fn refill(&mut self, elapsed: Duration) {
        self.left = (self.left + self.rate * elapsed.as_secs_f64()).min(2.0 * self.rate);
    }

    /// Takes this much, if there is that much.
    pub fn spend(&mut self, amount: usize) -> bool {
        let enough = self.left >= amount as f64;
        if enough {
            self.left -= amount as f64;
        }
        enough
    }
}
