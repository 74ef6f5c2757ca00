//! The window and its input devices.
