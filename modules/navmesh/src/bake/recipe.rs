//! Bake settings, checked and with nothing left open.

use keel::prelude::*;
use keel::standard::navigation::NavMesh;

use crate::level::digest;

/// How many cells a radius spans by default. A gap is then open from 1.4 times an agent's width.
const CELLS_A_RADIUS: f64 = 4.0;
const MOST_CELLS_A_RADIUS: u16 = 64;
/// rerecast keeps the room above a voxel in a byte.
const MOST_CELLS_A_HEIGHT: u16 = 255;
/// Keeps a quotient such as 0.6 / 0.3 from rounding the wrong way.
const SLACK: f64 = 1e-4;

#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct Recipe {
    pub radius: f32,
    pub height: f32,
    pub climb: f32,
    pub slope: f32,
    pub cell_size: f64,
    pub cell_height: f64,
    /// Whether the level is 2D.
    pub flat: bool,
}

impl Recipe {
    pub fn new(settings: &NavMesh, flat: bool) -> Self {
        let &NavMesh {
            radius,
            height,
            climb,
            slope,
            ..
        } = settings;
        let chosen = |size: Option<f32>| size.filter(|size| *size != 0.0).map(f64::from);
        let (wide, tall, step) = (f64::from(radius), f64::from(height), f64::from(climb));
        // A slope is lost unless its rise over two cells is less than a step.
        let cells = if flat {
            CELLS_A_RADIUS
        } else {
            (3.0 * wide / step - SLACK).ceil()
        };
        let cell_size = chosen(settings.cell_size)
            .unwrap_or(wide / cells.clamp(CELLS_A_RADIUS, 2.0 * CELLS_A_RADIUS));
        let cell_height = chosen(settings.cell_height).unwrap_or((step / 8.0).max(tall / 128.0));
        match flat {
            true => Self {
                radius,
                height: 1.0,
                climb: 0.0,
                slope: 45.0,
                cell_size,
                cell_height: 0.125,
                flat,
            },
            false => Self {
                radius,
                height,
                climb,
                slope,
                cell_size,
                cell_height,
                flat,
            },
        }
    }

    pub fn check(&self) -> Result<(), String> {
        let Self {
            radius,
            height,
            climb,
            ..
        } = *self;
        let (cell_size, cell_height) = (self.cell_size as f32, self.cell_height as f32);
        let sizes = [
            ("radius", radius),
            ("height", height),
            ("cell_size", cell_size),
            ("cell_height", cell_height),
        ];
        if let Some((name, size)) = sizes
            .into_iter()
            .find(|(_, size)| !size.is_finite() || *size <= 0.0)
        {
            return Err(format!("`{name}` is {size}; make it a length above zero"));
        }
        if !(0.0..height).contains(&climb) {
            return Err(format!(
                "`climb` is {climb}; make it less than `height`, which is {height}"
            ));
        }
        let too_fine = |name, size, whole, length: f32, most: u16| {
            let least = length / f32::from(most);
            Err(format!(
                "a `{name}` of {size} m would need too much memory for a {whole} of {length} m; make it {least} or more"
            ))
        };
        if self.radius_cells() > MOST_CELLS_A_RADIUS {
            return too_fine(
                "cell_size",
                cell_size,
                "radius",
                radius,
                MOST_CELLS_A_RADIUS,
            );
        }
        if self.height_cells() > MOST_CELLS_A_HEIGHT {
            return too_fine(
                "cell_height",
                cell_height,
                "height",
                height,
                MOST_CELLS_A_HEIGHT,
            );
        }
        match self.height_cells() < 2 {
            true => Err(format!(
                "`cell_height` is {cell_height}; make it less than `height`, which is {height}"
            )),
            false => Ok(()),
        }
    }

    pub fn digest(&self) -> u64 {
        digest(self)
    }

    pub fn radius_cells(&self) -> u16 {
        (f64::from(self.radius) / self.cell_size - SLACK)
            .ceil()
            .max(1.0) as u16
    }

    pub fn height_cells(&self) -> u16 {
        (f64::from(self.height) / self.cell_height - SLACK).ceil() as u16
    }

    pub fn climb_cells(&self) -> u16 {
        ((f64::from(self.climb) / self.cell_height + SLACK) as u16).min(self.height_cells() - 1)
    }

    /// How many cells round a tile can bear on it.
    pub fn margin(&self) -> i32 {
        i32::from(self.radius_cells()) + 3
    }

    /// Ground on two sides of a tile's border is one floor if it differs by less than this: more
    /// than a step, and less than a storey.
    pub fn seam_height(&self) -> f32 {
        self.height.midpoint(self.climb)
    }
}
