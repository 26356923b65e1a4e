//! Easing curves.

/// How a move gathers and loses speed.
#[derive(Clone, Copy, Debug, Default)]
pub enum Easing {
    /// One speed all the way.
    Linear,
    /// Starts slowly.
    In,
    /// Ends slowly.
    Out,
    /// Starts and ends slowly.
    #[default]
    InOut,
    /// Your own curve, from (0, 0) to (1, 1). It may overshoot between them.
    Custom(fn(f64) -> f64),
}

impl Easing {
    /// The share of the way that is done when this share of the time is, from 0 to 1.
    pub fn apply(self, time: f64) -> f64 {
        let time = time.clamp(0.0, 1.0);
        match self {
            Self::Linear => time,
            Self::In => time * time,
            Self::Out => time * (2.0 - time),
            Self::InOut => time * time * (3.0 - 2.0 * time),
            Self::Custom(curve) => curve(time),
        }
    }
}
