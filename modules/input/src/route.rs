//! The part of the window's input that reaches the game.

use keel::prelude::*;
use keel::standard::input::Route;

use crate::pad_keys::PadKey;
use crate::{Controls, keys};

impl Controls {
    pub fn set_route(&mut self, ctx: &Context, route: Option<Route>) -> Result<()> {
        let before = self
            .frame
            .devices
            .held()
            .iter()
            .filter(|key| PadKey::of(key).is_none());
        let before: Vec<String> = before.filter(|key| self.reaches(key)).cloned().collect();
        let had_keys = self.frame.route.is_none_or(|route| route.keys);
        self.frame.route = route;
        if had_keys != route.is_none_or(|route| route.keys) {
            self.reroute_pads(ctx)?;
        }
        for key in before {
            if !self.reaches(&key) {
                self.report_key(ctx, &key, false)?;
            }
        }
        Ok(())
    }

    /// Whether the game gets this key or button from the window.
    pub fn reaches(&self, key: &str) -> bool {
        self.frame
            .route
            .is_none_or(|route| match keys::is_button(key) {
                true => route.pointer,
                false => route.keys,
            })
    }
}
