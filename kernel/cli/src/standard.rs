//! The modules that the single executable has built in.

use keel_abi::boundary::Header;

pub const MODULES: &[&Header] = &[
    &keel_addons::KEEL_MODULE,
    &keel_animation::KEEL_MODULE,
    &keel_assets::KEEL_MODULE,
    &keel_audio::KEEL_MODULE,
    &keel_behavior::KEEL_MODULE,
    &keel_csharp::KEEL_MODULE,
    &keel_editor::KEEL_MODULE,
    &keel_export::KEEL_MODULE,
    &keel_gamepad::KEEL_MODULE,
    &keel_hrealengine::KEEL_MODULE,
    &keel_input::KEEL_MODULE,
    &keel_navmesh::KEEL_MODULE,
    &keel_net::KEEL_MODULE,
    &keel_perception::KEEL_MODULE,
    &keel_physics2d::KEEL_MODULE,
    &keel_physics3d::KEEL_MODULE,
    &keel_remote::KEEL_MODULE,
    &keel_renderer::KEEL_MODULE,
    &keel_rust::KEEL_MODULE,
    &keel_scripting::KEEL_MODULE,
    &keel_tilemap::KEEL_MODULE,
    &keel_timeline::KEEL_MODULE,
    &keel_tools::KEEL_MODULE,
    &keel_ui::KEEL_MODULE,
    &keel_window::KEEL_MODULE,
    &keel_world::KEEL_MODULE,
];
