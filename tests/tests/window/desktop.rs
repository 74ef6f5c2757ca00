//! A game in a window, and the player and window manager that it lacks under Xvfb.

use keel_tests::{Display, Game, Project, Value, json};
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, EventMask, ImageFormat, InputFocus,
};
use x11rb::rust_connection::RustConnection;

pub const WINDOW: &str = "window: {settings: {title: Trial, width: 200, height: 100}}";
pub const INPUT: &str = "input: {settings: {actions: {jump: [Space]}, axes: {steer: {}}}}";
pub const RENDERER: &str = "renderer: {settings: {shadow_size: 64}}";

/// The fields are in the order in which they must end.
pub struct Desktop {
    pub game: Game,
    pub project: Project,
    pub screen: Screen,
    pub display: Display,
}

pub struct Screen {
    pub connection: RustConnection,
    pub window: u32,
}

impl Desktop {
    /// A paused game whose window has the focus and draws nothing.
    pub fn blank(test: &str) -> Option<Self> {
        Self::open(test, &[WINDOW, INPUT, "input_probe"])
    }

    /// The same, showing a red cube in the middle of a blue sky.
    pub fn with_cube(test: &str) -> Option<Self> {
        let mut desktop = Self::open(test, &[WINDOW, INPUT, "assets", "world", RENDERER])?;
        let blue = [0, 0, 1];
        let eye = json!({
            "transform": {"position": [0, 0, 3]},
            "camera": {},
            "fly_camera": {"speed": 1},
            "light": {},
            "sky": {"zenith": blue, "horizon": blue, "ground": blue, "ambient": 0},
        });
        desktop.game.spawn_entity("eye", eye);
        let cube = json!({"transform": {}, "mesh": {"color": [1, 0, 0]}});
        desktop.game.spawn_entity("cube", cube);
        desktop.until("drew the cube", |screen| screen.is_red(100, 50));
        Some(desktop)
    }

    pub fn open(test: &str, modules: &[&str]) -> Option<Self> {
        Self::open_scaled(test, modules, "1")
    }

    /// On a desktop with this many real pixels to one of its own.
    pub fn open_scaled(test: &str, modules: &[&str], scale: &str) -> Option<Self> {
        let (display, project) = (Display::start(test)?, Project::with_modules(modules));
        let mut command = project.keel(&["run", "keel.yaml", "--rpc", "--paused"]);
        command.env("DISPLAY", display.name());
        let game = Game::spawn(command.env("WINIT_X11_SCALE_FACTOR", scale));
        let window = display.xdotool("search --sync --onlyvisible --name Trial");
        display.xdotool(&format!("windowfocus --sync {window}"));
        let screen = Screen {
            connection: x11rb::connect(Some(display.name())).unwrap().0,
            window: window.parse().unwrap(),
        };
        Some(Self {
            game,
            project,
            screen,
            display,
        })
    }

    /// Runs xdotool, with `@` for the window.
    #[track_caller]
    pub fn xdotool(&self, words: &str) -> String {
        (self.display).xdotool(&words.replace('@', &self.screen.window.to_string()))
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Screen) -> bool) {
        self.game.until(what, |_| holds(&self.screen));
    }

    /// Steps until a watched topic has had this many messages, and returns one field of each.
    #[track_caller]
    pub fn until_sent(&mut self, topic: &str, field: &str, count: usize) -> Vec<Value> {
        let mut seen = Vec::new();
        self.game.until(&format!("sent {topic}"), |game| {
            game.step(1);
            let taken = game.call("bus.take", json!({"topic": topic}));
            seen.extend(taken.as_array().unwrap().iter().map(|m| m[field].clone()));
            seen.len() >= count
        });
        seen
    }

    /// Steps until the probe has seen something, and returns all that it has seen.
    #[track_caller]
    pub fn until_probe(&mut self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        self.game.until(what, |game| {
            game.step(1);
            holds(&game.call("probe.steps", json!({})))
        });
        self.game.call("probe.steps", json!({}))
    }
}

impl Screen {
    /// The red, green and blue that the window shows at a pixel.
    pub fn pixel(&self, x: i16, y: i16) -> [u8; 3] {
        let image = (self.connection).get_image(ImageFormat::Z_PIXMAP, self.window, x, y, 1, 1, !0);
        let bytes = image.unwrap().reply().unwrap().data;
        [bytes[2], bytes[1], bytes[0]]
    }

    pub fn is_red(&self, x: i16, y: i16) -> bool {
        matches!(self.pixel(x, y), [200..=255, 0..100, 0..100])
    }

    pub fn is_blue(&self, x: i16, y: i16) -> bool {
        matches!(self.pixel(x, y), [0..100, 0..100, 200..=255])
    }

    pub fn drop_focus(&self) {
        let (nobody, now) = (x11rb::NONE, x11rb::CURRENT_TIME);
        let set = self
            .connection
            .set_input_focus(InputFocus::NONE, nobody, now);
        set.unwrap().check().unwrap();
    }

    /// Does what a window manager does when the close button is clicked.
    pub fn click_close(&self) {
        self.tell("WM_PROTOCOLS", [self.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
    }

    pub fn atom(&self, name: &str) -> u32 {
        let atom = self.connection.intern_atom(false, name.as_bytes());
        atom.unwrap().reply().unwrap().atom
    }

    pub fn has_property(&self, name: &str) -> bool {
        let properties = self.connection.list_properties(self.window).unwrap();
        properties.reply().unwrap().atoms.contains(&self.atom(name))
    }

    /// Sends the window a client message.
    pub fn tell(&self, kind: &str, data: [u32; 5]) {
        let event = ClientMessageEvent::new(32, self.window, self.atom(kind), data);
        let sent = (self.connection).send_event(false, self.window, EventMask::NO_EVENT, event);
        sent.unwrap().check().unwrap();
    }
}
