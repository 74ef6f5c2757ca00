//! The graphics device.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use keel::{Error, Result};
use wgpu::util::{BufferInitDescriptor, DeviceExt};

pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    lost: Arc<AtomicBool>,
}

impl Gpu {
    /// Loads the drivers. wgpu's own variables, such as `WGPU_BACKEND`, choose among them.
    pub fn instance() -> wgpu::Instance {
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
    }

    /// Opens the fastest device, of those that can draw on the surface if there is one.
    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self> {
        let preference = wgpu::PowerPreference::from_env();
        let adapter = instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: preference.unwrap_or(wgpu::PowerPreference::HighPerformance),
            force_fallback_adapter: false,
            compatible_surface: surface,
        });
        let adapter = pollster::block_on(adapter).map_err(no_gpu)?;
        let device = adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        });
        let (device, queue) = pollster::block_on(device).map_err(no_gpu)?;
        keel::debug!("drawing with {}", adapter.get_info().name);
        let lost = Arc::<AtomicBool>::default();
        let flag = Arc::clone(&lost);
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        Ok(Self {
            adapter,
            device,
            queue,
            lost,
        })
    }

    /// Whether the driver has taken the device away, as after its update or a hang.
    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }

    /// Whether the device is a program on the CPU.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Does work that may fail for reasons outside this module, such as an asset's size. Anywhere
    /// else a wgpu error is a bug, and panics.
    pub fn fallible<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        let invalid = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let exhausted = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let made = work();
        let exhausted = pollster::block_on(exhausted.pop());
        match exhausted.or(pollster::block_on(invalid.pop())) {
            None => Ok(made),
            Some(error) => {
                let report = error.to_string();
                let cause = report.trim().lines().last().unwrap_or_default().trim();
                Err(Error::new(format_args!("the GPU refused: {cause}")))
            }
        }
    }

    pub fn buffer<T: bytemuck::Pod>(&self, usage: wgpu::BufferUsages, items: &[T]) -> wgpu::Buffer {
        self.device.create_buffer_init(&BufferInitDescriptor {
            label: Some(std::any::type_name::<T>()),
            contents: bytemuck::cast_slice(items),
            usage,
        })
    }

    /// A layout whose bindings are numbered from zero, and which both stages see.
    pub fn layout(&self, label: &str, bindings: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        let entries = (0..).zip(bindings);
        let entries = entries.map(|(binding, ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: *ty,
            count: None,
        });
        (self.device).create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries: &entries.collect::<Vec<_>>(),
        })
    }

    /// A group for a [`Gpu::layout`].
    pub fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource; N],
    ) -> wgpu::BindGroup {
        let entries = (0..).zip(resources);
        let entries = entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries.collect::<Vec<_>>(),
        })
    }
}

pub const UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};

pub const COLOR_TEXTURE: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};

/// One flat picture, with one level and one sample.
pub fn picture(
    label: &'static str,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub fn no_gpu(cause: impl Display) -> Error {
    keel::debug!("{cause}");
    let advice = match cfg!(target_os = "linux") {
        true => {
            "install a Vulkan driver (on Debian or Ubuntu, \
             `sudo apt install mesa-vulkan-drivers libvulkan1`, which also draws without a GPU)"
        }
        false => "install the latest driver for the graphics card",
    };
    Error::new(format_args!(
        "found no graphics adapter to draw with; {advice}"
    ))
}
