//! What a script can do.

use std::cell::Cell;
use std::convert::identity;

use glam::{Quat, Vec3};

use super::column::{POSITION, ROTATION, SCALE, Transforms};
use super::{Scripting, ScriptingClient, Timer};
use crate::standard::Transform;
use crate::standard::audio::Audio;
use crate::standard::behavior::Blackboards;
use crate::standard::input::{Input, InputClient};
use crate::standard::navigation::{NavAgents, Navigation, Tactics};
use crate::standard::net::{Net, NetClient};
use crate::standard::perception::Perception;
use crate::standard::physics::{Physics2d, Physics2dClient, Physics3d, Physics3dClient};
use crate::standard::render::Line;
use crate::standard::window::Cursor;
use crate::world::{Component, Random, World};
use crate::{Asset, Color, Context, Data, Declaration, Entity, Error, Reply, Result, Value};

/// The game, as the script of one entity sees it. A script reads its own writes at once.
pub struct Api<'a> {
    ctx: &'a Context,
    pub(super) entity: Entity,
    class: &'static str,
    dt: f32,
    pub(super) transforms: Transforms<'a>,
    /// Set by a call that may reach the world, and with `lacks_callback`.
    pub(super) called_out: Cell<bool>,
    /// Set when the class turns out not to have the callback that is being run.
    pub(super) lacks_callback: Cell<bool>,
}

impl<M: 'static> Declaration<M> {
    /// Declares all that an [`Api`] calls.
    pub fn uses_script_api(&mut self) {
        self.requires_world();
        self.uses::<dyn Scripting>();
        self.uses::<dyn Input>();
        self.uses::<dyn Physics2d>();
        self.uses::<dyn Physics3d>();
        self.uses::<dyn Blackboards>();
        self.uses::<dyn Perception>();
        self.uses::<dyn Navigation>();
        self.uses::<dyn NavAgents>();
        self.uses::<dyn Tactics>();
        self.uses::<dyn Net>();
        self.uses::<dyn Audio>();
    }
}

impl<'a> Api<'a> {
    /// The API for an entity, in a module that [`uses_script_api`](Declaration::uses_script_api).
    pub fn new(ctx: &'a Context, entity: Entity) -> Self {
        Self::of_class(ctx, entity, "")
    }

    pub(super) fn of_class(ctx: &'a Context, entity: Entity, class: &'static str) -> Self {
        Self {
            ctx,
            entity,
            class,
            dt: ctx.time().dt,
            transforms: Transforms::new(ctx),
            called_out: Cell::new(false),
            lacks_callback: Cell::new(false),
        }
    }

    pub(super) fn end_batch(&self) -> Result<()> {
        self.lacks_callback.set(true);
        self.called_out.set(true);
        Ok(())
    }

    /// The script's entity.
    #[inline]
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// The length of a step in seconds.
    #[inline]
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// All that a module can call: the clocks, services and messages.
    pub fn context(&self) -> &Context {
        self.called_out.set(true);
        self.transforms.give_back();
        self.ctx
    }

    /// Every entity: names, tags, parents, components, and values that outlive a scene.
    pub fn world(&self) -> World<'_> {
        self.context().world()
    }

    /// Keys, actions, axes, the pointer and the hovered entity.
    pub fn input(&self) -> InputClient<'_> {
        self.ctx.service::<dyn Input>()
    }

    /// Forces and queries in 3D.
    pub fn physics3d(&self) -> Physics3dClient<'_> {
        self.context().service::<dyn Physics3d>()
    }

    /// Forces and queries in 2D.
    pub fn physics2d(&self) -> Physics2dClient<'_> {
        self.context().service::<dyn Physics2d>()
    }

    /// The game's role on the network, and messages to other peers.
    pub fn net(&self) -> NetClient<'_> {
        self.context().service::<dyn Net>()
    }

    pub(super) fn scripting(&self) -> ScriptingClient<'_> {
        self.context().service::<dyn Scripting>()
    }
}

/// The script's own entity.
impl Api<'_> {
    /// A copy of one of its components. It is an error if there is none.
    pub fn get<T: Component>(&self) -> Result<T> {
        let lacking = || Error::invalid(format_args!("the entity has no `{}`", T::NAME));
        self.world().get(self.entity)?.ok_or_else(lacking)
    }

    /// Writes one of its components, adding it if it is missing.
    pub fn set<T: Component>(&self, component: &T) -> Result<()> {
        self.world().set(self.entity, component)
    }

    /// Changes one of its components.
    pub fn edit<T: Component>(&self, change: impl FnOnce(&mut T)) -> Result<()> {
        let mut component = self.get()?;
        change(&mut component);
        self.set(&component)
    }

    /// Its position, relative to its parent.
    #[inline]
    pub fn position(&self) -> Result<Vec3> {
        match self.transforms.change::<POSITION, 3>(self.entity, identity) {
            Some(position) => Ok(position.into()),
            None => Ok(self.get::<Transform>()?.position),
        }
    }

    /// Its rotation, relative to its parent.
    #[inline]
    pub fn rotation(&self) -> Result<Quat> {
        match self.transforms.change::<ROTATION, 4>(self.entity, identity) {
            Some(rotation) => Ok(Quat::from_array(rotation)),
            None => Ok(self.get::<Transform>()?.rotation),
        }
    }

    /// Sets its position.
    #[inline]
    pub fn set_position(&self, position: Vec3) -> Result<()> {
        self.change_position(move |_| position)
    }

    /// Adds to its position.
    #[inline]
    pub fn translate(&self, offset: Vec3) -> Result<()> {
        self.change_position(move |position| position + offset)
    }

    /// Sets its rotation.
    #[inline]
    pub fn set_rotation(&self, rotation: Quat) -> Result<()> {
        self.change_rotation(move |_| rotation)
    }

    /// Turns it about its own axes.
    #[inline]
    pub fn rotate(&self, turn: Quat) -> Result<()> {
        self.change_rotation(move |rotation| (rotation * turn).normalize())
    }

    /// Sets its scale.
    #[inline]
    pub fn set_scale(&self, scale: Vec3) -> Result<()> {
        self.change::<SCALE, 3>(move |_| scale.into())
    }

    #[inline(always)]
    fn change_position(&self, change: impl Fn(Vec3) -> Vec3 + Copy) -> Result<()> {
        self.change::<POSITION, 3>(move |before| change(before.into()).into())
    }

    #[inline(always)]
    fn change_rotation(&self, change: impl Fn(Quat) -> Quat + Copy) -> Result<()> {
        self.change::<ROTATION, 4>(move |before| change(Quat::from_array(before)).into())
    }

    #[inline(always)]
    fn change<const FIELD: usize, const N: usize>(
        &self,
        change: impl Fn([f32; N]) -> [f32; N] + Copy,
    ) -> Result<()> {
        match self.transforms.change_at_hand::<FIELD, N>(change) {
            Some(_) => Ok(()),
            None => self.find_and_change::<FIELD, N>(change),
        }
    }

    #[inline(never)]
    fn find_and_change<const FIELD: usize, const N: usize>(
        &self,
        change: impl Fn([f32; N]) -> [f32; N] + Copy,
    ) -> Result<()> {
        if self
            .transforms
            .change::<FIELD, N>(self.entity, change)
            .is_some()
        {
            return Ok(());
        }
        self.edit_transform(&move |transform| {
            let numbers = |field: &[f32]| change(std::array::from_fn(|at| field[at]));
            match FIELD {
                POSITION => {
                    transform.position = Vec3::from_slice(&numbers(transform.position.as_ref()))
                }
                ROTATION => {
                    transform.rotation = Quat::from_slice(&numbers(transform.rotation.as_ref()))
                }
                _ => transform.scale = Vec3::from_slice(&numbers(transform.scale.as_ref())),
            }
        })
    }

    #[cold]
    fn edit_transform(&self, change: &dyn Fn(&mut Transform)) -> Result<()> {
        self.edit(change)
    }
}

/// The rest of the game.
impl Api<'_> {
    /// The first entity with this name. It is an error if there is none.
    pub fn find(&self, name: &str) -> Result<Entity> {
        let missing = || Error::invalid(format_args!("no entity is named `{name}`"));
        self.world().find(name)?.ok_or_else(missing)
    }

    /// Makes an instance of a prefab at a position. Its components can be used at once.
    pub fn spawn(&self, prefab: &Asset, position: Vec3) -> Result<Entity> {
        let world = self.world();
        let entity = world.instantiate(prefab)?;
        let mut transform: Transform = world.get(entity)?.unwrap_or_default();
        transform.position = position;
        world.set(entity, &transform).map(|()| entity)
    }

    /// Removes an entity and its descendants when this phase ends. It is safe from any callback.
    pub fn destroy(&self, entity: Entity) -> Result<()> {
        self.world().despawn(entity)
    }

    /// Sends a message to an entity's scripts. Give `&()` for no value.
    pub fn send(&self, to: Entity, name: &str, value: &impl Data) -> Result<()> {
        if to == Entity::NONE {
            let cause = format_args!("the message `{name}` is addressed to an unset entity");
            return Err(Error::invalid(cause));
        }
        (self.scripting()).send(self.entity, to, name, value.to_value())
    }

    /// Sends a message to every script.
    pub fn broadcast(&self, name: &str, value: &impl Data) -> Result<()> {
        (self.scripting()).send(self.entity, Entity::NONE, name, value.to_value())
    }

    /// Has `timer` called once with this name. It replaces a timer of the same name.
    pub fn after(&self, seconds: f32, name: &str) -> Result<()> {
        self.start_timer(seconds, name, false)
    }

    /// The same, again and again.
    pub fn every(&self, seconds: f32, name: &str) -> Result<()> {
        self.start_timer(seconds, name, true)
    }

    /// Stops a timer.
    pub fn cancel(&self, name: &str) -> Result<()> {
        self.scripting().cancel_timer(self.entity, self.class, name)
    }

    fn start_timer(&self, seconds: f32, name: &str, repeat: bool) -> Result<()> {
        let timer = Timer {
            name: name.to_owned(),
            seconds,
            repeat,
            ..Default::default()
        };
        self.scripting().start_timer(self.entity, self.class, timer)
    }

    /// The next generator of the scripts' seeded stream. It can be kept in a field.
    pub fn random(&self) -> Result<Random> {
        self.world().random("scripts")
    }

    /// Runs a command. One that is an effect runs when the step has ended, and gives null.
    pub fn command(&self, name: &str, params: &Value) -> Result<Value> {
        if name == "scene.load" && params.get("add") != Some(&true.into()) {
            let cause = "a running script's scene cannot be replaced under it; use `open_scene`";
            return Err(Error::invalid(cause));
        }
        Ok(match self.context().command(name, params)? {
            Reply::Done(result) => result,
            Reply::Later(_) => Value::Null,
        })
    }

    /// Switches scenes when the step has ended. Only the world's globals outlive that.
    pub fn open_scene(&self, path: &str) -> Result<()> {
        let params = Value::map([("path", path.into())]);
        self.command("scene.open", &params).map(drop)
    }

    /// Stops Play in the editor, and otherwise ends the game, when the step has ended.
    pub fn quit(&self) -> Result<()> {
        self.command("game.quit", &Value::Null).map(drop)
    }

    /// Frees, hides or locks the cursor.
    pub fn set_cursor(&self, cursor: Cursor) -> Result<()> {
        self.scripting().set_cursor(cursor)
    }

    /// Draws a line in the world until the next step, or from `frame` for that frame.
    pub fn draw_line(&self, from: Vec3, to: Vec3, color: Color) -> Result<()> {
        self.scripting().draw(&[Line { from, to, color }])
    }
}
