//! A night at the museum: take the key, open the vault, and bring the diamond to the van.
//!
//! These scripts are the rules, the player and the props. What guards decide is in
//! `trees/guard.btree`.
#![forbid(unsafe_code)]

mod bottle;
mod door;
mod gait;
mod guard;
mod loot;
mod menu;
mod noise;
mod rules;
mod sight;
mod thief;

keel::scripts!("heist":
    bottle::Bottle,
    door::Door,
    gait::Gait,
    guard::Guard,
    loot::Loot,
    menu::MenuButton,
    noise::Ripple,
    rules::Rules,
    sight::SightCone,
    thief::Thief,
);
