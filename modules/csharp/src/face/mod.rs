//! The typed face of the engine in C#, which is generated from the SDK's schemas and tables.
//!
//! To give C# another service or message, name it here. A standard component needs nothing.

mod services;
mod spelling;
mod types;

use std::cell::RefCell;

use keel::__macro::{Handle, Signature};
use keel::prelude::*;
use keel::script::{self, Scripting, host};
use keel::standard::navigation::{self, NavAgents, Navigation, Tactics};
use keel::standard::{animation, audio, behavior, flat, input, net, perception, physics};
use keel::standard::{render, text, ui, window};
use keel::world::provider::{Identity, WorldService};
use keel::{Dispatch, Service, Type, world};

use crate::engine::{Engine, Level, Local};
use crate::{Csharp, build, runtime, sources};
use types::Types;

/// A service, as a static class.
struct Face {
    class: &'static str,
    public: bool,
    /// Its functions that scripts get; empty for all.
    only: &'static [&'static str],
    /// Whether a call may read or write transforms, which a batch of updates has borrowed.
    sees_transforms: bool,
    signatures: fn() -> Vec<Signature>,
    service: &'static str,
    declare: fn(&mut Declaration<Csharp>),
}

const FACES: &[Face] = &[
    Face::of::<dyn Engine>("Engine").internal().blind(),
    Face::of::<dyn WorldService>("WorldService").internal(),
    Face::of::<dyn Scripting>("Scripting").internal().blind(),
    Face::of::<dyn input::Input>("Input").blind().only(&[
        "key", "action", "axis", "pointer", "drag", "hovered", "pads",
    ]),
    Face::of::<dyn window::Window>("Window")
        .blind()
        .only(&["size", "scale", "cursor", "mode"]),
    Face::of::<dyn physics::Physics2d>("Physics2d"),
    Face::of::<dyn physics::Physics3d>("Physics3d"),
    Face::of::<dyn behavior::Blackboards>("Blackboards").blind(),
    Face::of::<dyn perception::Perception>("Perception"),
    Face::of::<dyn Navigation>("Navigation"),
    Face::of::<dyn NavAgents>("NavAgents"),
    Face::of::<dyn Tactics>("Tactics"),
    Face::of::<dyn net::Net>("Net"),
    Face::of::<dyn audio::Audio>("Audio"),
];

impl Face {
    const fn of<S: Service + ?Sized>(class: &'static str) -> Self {
        Self {
            class,
            public: true,
            only: &[],
            sees_transforms: true,
            signatures: S::signatures,
            service: S::NAME,
            declare: Declaration::uses::<S>,
        }
    }

    const fn internal(mut self) -> Self {
        self.public = false;
        self
    }

    const fn blind(mut self) -> Self {
        self.sees_transforms = false;
        self
    }

    const fn only(mut self, functions: &'static [&'static str]) -> Self {
        self.only = functions;
        self
    }
}

/// A message, as a struct that scripts can post, and read from a note's value.
struct Topic {
    name: &'static str,
    named: fn() -> Named,
    declare: fn(&mut Declaration<Csharp>),
    post: fn(&Context, &[u8]) -> Result<()>,
}

const TOPICS: &[Topic] = &[
    Topic::of::<script::Note>(),
    Topic::of::<render::DebugLines>(),
    Topic::of::<text::DebugLabels>(),
    Topic::of::<ui::ButtonEvent>(),
    Topic::of::<animation::ClipEnded>(),
    Topic::of::<navigation::NavEvent>(),
];

impl Topic {
    const fn of<T: Message>() -> Self {
        Self {
            name: T::TOPIC,
            named: named::<T>,
            declare: Declaration::sends::<T>,
            post: |ctx, packed| ctx.send(&T::from_bytes(packed)?),
        }
    }
}

/// A schema with its name in C#.
type Named = (String, Type);

fn named<T: Data>() -> Named {
    let path = std::any::type_name::<T>();
    (path.rsplit(':').next().unwrap_or(path).to_owned(), T::ty())
}

macro_rules! named {
    ($($ty:ty),* $(,)?) => { vec![$(named::<$ty>()),*] };
}

/// A schema has no name of its own, so one that is not here is named after its first use.
fn public_types() -> Vec<Named> {
    let mut types = named![
        ErrorKind,
        keel::Time,
        world::Placement,
        script::Touch,
        input::Pointer,
        input::Pad,
        audio::OneShot,
        window::Cursor,
        behavior::Status,
        behavior::KeyInfo,
        behavior::KeyType,
        physics::BodyKind,
        physics::Axis,
        physics::JointKind,
        physics::Shape2d,
        physics::Shape3d,
        physics::Filter,
        physics::Ray2d,
        physics::Ray3d,
        physics::Hit2d,
        physics::Hit3d,
        physics::Push2d,
        physics::Push3d,
        render::Line,
        render::Projection,
        render::LightKind,
        render::Shows,
        animation::Playback,
        text::Anchor,
        text::Align,
        text::DebugLabel,
        ui::ButtonState,
        ui::ButtonAction,
        flat::Tileset,
        flat::TileLayer,
        flat::TileEdit,
        flat::SpriteClip,
        flat::SpriteClock,
        perception::Percept,
        perception::Noise,
        perception::Damage,
        navigation::NavOptions,
        navigation::NavPath,
        navigation::NavHit,
        navigation::PathLink,
        navigation::PathStatus,
        navigation::NavProgress,
        navigation::NavState,
        navigation::NavEventKind,
        navigation::BlockReason,
        navigation::ScoredPoint,
    ];
    types.extend([
        ("InputButton".to_owned(), input::Button::ty()),
        ("WindowSize".to_owned(), window::Size::ty()),
        ("WindowMode".to_owned(), window::Mode::ty()),
        ("NetRole".to_owned(), net::Role::ty()),
    ]);
    types
}

fn internal_types() -> Vec<Named> {
    named![
        runtime::Request,
        runtime::Memory,
        build::CompileOrder,
        build::Compiled,
        sources::SourceFile,
        Level,
        Identity,
        script::Diagnostic,
        host::ClassInfo,
        host::Part,
        host::Event,
        host::Callback,
        host::Fault,
        behavior::NodeType,
        behavior::NodeKind,
        behavior::NodeEvent,
    ]
}

/// The C# source of it all.
pub fn source() -> String {
    let mut types = Types::default();
    for schema in keel::standard::schemas() {
        let (name, version) = (spelling::text(&schema.name), schema.version);
        let attribute = format!("[Component({name}, Version = {version})]");
        types.name(
            (spelling::pascal(&schema.name), schema.ty),
            &schema.doc,
            &attribute,
        );
    }
    for topic in TOPICS {
        let attribute = format!("[Message({})]", spelling::text(topic.name));
        types.name((topic.named)(), "", &attribute);
    }
    public_types()
        .into_iter()
        .for_each(|named| types.name(named, "", ""));
    let classes = |types: &mut Types, public: bool| -> String {
        let faces = FACES.iter().filter(|face| face.public == public);
        let classes: String = faces.map(|face| face.source(types)).collect();
        classes + &types.declare(public)
    };
    let public = classes(&mut types, true);
    internal_types()
        .into_iter()
        .for_each(|named| types.name(named, "", ""));
    let internal = classes(&mut types, false);
    let ids: Vec<&str> = FACES.iter().map(|face| face.class).collect();
    format!(
        "// <auto-generated/>\n#nullable enable\n#pragma warning disable CS0649, CS1591, CS8618\nnamespace Keel;\n\n\
        enum ServiceId {{ {} }}\n\n{public}{internal}",
        ids.join(", ")
    )
}

pub fn declare(module: &mut Declaration<Csharp>) {
    FACES[1..].iter().for_each(|face| (face.declare)(module));
    TOPICS.iter().for_each(|topic| (topic.declare)(module));
}

/// Serves a call from C#. The first face is this module's own.
pub fn call(ctx: &Context, face: u32, function: u32, input: &[u8]) -> Result<Vec<u8>> {
    if face == 0 {
        return <dyn Engine>::dispatch(&RefCell::new(Local), ctx, function, input);
    }
    let Handle {
        link,
        service,
        provider,
    } = Handle {
        link: ctx,
        service: FACES[face as usize].service,
        provider: 0,
    };
    link.call(service, provider, function, input).map(Vec::from)
}

pub fn post(ctx: &Context, topic: &str, packed: &[u8]) -> Result<()> {
    let known = TOPICS.iter().find(|known| known.name == topic);
    let unknown = || {
        Error::invalid(keel::unknown_name(
            "topic",
            topic,
            TOPICS.iter().map(|t| t.name),
        ))
    };
    (known.ok_or_else(unknown)?.post)(ctx, packed)
}
