//! A headless game that looks at a black page, and ways to read its pictures.

use image::RgbImage;
use keel_tests::{Game, Project, Value, json};

pub const BLACK: [u8; 3] = [0, 0, 0];
pub const RED: [u8; 3] = [255, 0, 0];
pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];

/// Pictures are 320 by 180, so a point is a quarter of a pixel. The orthographic camera `eye` sees
/// 16 by 9 metres, so a metre is 20 pixels and the origin is at (160, 90).
pub struct Page {
    pub game: Game,
    pub project: Project,
}

impl Page {
    pub fn new(more_modules: &[&str]) -> Self {
        let renderer = "renderer: {settings: {shadow_size: 64, msaa: false}}";
        let modules = [&["assets", "world", "input", "ui", renderer], more_modules].concat();
        let project = Project::with_modules(&modules);
        let mut game = project.launch();
        let camera = json!({"projection": "orthographic", "height": 9, "background": BLACK});
        let eye = json!({"transform": {"position": [0, 0, 10]}, "camera": camera});
        game.spawn_entity("eye", eye);
        Self { game, project }
    }

    pub fn with(name: &str, components: Value) -> Self {
        let mut page = Self::new(&[]);
        page.add(name, components);
        page
    }

    pub fn add(&mut self, name: &str, components: Value) {
        self.game.spawn_entity(name, components);
    }

    /// The picture after a write to a component.
    pub fn after(&mut self, entity: &str, component: &str, fields: Value) -> Picture {
        self.game.set(entity, component, fields);
        self.picture()
    }

    pub fn picture(&mut self) -> Picture {
        Picture::take(&mut self.game, &self.project)
    }

    /// Waits for a picture that comes by itself, as after a frame or a change to a file.
    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Picture) -> bool) {
        let project = &self.project;
        self.game
            .until(what, |game| holds(&Picture::take(game, project)));
    }
}

/// Opens a scene with these entities.
pub fn open(game: &mut Game, project: &Project, entities: &str) {
    project.write("scene.yaml", format!("format: 1\nentities:\n{entities}"));
    game.call("scene.open", json!({"path": "scene.yaml"}));
}

#[derive(PartialEq)]
pub struct Picture(pub RgbImage);

impl Picture {
    pub fn take(game: &mut Game, project: &Project) -> Self {
        let params = json!({"path": "shot.png", "width": 320, "height": 180});
        game.call("render.screenshot", params);
        Self(image::open(project.path("shot.png")).unwrap().to_rgb8())
    }

    pub fn at(&self, x: u32, y: u32) -> [u8; 3] {
        self.0[(x, y)].0
    }

    pub fn count(&self, color: [u8; 3]) -> usize {
        self.0.pixels().filter(|pixel| pixel.0 == color).count()
    }

    /// The box around all that is not dark.
    pub fn ink(&self) -> Ink {
        self.ink_in(0..self.0.height())
    }

    pub fn ink_in(&self, rows: std::ops::Range<u32>) -> Ink {
        let lit = self.0.enumerate_pixels();
        let lit = lit.filter(|(_, y, pixel)| rows.contains(y) && pixel.0.iter().any(|p| *p > 100));
        let (xs, ys): (Vec<_>, Vec<_>) = lit.map(|(x, y, _)| (x as i32, y as i32)).unzip();
        let span = |all: &[i32]| Some((*all.iter().min()?, all.iter().max()? + 1));
        let ((left, right), (top, bottom)) = span(&xs).zip(span(&ys)).unwrap_or_default();
        Ink {
            left,
            top,
            right,
            bottom,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ink {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Ink {
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    /// Whether its middle is within two pixels of this.
    pub fn is_at(self, x: i32, y: i32) -> bool {
        (self.left + self.right - 2 * x).abs() <= 4 && (self.top + self.bottom - 2 * y).abs() <= 4
    }
}
