//! Text, menus and camera controllers, judged by pixels and by what buttons report.

mod baking;
mod buttons;
mod controllers;
mod examples;
mod fonts;
mod hud;
mod page;
mod world;
