//! Layers of sprites.
