//! The loops of the filters.
