//! `multiplane font edit`: a glyph editor in the terminal.
//!
//! Keys and clicks become [`command::Command`]s, which the [`Editor`] applies to its
//! [`document::Document`]. The [`view`] draws it, and says what lies under the mouse.

mod command;
mod dialog;
mod document;
mod drawing;
mod editor;
mod storage;
mod stroke;
mod view;

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{iter, thread};

use anyhow::{Context, bail, ensure};
use multiplane::formats::font::{Characters, Format};
use multiplane::screen::InterruptListener;
use multiplane::text::{Font, Glyph, Metrics};
use multiplane::{Size, limits};
use ratatui::DefaultTerminal;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;

use self::editor::Editor;
use self::storage::Storage;
use super::reading::{self, Reading};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  multiplane font edit sign.bdf
  multiplane font edit new.bdf --cell 5x7 --advance 6
  multiplane font edit mine.bdf --from 8x8")]
pub struct Args {
    /// A font file of any format. One that does not exist starts a new font, 8x8 unless --cell says
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Start the new font as a copy of this file or built-in font
    #[arg(long, value_name = "FONT")]
    from: Option<PathBuf>,
    /// The character to open at, or its code as U+0041
    #[arg(long, value_name = "CHAR", value_parser = Characters::parse_one)]
    go_to: Option<char>,
    #[command(flatten)]
    reading: Reading,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (font, storage) = self.open()?;
        ensure!(io::stdin().is_terminal() && io::stdout().is_terminal(), "the editor needs a terminal");
        let mut editor = Editor::new(font, storage, self.go_to);
        let outcome = FullScreen::enter().and_then(|mut screen| screen.run(&mut editor));
        // A dropped connection is no reason to lose an evening's glyphs.
        if !editor.has_quit && editor.document.is_modified() {
            let rescued = editor.storage.rescue(&editor.document.to_font()?)?;
            bail!("the editor was stopped: the unsaved font is in {}", rescued.display());
        }
        Ok(outcome?)
    }

    fn open(&self) -> anyhow::Result<(Font, Storage)> {
        let (path, options) = (self.file.clone(), self.reading.options());
        if path.try_exists().with_context(|| path.display().to_string())? {
            ensure!(self.from.is_none(), "{} exists, and --from starts a new font", path.display());
            let file = reading::open(&path, &options)?;
            return Ok((file.font().clone(), Storage::opened(path, options, file)));
        }
        ensure!(
            Format::for_path(&path).is_some(),
            "{} does not exist: name a new font such as new.bdf",
            path.display()
        );
        if let Some(from) = &self.from {
            return Ok((self.reading.load(from, &options)?.font, Storage::new(path)));
        }
        let Size { width, height } = options.grid.cell.unwrap_or(Size::new(8, 8));
        ensure!(width.max(height) <= limits::GLYPH_SIDE, "a glyph is at most {} pixels a side", limits::GLYPH_SIDE);
        let ascent = options.grid.baseline.unwrap_or((height - height / 8) as i32);
        let mut font = Font::new(Metrics::new(ascent, height as i32 - ascent));
        font.metrics.line_height = options.grid.line_height.unwrap_or(height as i32);
        font.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        font.insert(' ', Glyph::blank(options.grid.advances.first().copied().unwrap_or(width as i32)))?;
        Ok((font, Storage::new(path)))
    }
}

/// The terminal, taken over until this is dropped, by a panic too.
struct FullScreen {
    /// Its own `drop` panics if the terminal has gone.
    terminal: ManuallyDrop<DefaultTerminal>,
    interrupts: InterruptListener,
}

impl FullScreen {
    fn enter() -> io::Result<Self> {
        let screen = Self { interrupts: InterruptListener::start(), terminal: ManuallyDrop::new(ratatui::try_init()?) };
        execute!(io::stdout(), EnableMouseCapture)?;
        Ok(screen)
    }

    fn run(&mut self, editor: &mut Editor) -> io::Result<()> {
        // Reading can hang on a terminal that has gone, so it has a thread of its own.
        let (sender, events) = mpsc::channel();
        thread::spawn(move || iter::repeat_with(event::read).try_for_each(|event| sender.send(event)));
        while !editor.has_quit {
            self.terminal.draw(|frame| editor.targets = view::draw(frame, editor))?;
            let event = loop {
                match events.recv_timeout(Duration::from_millis(100)) {
                    _ if self.interrupts.is_pending() => return Ok(()),
                    Err(RecvTimeoutError::Timeout) => {}
                    received => break received.map_err(io::Error::other)?,
                }
            };
            editor.handle(&event?);
        }
        Ok(())
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        // If these fail there is no terminal left to restore, or to complain to.
        let _ = execute!(io::stdout(), DisableMouseCapture, Show);
        let _ = ratatui::try_restore();
    }
}
