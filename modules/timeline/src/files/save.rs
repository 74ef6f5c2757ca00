//! Writes the take as a replay file.

use std::io::Write;

use keel::prelude::*;

use super::format::{self, Opening, Passage};
use crate::Timeline;
use crate::recording::Recording;

/// Damage costs at most this many steps before it.
const PASSAGE_STEPS: u64 = 30;

#[derive(Data, Clone, Default)]
pub struct Params {
    /// Relative to the project.
    #[keel(required)]
    path: String,
    /// The file begins at the last snapshot up to this step.
    from: Option<u64>,
    /// Its last step.
    to: Option<u64>,
}

impl Timeline {
    pub fn save(&mut self, ctx: &Context, params: Params) -> Result<Value> {
        self.land_keyframe();
        let (edition, makings) = (self.sources.edition(ctx), self.sources.makings(ctx));
        let recording = self.recording()?;
        let to = params.to.unwrap_or(recording.take.end());
        let from = params.from.unwrap_or(recording.start());
        recording
            .check("from", from)
            .and(recording.check("to", to))?;
        if from > to {
            return Err(Error::invalid(format_args!(
                "from: {from} is after the last step, {to}"
            )));
        }
        if to > recording.take.end() {
            return Err(Error::invalid(format_args!(
                "to: step {to} has not been run since the last change; seek there first"
            )));
        }
        // One set of code and files must give all of it, so it begins after the last change.
        let made_by = recording.take.edition(to);
        let keyframes = recording
            .take
            .keyframes
            .iter()
            .rev()
            .filter(|keyframe| keyframe.step <= to);
        let alike: Vec<_> = keyframes
            .take_while(|keyframe| keyframe.edition == made_by)
            .collect();
        let first = alike
            .iter()
            .find(|keyframe| keyframe.step <= from)
            .or(alike.last());
        let opening = Opening {
            snapshot: first
                .ok_or_else(|| Error::new("the recording has no snapshot"))?
                .snapshot()?,
            makings: if made_by == edition {
                makings
            } else {
                recording.makings.clone()
            },
            last: Some(to),
        };
        let path = super::locate(ctx, &params.path);
        keel::replace_file(&path, |file| write(file, &opening, recording, to))?;
        Ok(Value::map([
            ("start", opening.snapshot.at.step.into()),
            ("end", to.into()),
        ]))
    }
}

fn write(
    file: &mut dyn Write,
    opening: &Opening,
    recording: &mut Recording,
    to: u64,
) -> Result<()> {
    file.write_all(&opening.encode())?;
    for first in (opening.snapshot.at.step + 1..=to).step_by(PASSAGE_STEPS as usize) {
        let mut passage = Passage {
            last: to.min(first + PASSAGE_STEPS - 1),
            ..Passage::default()
        };
        for step in first..=passage.last {
            passage.inputs.append(&mut recording.inputs_of(step)?);
            passage.traces.extend(recording.take.traces.get(step)?);
        }
        let mut record = Vec::new();
        format::append(&passage, &mut record);
        file.write_all(&record)?;
    }
    Ok(())
}
