//! The `audio` module, judged by the samples that it mixes.

#[cfg(target_os = "linux")]
mod device;
mod formats;
mod games;
mod mixing;
mod space;
mod studio;
mod time;
