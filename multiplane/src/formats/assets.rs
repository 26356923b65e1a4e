//! A folder of images.
