//! Reading files and folders, and their text.

pub mod checksum;
pub mod source;
pub mod text;
pub mod walk;
