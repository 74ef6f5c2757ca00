//! The graphics device.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use keel::{Error, Result};

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    lost: Arc<AtomicBool>,
}

impl Gpu {
    /// Loads the drivers of Vulkan, Metal or DX12. wgpu's own variables, such as `WGPU_BACKEND`, choose among them.
    pub fn instance() -> wgpu::Instance {
        // imgui-wgpu links OpenGL in too, which lacks some of what the passes need.
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        descriptor.backends &= wgpu::Backends::PRIMARY;
        wgpu::Instance::new(descriptor)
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
        let flag = Arc::clone(&lost);
        device.on_uncaptured_error(Arc::new(move |error| {
            // On a lost device every call fails, until the next frame opens a new one.
            assert!(flag.load(Ordering::Relaxed), "wgpu error: {error}");
        }));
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

    /// Loses the device on purpose.
    pub fn destroy(&self) {
        self.device.destroy();
        self.lost.store(true, Ordering::Relaxed);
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
        // Not mapped at its creation, which panics on a lost device.
        let mut bytes = Cow::from(bytemuck::cast_slice::<T, u8>(items));
        if !bytes.len().is_multiple_of(4) {
            let padded = bytes.len().next_multiple_of(4);
            bytes.to_mut().resize(padded, 0);
        }
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(std::any::type_name::<T>()),
            size: bytes.len() as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.queue.write_buffer(&buffer, 0, &bytes);
        buffer
    }

    /// A texture's pixels in rows from the top, once all that has been submitted is drawn.
    pub fn read(&self, texture: &wgpu::Texture) -> Result<Vec<u8>> {
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = wgpu::BufferDescriptor {
            label: Some("read back"),
            size: u64::from(stride) * u64::from(texture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        };
        let buffer = &self.fallible(|| self.device.create_buffer(&buffer))?;
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(stride),
            ..Default::default()
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);

        let (sender, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |done| _ = sender.send(done));
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        mapped.recv()??;
        let bytes = buffer.get_mapped_range(..);
        let rows: Vec<_> = bytes
            .chunks(stride as usize)
            .map(|padded| &padded[..row as usize])
            .collect();
        Ok(rows.concat())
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
