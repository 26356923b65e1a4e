//! What moves a camera: following, bounds, eased moves and shake.
