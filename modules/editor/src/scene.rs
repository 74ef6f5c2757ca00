//! The open scene's file.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use keel::prelude::*;

use crate::{Editor, params};

/// What a new scene holds, so that it shows something when it is played.
const BLANK_3D: &str = "entities:
  - name: Camera
    components: {transform: {position: [0, 2.5, 8], rotation: [-12, 0, 0]}, camera: {}}
  - name: Sun
    components: {transform: {position: [0, 3, 0], rotation: [-50, -30, 0]}, light: {}}
";
const BLANK_2D: &str = "entities:
  - name: Camera
    components: {transform: {position: [0, 0, 10]}, camera: {projection: orthographic, background: [0.17, 0.19, 0.23]}}
";
const UNTITLED: &str = "untitled";

#[derive(Data, Clone, Default)]
pub struct OpenScene {
    /// From the project's folder; empty until a new scene is saved.
    path: String,
    /// The history's version that the file holds; unset if none is.
    saved: Option<u64>,
    /// The world's count of opened scenes, when this one was.
    opened: Value,
    /// Changes with each scene that is opened.
    number: u64,
    /// The file's digest as it was last saved or brought in.
    digest: Option<u64>,
    /// Whether the world is about to bring in a change to the file, of a scene that had none unsaved.
    follows: bool,
}

impl Editor<'_> {
    /// From the project's folder, unless the scene has never been saved.
    pub fn scene_path(self) -> Option<String> {
        Some(self.module.scene.borrow().path.clone()).filter(|path| !path.is_empty())
    }

    pub fn scene_name(self) -> String {
        let path = self.scene_path().unwrap_or_else(|| "Untitled".to_owned());
        path.rsplit('/').next().unwrap_or_default().to_owned()
    }

    /// Changes with each scene that is opened.
    pub fn scene_number(self) -> u64 {
        self.module.scene.borrow().number
    }

    pub fn is_unsaved(self) -> bool {
        self.module.scene.borrow().saved != Some(self.module.history.borrow().version())
    }

    pub fn new_scene(self, flat: bool) -> Result<()> {
        self.load_scene(if flat { BLANK_2D } else { BLANK_3D }, "")
    }

    /// It asks nothing; see [`Editor::when_saved`].
    pub fn open_scene(self, path: &str) -> Result<()> {
        self.replace_scene("scene.open", params! { path: path })
    }

    /// Opens a text as if it were the file at `path`, which is empty for none.
    pub fn load_scene(self, text: &str, path: &str) -> Result<()> {
        let name = if path.is_empty() { UNTITLED } else { path };
        self.replace_scene("scene.load", params! { text: text, name: name })
    }

    pub fn save_scene(self, path: Option<String>) -> Result<()> {
        self.refuse_in_play("save the scene")?;
        self.close_entry()?;
        let path = path.or(self.scene_path());
        let path =
            path.ok_or_else(|| Error::invalid("the scene has no file yet; give a `path`"))?;
        self.call("scene.save", params! { path: path, adopt: true })?;
        self.keep_scene()?;
        self.module.scene.borrow_mut().path = self.current_scene()?.0;
        self.module.scene.borrow_mut().digest = self.digest();
        self.mark_saved(true);
        self.keep_recovery(true)
    }

    pub fn mark_saved(self, saved: bool) {
        self.module.scene.borrow_mut().saved =
            saved.then(|| self.module.history.borrow().version());
        self.wake();
    }

    /// The world follows the scene's file, and what it brings in from there is not unsaved.
    pub fn notice_file(self, path: &Path) -> Result<()> {
        if self.is_editing()
            && self
                .scene_path()
                .is_some_and(|own| self.ctx.project().join(own) == path)
        {
            self.absorb_changes()?;
            let (digest, was_saved) = (self.digest(), !self.is_unsaved());
            let scene = &mut *self.module.scene.borrow_mut();
            scene.follows = std::mem::replace(&mut scene.digest, digest) != digest && was_saved;
        }
        Ok(())
    }

    /// Call it in each frame, after the world's changes have been absorbed.
    pub fn follow_file(self) {
        if std::mem::take(&mut self.module.scene.borrow_mut().follows) {
            self.mark_saved(true);
        }
    }

    fn digest(self) -> Option<u64> {
        let content = std::fs::read(self.ctx.project().join(self.scene_path()?)).ok()?;
        Some(BuildHasherDefault::<DefaultHasher>::default().hash_one(content))
    }

    /// Goes back to the file, for want of a snapshot.
    pub fn reopen_scene(self) -> Result<()> {
        match self.scene_path() {
            Some(path) => self.open_scene(&path),
            None => self.adopt_scene(),
        }
    }

    /// Takes the world's scene as the one that is edited, with no history.
    pub fn adopt_scene(self) -> Result<()> {
        let ((path, opened), number) = (self.current_scene()?, self.scene_number() + 1);
        self.module.scene.replace(OpenScene {
            path,
            saved: Some(0),
            opened,
            number,
            ..OpenScene::default()
        });
        self.select([]);
        self.follow_outline()?;
        self.clear_history()
    }

    /// Notes that the world's scene is the same one, whatever was opened meanwhile.
    pub fn keep_scene(self) -> Result<()> {
        self.module.scene.borrow_mut().opened = self.current_scene()?.1;
        Ok(())
    }

    /// Adopts a scene that was opened from outside, and says whether one was.
    pub fn notice_other_scene(self) -> Result<bool> {
        let is_other = self.current_scene()?.1 != self.module.scene.borrow().opened;
        if is_other {
            self.adopt_scene()?;
        }
        Ok(is_other)
    }

    fn replace_scene(self, command: &str, params: Value) -> Result<()> {
        self.refuse_in_play("open another scene")?;
        self.close_entry()?;
        // Recording would copy both scenes whole.
        self.call("world.record", params! { on: false })?;
        match self.call(command, params) {
            Ok(_) => self.adopt_scene(),
            Err(error) => self.drop_changes().and(Err(error)),
        }
    }

    fn current_scene(self) -> Result<(String, Value)> {
        let mut current = self.call("scene.current", Value::Null)?;
        let path = current
            .get("path")
            .and_then(Value::as_str)
            .filter(|path| *path != UNTITLED);
        Ok((
            path.unwrap_or_default().to_owned(),
            current.remove("opened").unwrap_or_default(),
        ))
    }

    fn refuse_in_play(self, deed: &str) -> Result<()> {
        match self.is_editing() {
            true => Ok(()),
            false => Err(Error::invalid(format_args!(
                "stop the game first, to {deed}"
            ))),
        }
    }
}
