//! What add-ons contribute to the editor.
