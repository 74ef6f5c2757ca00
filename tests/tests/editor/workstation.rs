//! An editor under Xvfb, and a user who finds its widgets by name.
//!
//! A widget is named `Panel/name`, as `editor.widgets` lists it. Each action waits until the editor
//! has handled it.

use std::thread::sleep;
use std::time::{Duration, Instant};

use image::RgbImage;
use keel_tests::{Display, Game, Project, Value, json};
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, ImageFormat};
use x11rb::rust_connection::RustConnection;

/// A camera, a sun, a floor, and a crate with a lid.
pub const SCENE: &str = "format: 1
entities:
  - {name: eye, components: {transform: {position: [0, 3, 8], rotation: [-20, 0, 0]}, camera: {}}}
  - {name: sun, components: {transform: {position: [-3, 3, 0], rotation: [-50, 30, 0]}, light: {shadows: false}}}
  - {name: floor, components: {transform: {position: [0, -0.25, 0], scale: [10, 0.5, 10]}, mesh: {color: [0.4, 0.5, 0.4]}, collider3d: {}}}
  - {name: crate, components: {transform: {position: [0, 0.5, 0]}, mesh: {color: [0.1, 0.2, 1]}}}
  - {name: lid, parent: crate, components: {transform: {position: [0, 0.6, 0], scale: [0.5, 0.2, 0.5]}, mesh: {}}}
";
pub const MODULES: [&str; 6] = [
    "assets",
    "world: {settings: {mode: edit}}",
    "input",
    "renderer: {settings: {shadow_size: 256}}",
    "window: {settings: {width: 1400, height: 880}}",
    "editor",
];
/// Longer than the editor takes two clicks for a double one.
const BETWEEN_CLICKS: Duration = Duration::from_millis(450);

/// A point of the window, in real pixels.
pub type Point = [f64; 2];

/// The fields are in the order in which they must end.
pub struct Workstation {
    pub game: Game,
    pub project: Project,
    connection: RustConnection,
    pub display: Display,
    window: u32,
    pointer: Point,
    last_click: Option<(Point, Instant)>,
}

/// A project with this start scene, in `scenes/main.yaml`, that runs [`MODULES`] and these.
pub fn project(scene: &str, more: &[&str]) -> Project {
    let project = Project::with_modules(&[&MODULES, more].concat());
    project.write(
        "keel.yaml",
        project.read("keel.yaml") + "scene: scenes/main.yaml\n",
    );
    project.write("scenes/main.yaml", scene);
    project
}

/// How many of a picture's pixels are of some colour.
pub fn count(picture: &RgbImage, is: impl Fn([u8; 3]) -> bool) -> usize {
    picture.pixels().filter(|pixel| is(pixel.0)).count()
}

/// The colour of [`SCENE`]'s crate, which nothing in the interface has.
pub fn is_blue([red, green, blue]: [u8; 3]) -> bool {
    red < 40 && green < 70 && blue > 110
}

impl Workstation {
    /// The editor on [`SCENE`], with these modules besides its own.
    pub fn open(test: &str, more: &[&str]) -> Option<Self> {
        Self::on(test, project(SCENE, more))
    }

    pub fn on(test: &str, project: Project) -> Option<Self> {
        Some(Self::launch(
            Display::start(test)?,
            project,
            &["keel.yaml"],
            "1",
        ))
    }

    /// Runs `keel run ARGUMENTS`, on a desktop with this many real pixels to one of its own.
    pub fn launch(display: Display, project: Project, arguments: &[&str], scale: &str) -> Self {
        let mut command = project.keel(&["run", "--rpc"]);
        command
            .args(arguments)
            .env("DISPLAY", display.name())
            .env("WINIT_X11_SCALE_FACTOR", scale);
        for variable in ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"] {
            command.env(variable, project.temporary());
        }
        // Compiled shaders are shared, which saves each test seconds.
        let game = Game::spawn(command.env(
            "MESA_SHADER_CACHE_DIR",
            keel_tests::build_folder().join("shader_cache"),
        ));
        let connection = x11rb::connect(Some(display.name())).unwrap().0;
        let mut station = Self {
            game,
            project,
            connection,
            display,
            window: 0,
            pointer: [0.0; 2],
            last_click: None,
        };
        station.find_window();
        station
    }

    /// Takes the window that is on the display now, and gives it the keyboard.
    pub fn find_window(&mut self) {
        let window = self
            .display
            .xdotool("search --sync --onlyvisible --name Keel");
        self.display
            .xdotool(&format!("windowfocus --sync {window}"));
        self.window = window.parse().unwrap();
        _ = self.game.try_call("editor.widgets", json!({}));
    }

    /// Kills the editor if it still runs, as a crash would, and starts it again.
    pub fn relaunch(self, arguments: &[&str]) -> Self {
        self.game.kill();
        drop(self.connection);
        Self::launch(self.display, self.project, arguments, "1")
    }

    /// `editor.status`, once all input has been handled.
    #[track_caller]
    pub fn status(&mut self) -> Value {
        self.game.call("editor.status", json!({}))
    }

    /// The names of the selected entities.
    #[track_caller]
    pub fn selection(&mut self) -> Vec<String> {
        let selection = self.status()["selection"].take();
        let mut name = |id| {
            self.game.call("world.get", json!({"entity": id}))["name"]
                .as_str()
                .unwrap()
                .to_owned()
        };
        selection
            .as_array()
            .unwrap()
            .iter()
            .map(&mut name)
            .collect()
    }

    /// Each widget in sight, with its top left and its bottom right.
    #[track_caller]
    pub fn widgets(&mut self) -> Vec<(String, [Point; 2])> {
        // A swap of the editor fails the call that is waiting.
        let listed = self.game.try_call("editor.widgets", json!({}));
        let listed = listed.unwrap_or_else(|_| self.game.call("editor.widgets", json!({})));
        let read = |widget: &Value| {
            let name = format!(
                "{}/{}",
                widget["panel"].as_str().unwrap(),
                widget["name"].as_str().unwrap()
            );
            (
                name,
                ["min", "max"]
                    .map(|corner| serde_json::from_value(widget[corner].clone()).unwrap()),
            )
        };
        listed["widgets"]
            .as_array()
            .unwrap()
            .iter()
            .map(read)
            .collect()
    }

    #[track_caller]
    pub fn sees(&mut self, widget: &str) -> bool {
        self.widgets().iter().any(|(name, _)| name == widget)
    }

    /// Waits for a widget, and gives its corners. Of several, it is the last that was drawn.
    #[track_caller]
    pub fn area(&mut self, widget: &str) -> [Point; 2] {
        let deadline = Instant::now() + Duration::from_secs(20);
        loop {
            let widgets = self.widgets();
            if let Some((_, area)) = widgets.iter().rfind(|(name, _)| name == widget) {
                return *area;
            }
            if Instant::now() > deadline {
                self.screenshot("missing");
                let names: Vec<_> = widgets.into_iter().map(|(name, _)| name).collect();
                panic!(
                    "there is no {widget:?} among {names:?}; the log:\n{}",
                    self.game.log()
                );
            }
        }
    }

    /// A point of a widget, from `[0, 0]` at its top left to `[1, 1]`.
    #[track_caller]
    pub fn point(&mut self, widget: &str, part: Point) -> Point {
        let [min, max] = self.area(widget);
        [0, 1].map(|axis| min[axis] + (max[axis] - min[axis]) * part[axis])
    }

    #[track_caller]
    pub fn centre(&mut self, widget: &str) -> Point {
        self.point(widget, [0.5, 0.5])
    }

    /// Runs xdotool, and waits until the editor has handled what it did.
    #[track_caller]
    pub fn xdotool(&mut self, words: &str) {
        self.display.xdotool(words);
        self.widgets();
    }

    #[track_caller]
    pub fn move_to(&mut self, [x, y]: Point) {
        self.pointer = [x, y];
        self.xdotool(&format!("mousemove --window {} {x:.0} {y:.0}", self.window));
    }

    /// Buttons are numbered 1, 2 and 3 from the left.
    #[track_caller]
    pub fn click_at(&mut self, point: Point, button: u8) {
        self.move_to(point);
        self.part_clicks();
        self.xdotool(&format!("mousedown {button} mouseup {button}"));
        self.last_click = Some((point, Instant::now()));
    }

    #[track_caller]
    pub fn click(&mut self, widget: &str) {
        let point = self.centre(widget);
        self.click_at(point, 1);
    }

    #[track_caller]
    pub fn right_click(&mut self, widget: &str) {
        let point = self.centre(widget);
        self.click_at(point, 3);
    }

    #[track_caller]
    pub fn double_click(&mut self, widget: &str) {
        let point = self.centre(widget);
        self.move_to(point);
        self.part_clicks();
        self.xdotool("mousedown 1 mouseup 1 mousedown 1 mouseup 1");
        self.last_click = Some((point, Instant::now()));
    }

    /// Does something while a key is held, such as `ctrl`.
    #[track_caller]
    pub fn holding(&mut self, key: &str, deed: impl FnOnce(&mut Self)) {
        self.xdotool(&format!("keydown {key}"));
        deed(self);
        self.xdotool(&format!("keyup {key}"));
    }

    /// Presses a button at one point and moves to another in several steps. It is still held.
    #[track_caller]
    pub fn pull(&mut self, from: Point, to: Point, button: u8) {
        self.move_to(from);
        self.part_clicks();
        self.xdotool(&format!("mousedown {button}"));
        self.last_click = Some((from, Instant::now()));
        for part in [0.3, 0.7, 1.0] {
            self.move_to([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part));
        }
    }

    #[track_caller]
    pub fn drag_between(&mut self, from: Point, to: Point) {
        self.pull(from, to, 1);
        self.xdotool("mouseup 1");
    }

    #[track_caller]
    pub fn drag(&mut self, widget: &str, onto: &str) {
        let (from, to) = (self.centre(widget), self.centre(onto));
        self.drag_between(from, to);
    }

    #[track_caller]
    pub fn drag_by(&mut self, widget: &str, [across, down]: Point) {
        let from = self.centre(widget);
        self.drag_between(from, [from[0] + across, from[1] + down]);
    }

    /// Presses keys as xdotool names them, one after another: `"ctrl+a Delete"`.
    #[track_caller]
    pub fn keys(&mut self, keys: &str) {
        self.xdotool(&format!("key --delay 0 {keys}"));
    }

    /// Types ASCII text.
    #[track_caller]
    pub fn write(&mut self, text: &str) {
        let keys: Vec<_> = text
            .chars()
            .map(|letter| format!("0x{:x}", u32::from(letter)))
            .collect();
        self.keys(&keys.join(" "));
    }

    /// Clicks a field, replaces its text or its number, and presses Enter.
    #[track_caller]
    pub fn fill(&mut self, widget: &str, text: &str) {
        self.click(widget);
        self.keys("ctrl+a");
        self.write(text);
        self.keys("Return");
    }

    /// Clicks through the menu bar: `["Create", "Light", "Sun"]`.
    #[track_caller]
    pub fn menu(&mut self, path: &[&str]) {
        path.iter()
            .for_each(|item| self.click(&format!("Menu/{item}")));
    }

    /// Opens a panel from the Window menu, and brings it to the front.
    #[track_caller]
    pub fn show(&mut self, panel: &str) {
        self.menu(&["Window", panel]);
    }

    /// Does what a window manager does when the close button is clicked.
    pub fn click_close(&self) {
        let atom = |name: &str| {
            self.connection
                .intern_atom(false, name.as_bytes())
                .unwrap()
                .reply()
                .unwrap()
                .atom
        };
        let event = ClientMessageEvent::new(
            32,
            self.window,
            atom("WM_PROTOCOLS"),
            [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0],
        );
        self.connection
            .send_event(false, self.window, EventMask::NO_EVENT, event)
            .unwrap()
            .check()
            .unwrap();
    }

    pub fn title(&self) -> String {
        self.display
            .xdotool(&format!("getwindowname {}", self.window))
    }

    /// What the window shows. It may trail the editor by a frame or two, so wait for what is expected.
    pub fn picture(&self) -> RgbImage {
        let size = self
            .connection
            .get_geometry(self.window)
            .unwrap()
            .reply()
            .unwrap();
        let image = self.connection.get_image(
            ImageFormat::Z_PIXMAP,
            self.window,
            0,
            0,
            size.width,
            size.height,
            !0,
        );
        let pixels = image.unwrap().reply().unwrap().data;
        let pixels = pixels
            .chunks(4)
            .flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]);
        RgbImage::from_raw(size.width.into(), size.height.into(), pixels.collect()).unwrap()
    }

    /// Waits until the window shows something.
    #[track_caller]
    pub fn until_shown(&mut self, what: &str, holds: impl Fn(&RgbImage) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !holds(&self.picture()) {
            assert!(
                Instant::now() < deadline,
                "the window never showed {what}; the log:\n{}",
                self.game.log()
            );
            self.widgets();
        }
    }

    /// Saves the window as `NAME.png` in the folder that `KEEL_SCREENSHOTS` names, if it names one.
    pub fn screenshot(&mut self, name: &str) {
        if let Some(folder) = std::env::var_os("KEEL_SCREENSHOTS") {
            sleep(Duration::from_millis(800));
            self.picture()
                .save(std::path::Path::new(&folder).join(format!("{name}.png")))
                .unwrap();
        }
    }

    /// Waits if a click here and now would make a double one with the last.
    fn part_clicks(&mut self) {
        if let Some((point, when)) = self.last_click
            && (point[0] - self.pointer[0]).hypot(point[1] - self.pointer[1]) < 16.0
        {
            sleep(BETWEEN_CLICKS.saturating_sub(when.elapsed()));
            self.widgets();
        }
    }
}
