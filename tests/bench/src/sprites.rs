//! A frame of 100,000 moving sprites: the step, and the picture until the GPU has finished it.

use std::io::Cursor;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, Rgba, RgbaImage};
use keel_tests::{Game, Project, Value, json};
use wgpu::util::DeviceExt;

use crate::Benchmark;
use crate::comparison::{Comparison, median, milliseconds, timed};

pub const BENCHMARK: Benchmark = Benchmark {
    name: "sprites",
    baseline: "an instanced wgpu loop",
    goal: 1.25,
    run,
};

const COUNT: usize = 100_000;
/// A metre is a pixel, and `sprites.wgsl` has these too.
const ROOM: [u32; 2] = [1280, 720];
const SIDE: u32 = 8;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

#[derive(Clone)]
struct Flock {
    positions: Vec<[f32; 2]>,
    steps: Vec<[f32; 2]>,
}

fn run() -> Result<Comparison> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut pairs = |part: fn(f32, f32) -> f32| {
        let pair = |_| ROOM.map(|side| part(random.f32(), side as f32));
        (0..COUNT).map(pair).collect()
    };
    let flock = Flock {
        positions: pairs(|share, side| share * side),
        steps: pairs(|share, _| share * 4.0 - 2.0),
    };
    let ball = RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let inside = (x as f32 - 3.5).hypot(y as f32 - 3.5) < 4.0;
        Rgba([x as u8 * 32, y as u8 * 32, 200, u8::from(inside) * 255])
    });
    let project = project(&ball)?;
    let mut game = launch(&project, &flock);
    let mut plain = Plain::new(flock, &ball)?;

    let (mut steps, mut gathers, mut stats) = (Vec::new(), Vec::new(), Value::Null);
    let keel = || {
        let step = timed(|| game.step(1));
        let size = json!({"width": ROOM[0], "height": ROOM[1]});
        let picture = timed(|| stats = game.call("render.stats", size));
        let triangles = stats["triangles"].as_u64();
        ensure!(triangles >= Some(2 * COUNT as u64), "{stats} is too few");
        let gather = stats["cpu_ms"].as_f64().context("no `cpu_ms`")?;
        steps.push(step);
        gathers.push(Duration::from_secs_f64(gather / 1e3));
        Ok(step + picture)
    };
    let comparison = Comparison::in_turns(9, keel, || Ok(timed(|| plain.frame())))?;

    // The camera is the first entity.
    let [x, y, _] = game.position("2");
    let first = [x as f32, y as f32];
    ensure!(first == plain.flock.positions[0], "they moved otherwise");
    let draw_calls = stats["draw_calls"].as_f64().context("no `draw_calls`")?;
    Ok(comparison
        .with("step_ms", milliseconds(median(steps)))
        .with("before_submission_ms", milliseconds(median(gathers)))
        .with("draw_calls", draw_calls))
}

fn project(ball: &RgbaImage) -> Result<Project> {
    let renderer = "renderer: {settings: {msaa: false}}";
    let project = Project::with_modules(&["assets", "world", renderer, "bench_sprites"]);
    let mut png = Cursor::new(Vec::new());
    ball.write_to(&mut png, ImageFormat::Png)?;
    project.write("ball.png", png.into_inner());
    Ok(project)
}

fn launch(project: &Project, flock: &Flock) -> Game {
    let mut game = project.launch();
    let eye = json!({
        "transform": {"position": [ROOM[0] / 2, ROOM[1] / 2, 1]},
        "camera": {"projection": "orthographic", "height": ROOM[1], "background": [0, 0, 0]},
    });
    game.spawn_entity("eye", eye);
    let flock = json!({
        "sprite": {"texture": "ball.png", "size": [SIDE, SIDE], "smooth": true},
        "room": ROOM,
        "positions": flock.positions,
        "steps": flock.steps,
    });
    game.call("bench_sprites.spawn", flock);
    game
}

/// The least that draws the same: one buffer of positions, and one call straight into the target.
struct Plain {
    flock: Flock,
    device: wgpu::Device,
    queue: wgpu::Queue,
    target: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
    picture: wgpu::BindGroup,
    instances: wgpu::Buffer,
}

impl Plain {
    fn new(flock: Flock, ball: &RgbaImage) -> Result<Self> {
        let (device, queue) = crate::device::open()?;
        let target = device.create_texture(&texture(ROOM, wgpu::TextureUsages::RENDER_ATTACHMENT));
        let pipeline = pipeline(&device);
        Ok(Self {
            target: target.create_view(&Default::default()),
            picture: picture(&device, &queue, &pipeline, ball),
            instances: device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents: bytemuck::cast_slice(&flock.positions),
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            }),
            flock,
            device,
            queue,
            pipeline,
        })
    }

    fn frame(&mut self) {
        let Flock { positions, steps } = &mut self.flock;
        for (at, step) in positions.iter_mut().zip(steps) {
            *at = [0, 1].map(|axis| (at[axis] + step[axis]).rem_euclid(ROOM[axis] as f32));
        }
        (self.queue).write_buffer(&self.instances, 0, bytemuck::cast_slice(positions));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.picture, &[]);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw(0..4, 0..COUNT as u32);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        let finished = self.device.poll(wgpu::PollType::wait_indefinitely());
        finished.expect("the device draws");
    }
}

fn texture(size: [u32; 2], usage: wgpu::TextureUsages) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: size[0],
            height: size[1],
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
    }
}

fn picture(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    pipeline: &wgpu::RenderPipeline,
    ball: &RgbaImage,
) -> wgpu::BindGroup {
    let descriptor = texture([SIDE; 2], wgpu::TextureUsages::TEXTURE_BINDING);
    let texture = device.create_texture_with_data(queue, &descriptor, Default::default(), ball);
    let view = texture.create_view(&Default::default());
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    });
    let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            entry(0, wgpu::BindingResource::TextureView(&view)),
            entry(1, wgpu::BindingResource::Sampler(&sampler)),
        ],
    })
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("sprites.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[wgpu::VertexBufferLayout {
                array_stride: 8,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x2],
            }],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                blend: Some(wgpu::BlendState::ALPHA_BLENDING),
                ..FORMAT.into()
            })],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
