//! Which modules the game uses.

use std::collections::BTreeSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

use crate::config::{Config, Entry};

/// The standard modules that a game may do without, and the signs that it uses one: the names of
/// its components, commands, files and functions. A sign is a whole word, or with `*` a part of one.
const SIGNS: [(&str, &str); 12] = [
    ("physics2d", "*2d* *tilemap*"),
    ("physics3d", "*3d*"),
    (
        "tilemap",
        "*tilemap* *sprite_animation* *spriteanimation* *.tmx",
    ),
    ("animation", "*animat* *clipended*"),
    (
        "ui",
        "ui ui.* *panel* *label* *button* frame_rate framerate",
    ),
    ("audio", "*audio* *sound* *.wav *.ogg *.mp3 *.flac"),
    (
        "behavior",
        "*behavior* *blackboard* *.btree bt.* set_key *treeservice*",
    ),
    (
        "perception",
        "*percei* *percept* *sense* *noise* report_damage",
    ),
    (
        "navmesh",
        "nav* *tactics* *.query move_to moveto follow stop_moving find_place findplace patrol wander flee",
    ),
    ("net", "net net.* net_* netmessage networked viewer"),
    ("timeline", "timeline.*"),
    ("scripting", "script script.* scripting send_message"),
];
/// The rest of those that a game runs.
const OTHERS: &str = "assets world input remote renderer window gamepad csharp";

/// Whether it is the engine's own module of that name, and not the game's or an add-on.
pub fn is_standard(entry: &Entry) -> bool {
    let Some(library) = &entry.library else {
        let mut names = OTHERS.split(' ').chain(SIGNS.map(|(name, _)| name));
        return names.any(|name| name == entry.name);
    };
    let engine = std::env::current_exe().unwrap_or_default();
    let own = engine.with_file_name(format!("{DLL_PREFIX}keel_{}{DLL_SUFFIX}", entry.name));
    own.canonicalize().ok() == library.canonicalize().ok()
}

/// What is known of a game's needs.
pub struct Evidence<'a> {
    pub words: &'a BTreeSet<String>,
    /// Whether it has modules of its own, and whether the source of any is not in the project.
    pub has_libraries: bool,
    pub has_unread_code: bool,
    pub has_csharp: bool,
}

impl Evidence<'_> {
    /// Takes the unused modules out of a config, and gives their names.
    pub fn trim(&self, config: &mut Config) -> Vec<String> {
        let unused = config.modules.extract_if(.., |entry| !self.shows(entry));
        unused.map(|entry| entry.name).collect()
    }

    fn shows(&self, entry: &Entry) -> bool {
        let signs = SIGNS.iter().find(|(name, _)| *name == entry.name);
        let is_signed = || signs.is_none_or(|(_, signs)| signs.split(' ').any(|it| self.has(it)));
        match &*entry.name {
            _ if !is_standard(entry) => true,
            "csharp" => self.has_csharp,
            _ if entry.named => true,
            "timeline" => is_signed(),
            "scripting" if self.has_libraries || self.has_csharp => true,
            "net" if !entry.settings.entries().is_empty() => true,
            _ => self.has_unread_code || is_signed(),
        }
    }

    fn has(&self, sign: &str) -> bool {
        let (part, mut words) = (sign.trim_matches('*'), self.words.iter());
        match (sign.starts_with('*'), sign.ends_with('*')) {
            (true, true) => words.any(|word| word.contains(part) && !word.starts_with("asset:")),
            (true, false) => words.any(|word| word.ends_with(part)),
            (false, true) => words.any(|word| word.starts_with(part)),
            (false, false) => self.words.contains(part),
        }
    }
}
