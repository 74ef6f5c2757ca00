//! The GPU on which the drawing baselines run.

use anyhow::Result;

pub fn open() -> Result<(wgpu::Device, wgpu::Queue)> {
    let options = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    let adapter = wgpu::Instance::new(options).request_adapter(&wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..Default::default()
    });
    let device = pollster::block_on(adapter)?.request_device(&Default::default());
    Ok(pollster::block_on(device)?)
}
