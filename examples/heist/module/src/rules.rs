//! Starting, winning and losing, and the screens that say so.

use keel::script::prelude::*;
use keel::standard::ui::{Label, Panel};

use crate::guard::Guard;
use crate::thief::Thief;

const SCENE: &str = "scenes/museum.yaml";
/// The global that has a reopened scene skip its title.
const RETRY: &str = "retry";
/// How near to the exit the diamond must come, in metres.
const EXIT_RADIUS: f32 = 1.3;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Stage {
    #[default]
    Title,
    Playing,
    Won,
    Lost,
}

/// Runs one attempt, from the title to its end.
#[derive(Class, Clone, Default)]
pub struct Rules {
    pub stage: Stage,
    pub thief: Entity,
    pub exit: Entity,
    /// How often the guards have begun a chase.
    pub alarms: u32,
    chased: bool,
    seconds: f32,
}

impl Script for Rules {
    fn create(&mut self, api: &Api) -> Result<()> {
        let retry = api.world().global(RETRY)?.unwrap_or(false);
        self.enter(api, if retry { Stage::Playing } else { Stage::Title })
    }

    fn update(&mut self, api: &Api) -> Result<()> {
        for order in ["confirm", "back"] {
            if api.input().action(order)?.pressed {
                return self.obey(api, order);
            }
        }
        if self.stage != Stage::Playing {
            return Ok(());
        }
        self.seconds += api.dt();
        let thief = api.script::<Thief>(self.thief)?.unwrap_or_default();
        self.watch_guards(api)?;
        self.show_progress(api, &thief)?;
        let at = api.world().placements(&[self.thief, self.exit])?;
        if thief.has_diamond && at[0].position.distance(at[1].position) < EXIT_RADIUS {
            self.enter(api, Stage::Won)?;
        }
        Ok(())
    }

    fn message(&mut self, api: &Api, note: &Note) -> Result<()> {
        self.obey(api, &note.name)
    }
}

impl Rules {
    fn obey(&mut self, api: &Api, order: &str) -> Result<()> {
        match (order, self.stage) {
            ("confirm", Stage::Title) => self.enter(api, Stage::Playing),
            ("confirm", Stage::Won | Stage::Lost) => reopen(api, true),
            ("back", Stage::Title) => api.quit(),
            ("back", _) => reopen(api, false),
            ("caught", Stage::Playing) => self.enter(api, Stage::Lost),
            _ => Ok(()),
        }
    }

    fn enter(&mut self, api: &Api, stage: Stage) -> Result<()> {
        self.stage = stage;
        api.send(self.thief, "at_large", &(stage == Stage::Playing))?;
        let screens = [
            ("title screen", Stage::Title),
            ("hud", Stage::Playing),
            ("win screen", Stage::Won),
            ("loss screen", Stage::Lost),
        ];
        for (screen, shown_in) in screens {
            api.world()
                .enable::<Panel>(api.find(screen)?, stage == shown_in)?;
        }
        match stage {
            Stage::Title => Ok(()),
            Stage::Playing => api.play_sound("sounds/take.wav"),
            Stage::Won => {
                let record = match self.alarms {
                    0 => "never seen".to_owned(),
                    1 => "seen once".to_owned(),
                    times => format!("seen {times} times"),
                };
                write(
                    api,
                    "record",
                    format!("Out in {}, and {record}.", self.clock()),
                )?;
                api.play_sound("sounds/win.wav")
            }
            Stage::Lost => api.play_sound("sounds/loss.wav"),
        }
    }

    fn watch_guards(&mut self, api: &Api) -> Result<()> {
        let (mut chased, mut sought) = (false, false);
        for guard in api.world().tagged("guard")? {
            let guard = api.script::<Guard>(guard)?.unwrap_or_default();
            chased |= guard.mood() == "chasing";
            sought |= matches!(guard.mood(), "wary" | "called");
        }
        self.alarms += u32::from(chased && !self.chased);
        self.chased = chased;
        api.world().enable::<Panel>(api.find("seen")?, chased)?;
        api.world()
            .enable::<Panel>(api.find("sought")?, sought && !chased)
    }

    fn show_progress(&self, api: &Api, thief: &Thief) -> Result<()> {
        let goal = match (thief.has_key, thief.has_diamond) {
            (_, true) => "3 / 3    Get back to the van",
            (true, _) => "2 / 3    Take the diamond from the vault upstairs",
            _ => "1 / 3    Find the key in the office, on the right",
        };
        write(api, "goal", goal.to_owned())?;
        write(
            api,
            "pockets",
            format!("Bottles  {}      {}", thief.bottles, self.clock()),
        )
    }

    fn clock(&self) -> String {
        let seconds = self.seconds as u32;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}

fn reopen(api: &Api, retry: bool) -> Result<()> {
    api.world().set_global(RETRY, &retry)?;
    api.open_scene(SCENE)
}

fn write(api: &Api, name: &str, text: String) -> Result<()> {
    let entity = api.find(name)?;
    let label: Label = api.world().get(entity)?.unwrap_or_default();
    api.world().set(entity, &Label { text, ..label })
}
