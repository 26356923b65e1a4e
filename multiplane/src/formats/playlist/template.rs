//! From a string to a message.

use std::sync::Arc;

use crate::formats::Error;
use crate::sign::{self, Axis, Direction, Message, Motion, Style};
use crate::text::{FONT_5X7, FONT_8X8, Font, FontRef, Layout, MarkupError, TextStyle};
use crate::{Color, Size, Sprite, limits};

/// All about a message but its text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Template {
    /// The font.
    pub font: Arc<Font>,
    /// The colour.
    pub color: Color,
    /// The LEDs along each side of one of the font's pixels.
    pub scale: u8,
    /// Breaks lines to fit the zone's width.
    pub wrap: bool,
    /// Reads tags in brackets as [markup](Layout#markup).
    pub markup: bool,
    /// What markup can name.
    pub names: Arc<Names>,
    /// How the message plays.
    pub style: Style,
}

/// Fonts and icons by name.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// For `[font=name]`, which also knows `8x8` and `5x7`.
    pub fonts: Vec<(String, Arc<Font>)>,
    /// For `[icon=name]`.
    pub icons: Vec<(String, Sprite)>,
}

impl Template {
    /// Plain red text.
    pub fn new(font: impl Into<Arc<Font>>) -> Self {
        Self {
            font: font.into(),
            color: sign::LIT,
            scale: 1,
            wrap: false,
            markup: false,
            names: Arc::default(),
            style: Style::default(),
        }
    }

    /// `text` as a message for a zone of `size`. Lines that can neither fit nor scroll up or down
    /// are joined into one.
    pub fn message(&self, text: &str, size: Size) -> Result<Message, Error> {
        Error::check_limit("bytes in a message", text.len() as u64, limits::MESSAGE_BYTES as u64)?;
        let mut layout = Layout::default();
        self.lay_out(text, size, self.markup, &mut layout).map_err(Error::invalid)?;
        Ok(Message::text(layout, self.style.clone()))
    }

    /// Lays out text that comes while the sign runs. That must not stop it, so markup that cannot
    /// be read shows as it was written.
    pub(super) fn lay_out_live(&self, text: &str, size: Size, layout: &mut Layout) {
        [self.markup, false].into_iter().any(|markup| self.lay_out(text, size, markup, layout).is_ok());
    }

    fn lay_out(&self, text: &str, size: Size, markup: bool, layout: &mut Layout) -> Result<(), MarkupError> {
        let style = TextStyle::new(&*self.font).with_color(self.color).with_scale(self.scale);
        let style = TextStyle { wrap: self.wrap.then_some(size.width), align: self.style.align, ..style };
        let set = |text: &str, layout: &mut Layout| {
            if !markup {
                layout.set(text, &style);
                return Ok(());
            }
            let fonts: Vec<_> = self
                .names
                .fonts
                .iter()
                .map(|(name, font)| (&name[..], FontRef::from(&**font)))
                .chain([("8x8", (&FONT_8X8).into()), ("5x7", (&FONT_5X7).into())])
                .collect();
            let icons: Vec<_> = self.names.icons.iter().map(|(name, icon)| (&name[..], icon)).collect();
            layout.set_markup(text, &style.with_fonts(&fonts).with_icons(&icons))
        };
        set(text, layout)?;
        let moves_vertically = matches!(
            self.style.motion,
            Motion::Scroll(Direction::Up | Direction::Down) | Motion::Bounce(Axis::Vertical)
        );
        if layout.line_count() > 1 && layout.ink().height > size.height && !self.wrap && !moves_vertically {
            set(&text.lines().collect::<Vec<_>>().join(" "), layout)?;
        }
        Ok(())
    }
}
