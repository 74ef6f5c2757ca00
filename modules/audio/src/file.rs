//! Sound files. An import decodes one to check it, and keeps it as it is, which is far smaller than
//! its samples.

use std::io::{self, Cursor};

use keel::prelude::*;
use keel::standard::assets::{AssetData, Import};
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

pub const EXTENSIONS: &[&str] = &["wav", "ogg", "oga", "flac", "mp3"];
/// Twenty minutes at 48 kHz, which take 460 MB while they play.
const MAX_FRAMES: u64 = 20 * 60 * 48_000;
const MAX_RATE: u32 = 384_000;

#[derive(Data, Clone, Default)]
pub struct Sound {
    /// A WAV, Ogg Vorbis, FLAC or MP3 file.
    pub bytes: Vec<u8>,
}

impl AssetData for Sound {
    const KIND: &'static str = "sound";
}

struct Decoded {
    rate: u32,
    frames: u64,
    /// Whether the file ends in the middle of its samples.
    cut_short: bool,
}

pub fn import(import: &Import) -> Result<Sound> {
    let decoded = decode(import.bytes(), |_, _| {})?;
    if decoded.cut_short {
        let seconds = decoded.frames as f64 / f64::from(decoded.rate);
        import.warn(format_args!(
            "the file is cut short, and only its first {seconds:.2} s can be played; export it again"
        ));
    }
    let bytes = import.bytes().to_vec();
    Ok(Sound { bytes })
}

impl Sound {
    pub fn samples(&self) -> Result<StaticSoundData> {
        let mut frames = Vec::new();
        let decoded = decode(&self.bytes, |left, right| {
            frames.extend(
                left.iter()
                    .zip(right)
                    .map(|(left, right)| Frame::new(*left, *right)),
            );
        })?;
        Ok(StaticSoundData {
            sample_rate: decoded.rate,
            frames: frames.into(),
            settings: Default::default(),
            slice: None,
        })
    }
}

/// Gives `take` the left and right samples of each packet.
fn decode(bytes: &[u8], mut take: impl FnMut(&[f32], &[f32])) -> Result<Decoded> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probe = symphonia::default::get_probe();
    let reader = probe.probe(
        &Default::default(),
        stream,
        Default::default(),
        Default::default(),
    );
    let mut reader = reader.map_err(unreadable)?;
    let track = reader.default_track(TrackType::Audio).ok_or_else(empty)?;
    let Some(CodecParameters::Audio(codec)) = &track.codec_params else {
        return Err(empty());
    };
    let (id, rate) = (track.id, checked_rate(codec.sample_rate.unwrap_or(0))?);
    let decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default());
    let mut decoder = decoder.map_err(unreadable)?;
    let (mut channels, mut frames) = (Vec::<Vec<f32>>::new(), 0);
    let cut_short = loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break false,
            Err(Fault::IoError(error)) if error.kind() == io::ErrorKind::UnexpectedEof => {
                break true;
            }
            Err(fault) => return Err(damaged(fault, frames, rate)),
        };
        let buffer = decoder
            .decode(&packet)
            .map_err(|fault| damaged(fault, frames, rate))?;
        buffer.copy_to_vecs_planar(&mut channels);
        let (left, right) = checked_sides(&channels)?;
        frames += left.len() as u64;
        if frames > MAX_FRAMES {
            return Err(too_long(rate));
        }
        take(left, right);
    };
    match frames {
        0 => Err(empty()),
        _ => Ok(Decoded {
            rate,
            frames,
            cut_short,
        }),
    }
}

fn checked_rate(rate: u32) -> Result<u32> {
    match (1..=MAX_RATE).contains(&rate) {
        true => Ok(rate),
        false => Err(Error::invalid(format_args!(
            "it has {rate} samples a second, and the limits are 1 and {MAX_RATE}; export it at 48000"
        ))),
    }
}

fn checked_sides(channels: &[Vec<f32>]) -> Result<(&[f32], &[f32])> {
    // One such sample would silence the whole mix.
    if channels.iter().flatten().any(|sample| !sample.is_finite()) {
        let cause = "the file is damaged: a sample is not a number; export it again";
        return Err(Error::invalid(cause));
    }
    match channels {
        [mono] => Ok((mono, mono)),
        [left, right] => Ok((left, right)),
        _ => Err(Error::invalid(format_args!(
            "it has {} channels; export it in mono or stereo",
            channels.len()
        ))),
    }
}

fn unreadable(fault: Fault) -> Error {
    Error::invalid(format_args!(
        "this is damaged, or is not a PCM WAV, Ogg Vorbis, FLAC or MP3 file ({fault}); export it as one of those"
    ))
}

fn damaged(fault: Fault, frames: u64, rate: u32) -> Error {
    let seconds = frames as f64 / f64::from(rate);
    Error::invalid(format_args!(
        "the file is damaged at {seconds:.2} s ({fault}); export it again"
    ))
}

fn empty() -> Error {
    Error::invalid("the file holds no sound")
}

fn too_long(rate: u32) -> Error {
    let minutes = MAX_FRAMES / u64::from(rate) / 60;
    Error::invalid(format_args!(
        "it is past the limit of {MAX_FRAMES} samples, which is {minutes} minutes at its rate; split it"
    ))
}
