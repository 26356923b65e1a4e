//! The ways in and out, and their names.

use alloc::vec::Vec;
use core::ops::Add;
use core::str::FromStr;

use super::{Axis, Direction, NameError};

/// One way for a message to enter or leave. Effects add up to a [`Transition`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// The message slides.
    Scroll(Direction),
    /// An edge passes over it.
    Wipe(Direction),
    /// An edge passes over each of a row of slats.
    Blinds(Direction),
    /// Two edges move apart from the middle.
    Open(Axis),
    /// Two edges move together to the middle.
    Close(Axis),
    /// A slit passes over it, through which alone it shows.
    Scan(Direction),
    /// A dark line passes over it.
    Sweep(Direction),
    /// Its columns or rows fly, one after another.
    Slice(Direction),
    /// It stretches from nothing, or is squashed to nothing.
    Grow(Direction),
    /// Every second column or row slides the other way.
    Mesh(Direction),
    /// Its LEDs change in random order.
    Dissolve,
    /// Half its LEDs change first, as on a chessboard.
    Checker,
    /// It brightens or dims.
    Fade,
    /// Its characters come one by one, and leave last first.
    Typewriter,
    /// Lights the edges of the wipes, blinds, opens and closes that it is added to.
    Cursor,
}

impl Effect {
    /// The entry which, played backward, is this effect as an exit.
    pub(super) const fn reversed(self) -> Self {
        match self {
            Self::Scroll(direction) => Self::Scroll(direction.opposite()),
            Self::Wipe(direction) => Self::Wipe(direction.opposite()),
            Self::Blinds(direction) => Self::Blinds(direction.opposite()),
            Self::Open(axis) => Self::Close(axis),
            Self::Close(axis) => Self::Open(axis),
            Self::Scan(direction) => Self::Scan(direction.opposite()),
            Self::Sweep(direction) => Self::Sweep(direction.opposite()),
            Self::Slice(direction) => Self::Slice(direction.opposite()),
            Self::Grow(direction) => Self::Grow(direction.opposite()),
            Self::Mesh(direction) => Self::Mesh(direction.opposite()),
            Self::Dissolve | Self::Checker | Self::Fade | Self::Typewriter | Self::Cursor => self,
        }
    }

    fn named(name: &str) -> Option<Self> {
        let (kind, way) = name.split_once('-').map_or((name, None), |(kind, way)| (kind, Some(way)));
        let direction = |usual| way.map_or(Some(usual), Direction::named);
        let axis = || way.map_or(Some(Axis::Horizontal), Axis::named);
        match (kind, way) {
            ("scroll", _) => direction(Direction::Left).map(Self::Scroll),
            ("wipe", _) => direction(Direction::Right).map(Self::Wipe),
            ("blinds", _) => direction(Direction::Right).map(Self::Blinds),
            ("open", _) => axis().map(Self::Open),
            ("close", _) => axis().map(Self::Close),
            ("scan", _) => direction(Direction::Right).map(Self::Scan),
            ("sweep", _) => direction(Direction::Right).map(Self::Sweep),
            ("slice", _) => direction(Direction::Left).map(Self::Slice),
            ("grow", _) => direction(Direction::Up).map(Self::Grow),
            ("mesh", _) => direction(Direction::Up).map(Self::Mesh),
            ("dissolve", None) => Some(Self::Dissolve),
            ("checker", None) => Some(Self::Checker),
            ("fade", None) => Some(Self::Fade),
            ("typewriter", None) => Some(Self::Typewriter),
            ("cursor", None) => Some(Self::Cursor),
            _ => None,
        }
    }
}

/// Effects that play together, for as long as the longest takes. The default has none: a cut.
///
/// ```
/// use multiplane::sign::{Direction, Effect, Transition};
///
/// let rise: Transition = "scroll-up+fade".parse()?;
/// assert_eq!(rise, Effect::Scroll(Direction::Up) + Effect::Fade);
/// # Ok::<(), multiplane::sign::NameError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transition {
    pub(super) effects: Vec<Effect>,
}

impl Transition {
    pub(super) fn is_cut(&self) -> bool {
        self.effects.is_empty()
    }
}

impl From<Effect> for Transition {
    fn from(effect: Effect) -> Self {
        Self::default() + effect
    }
}

impl Add<Effect> for Transition {
    type Output = Self;

    fn add(mut self, effect: Effect) -> Self {
        if !self.effects.contains(&effect) {
            self.effects.push(effect);
        }
        self
    }
}

impl Add for Effect {
    type Output = Transition;

    fn add(self, other: Self) -> Transition {
        Transition::from(self) + other
    }
}

/// Reads `none`, or effects joined by `+`, each in lower case with an optional way: `wipe-down+cursor`.
impl FromStr for Transition {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        const EXPECTED: &str = "none, or effects joined by +: scroll, wipe, blinds, scan, sweep, slice, grow or mesh \
            (with -left, -right, -up or -down), open or close (with -vertical), dissolve, checker, fade, typewriter, cursor";
        if text == "none" {
            return Ok(Self::default());
        }
        let add = |transition: Self, name: &str| Some(transition + Effect::named(name.trim())?);
        text.split('+').try_fold(Self::default(), add).ok_or(NameError { expected: EXPECTED })
    }
}
