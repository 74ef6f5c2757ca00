//! What add-ons contribute to the editor: panels and menu items.
//!
//! ```
//! use keel::prelude::*;
//! use keel::standard::editor::{EditorPanel, EditorUi, MenuItem, MenuPlace};
//!
//! struct Tidy;
//!
//! fn declare(module: &mut Declaration<Tidy>) {
//!     module.uses::<dyn EditorUi>();
//!     module.extends::<dyn EditorPanel>("Tidy", &());
//!     let place = MenuPlace { menu: "Tools".into(), ..Default::default() };
//!     module.extends::<dyn MenuItem>("Say hello", &place);
//! }
//!
//! impl EditorPanel for Tidy {
//!     fn draw(&mut self, ctx: &Context, _name: &str) -> Result<()> {
//!         let ui = ctx.service::<dyn EditorUi>();
//!         if ui.button("Delete the selection")? {
//!             for entity in ui.selection()? {
//!                 ui.edit("Tidy", "world.despawn", &Value::map([("entity", entity.to_value())]))?;
//!             }
//!         }
//!         Ok(())
//!     }
//! }
//!
//! impl MenuItem for Tidy {
//!     fn chosen(&mut self, _: &Context, _name: &str) -> Result<()> {
//!         keel::info!("hello");
//!         Ok(())
//!     }
//! }
//! ```

use crate::{Context, Data, Entity, Result, Value, service};

/// A panel of the editor, titled with the extension's name and listed in the Window menu.
#[service(name = "editor.panel", version = 1)]
pub trait EditorPanel {
    /// Lays out the panel of this name with [`EditorUi`], in each frame that shows it.
    fn draw(&mut self, ctx: &Context, name: &str) -> Result<()>;
}

/// An item of the editor's menu bar, with the extension's name. Its `info` is a [`MenuPlace`].
#[service(name = "editor.menu_item", version = 1)]
pub trait MenuItem {
    /// The user chose the item of this name.
    fn chosen(&mut self, ctx: &Context, name: &str) -> Result<()>;
}

/// Where a menu item goes.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq, Eq)]
pub struct MenuPlace {
    /// One of the editor's menus, such as `Edit`, or a new one.
    pub menu: String,
}

/// The editor's widgets, one below another. They work only inside [`EditorPanel::draw`], and their
/// labels tell them apart. One that holds a value answers with the new value when the user changes it.
#[service(name = "editor.ui", version = 1)]
pub trait EditorUi {
    /// A paragraph.
    fn text(&self, ctx: &Context, text: &str) -> Result<()>;
    /// The title of the widgets below it.
    fn heading(&self, ctx: &Context, text: &str) -> Result<()>;
    /// Puts the next widget beside the last.
    fn same_line(&self, ctx: &Context) -> Result<()>;
    /// Whether it was clicked.
    fn button(&self, ctx: &Context, label: &str) -> Result<bool>;
    /// On or off.
    fn checkbox(&self, ctx: &Context, label: &str, value: bool) -> Result<Option<bool>>;
    /// A number to drag or type, within a range.
    fn number(
        &self,
        ctx: &Context,
        label: &str,
        value: f32,
        min: f32,
        max: f32,
    ) -> Result<Option<f32>>;
    /// A line of text.
    fn input(&self, ctx: &Context, label: &str, value: &str) -> Result<Option<String>>;
    /// One of several, by its position.
    fn choice(
        &self,
        ctx: &Context,
        label: &str,
        value: u32,
        options: &[String],
    ) -> Result<Option<u32>>;
    /// A graph of values.
    fn plot(&self, ctx: &Context, label: &str, values: &[f32]) -> Result<()>;
    /// The selected entities, with the one that was chosen last at the end. It works at any time.
    fn selection(&self, ctx: &Context) -> Result<Vec<Entity>>;
    /// Runs a command that changes the scene, and gives its result. All the edits of one click or
    /// drag are one entry of the undo history, with this label. It works at any time.
    fn edit(&self, ctx: &Context, label: &str, command: &str, params: &Value) -> Result<Value>;
}
