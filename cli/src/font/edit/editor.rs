//! The editor's state, and what keys and the mouse do to it.

use anyhow::Context;
use multiplane::text::{Font, Metrics};
use multiplane::{Point, Rect, limits};
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::command::{Command, TABLE_COLUMNS};
use super::dialog::{Dialog, Question};
use super::document::Document;
use super::drawing::{Drawing, INK, PAPER};
use super::storage::{Destination, Storage};
use super::stroke::{Stroke, Tool};
use super::view::{Target, Targets};

pub struct Editor {
    pub document: Document,
    pub storage: Storage,
    pub character: char,
    pub cursor: Point,
    pub tool: Tool,
    pub erases: bool,
    pub stroke: Option<Stroke>,
    /// What the user typed, if anything.
    pub sample: Option<String>,
    pub dialog: Option<Dialog>,
    pub status: Status,
    /// What the last frame put where.
    pub targets: Targets,
    pub quits_once_saved: bool,
    pub has_quit: bool,
    clipboard: Option<Drawing>,
}

pub enum Status {
    Quiet,
    Note(String),
    Fault(String),
}

impl Editor {
    pub fn new(font: Font, storage: Storage, character: Option<char>) -> Self {
        let first = font.characters().map(|(character, _)| character).find(|&character| character > ' ');
        Self {
            character: character.or(first.filter(|_| font.id('A').is_none())).unwrap_or('A'),
            document: Document::new(font),
            storage,
            cursor: Point::ZERO,
            tool: Tool::Pencil,
            erases: false,
            stroke: None,
            sample: None,
            dialog: None,
            status: Status::Quiet,
            targets: Targets::default(),
            quits_once_saved: false,
            has_quit: false,
            clipboard: None,
        }
    }

    /// The glyph on show, with any stroke that is under way.
    pub fn drawing(&self) -> Drawing {
        let under_way = self.stroke.as_ref().map(|stroke| stroke.drawing.clone());
        under_way.or_else(|| self.document.drawing(self.character)).unwrap_or_else(|| self.document.blank())
    }

    pub fn frame(&self) -> Rect {
        self.stroke
            .as_ref()
            .map_or_else(|| self.drawing().frame(self.document.metrics().height()), |stroke| stroke.frame)
    }

    pub fn handle(&mut self, event: &Event) {
        let outcome = match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                self.status = Status::Quiet;
                match self.dialog.take() {
                    Some(dialog) => self.answer(dialog, key),
                    None => Command::for_key(key).map_or(Ok(()), |command| self.run(command)),
                }
            }
            Event::Mouse(mouse) => self.handle_mouse(mouse),
            _ => Ok(()),
        };
        if let Err(fault) = outcome {
            self.status = Status::Fault(format!("{fault:#}"));
        }
        self.quits_once_saved &= self.dialog.is_some();
        self.place_cursor(self.cursor);
    }

    fn handle_mouse(&mut self, mouse: MouseEvent) -> anyhow::Result<()> {
        let position = Position::new(mouse.column, mouse.row);
        match (mouse.kind, self.targets.at(position)) {
            (MouseEventKind::Down(_), Some(Target::Key(key))) => self.handle(&Event::Key(key.into())),
            (MouseEventKind::Down(_), _) if matches!(self.dialog, Some(Dialog::Help)) => {
                self.handle(&Event::Key(KeyCode::Esc.into()));
            }
            _ if self.dialog.is_some() => {}
            (MouseEventKind::Down(_), Some(Target::Character(character))) => self.run(Command::Show(character))?,
            (MouseEventKind::Down(button), Some(Target::Grid)) => {
                self.status = Status::Quiet;
                self.stroke = None;
                self.place_cursor(self.targets.grid.pixel_at(position));
                self.begin_stroke(button == MouseButton::Right);
            }
            (MouseEventKind::Drag(_), _) if self.stroke.is_some() => {
                self.place_cursor(self.targets.grid.pixel_at(position))
            }
            (MouseEventKind::Up(_), _) => self.finish_stroke(),
            (MouseEventKind::ScrollUp, _) => self.run(Command::Step(-TABLE_COLUMNS))?,
            (MouseEventKind::ScrollDown, _) => self.run(Command::Step(TABLE_COLUMNS))?,
            _ => {}
        }
        Ok(())
    }

    fn run(&mut self, command: Command) -> anyhow::Result<()> {
        if !matches!(command, Command::Move(_) | Command::Apply) {
            self.stroke = None;
        }
        let (frame, metrics) = (self.frame(), self.document.metrics());
        match command {
            Command::Move(step) => self.place_cursor(self.cursor + step),
            Command::Apply if self.stroke.is_some() => self.finish_stroke(),
            Command::Apply => {
                self.begin_stroke(false);
                if matches!(self.tool, Tool::Pencil | Tool::Fill) {
                    self.finish_stroke();
                }
            }
            Command::Cancel => {}
            Command::Choose(tool) => self.tool = tool,
            Command::ToggleEraser => self.erases = !self.erases,
            Command::Invert => self.change(|drawing| drawing.invert(frame)),
            Command::Clear => self.change(Drawing::clear),
            Command::Shift(step) => self.change(|drawing| drawing.shift(step)),
            Command::FlipAcross => self.change(Drawing::flip_across),
            Command::FlipDown => self.change(Drawing::flip_down),
            Command::Copy => {
                self.clipboard = Some(self.drawing());
                self.status = Status::Note("Copied: v pastes it over another glyph".into());
            }
            Command::Paste => {
                let copy = self.clipboard.clone().context("Nothing has been copied")?;
                self.document.set(self.character, Some(copy));
            }
            Command::Delete => self.document.set(self.character, None),
            Command::Advance(by) => {
                self.change(|it| it.advance = (it.advance + by).clamp(0, limits::GLYPH_SIDE as i32))
            }
            Command::Baseline(by) => {
                self.set_metrics(Metrics { ascent: metrics.ascent + by, descent: metrics.descent - by, ..metrics })
            }
            Command::Height(by) => {
                self.set_metrics(Metrics {
                    descent: metrics.descent + by,
                    line_height: metrics.line_height + by,
                    ..metrics
                });
            }
            Command::Step(codes) => {
                // The surrogates are a gap to step over.
                let code = |gap: i32| char::from_u32((self.character as u32).checked_add_signed(codes + gap)?);
                self.character = code(0).or(code(codes.signum() * 0x800)).unwrap_or(self.character);
            }
            Command::Skip(way) => {
                let distance = |character: &char| (*character as i32 - self.character as i32) * way;
                let next = self.document.characters().filter(|character| distance(character) > 0).min_by_key(distance);
                self.character = next.context("There are no more glyphs that way")?;
            }
            Command::Show(character) => self.character = character,
            Command::GoTo => self.ask(Question::GoTo)?,
            Command::Sample => self.ask(Question::Sample)?,
            Command::Undo => self.character = self.document.undo().context("Nothing to undo")?,
            Command::Redo => self.character = self.document.redo().context("Nothing to redo")?,
            Command::Save => self.save(Destination::Own)?,
            Command::SaveAs => self.ask(Question::SaveAs)?,
            Command::Export => self.ask(Question::Export)?,
            Command::Help => self.dialog = Some(Dialog::Help),
            Command::Quit if self.document.is_modified() => self.dialog = Some(Dialog::ConfirmQuit),
            Command::Quit => self.has_quit = true,
        }
        Ok(())
    }

    fn place_cursor(&mut self, point: Point) {
        let frame = self.frame();
        self.cursor = Point::new(point.x.clamp(frame.x, frame.right() - 1), point.y.clamp(frame.y, frame.bottom() - 1));
        if let Some(stroke) = &mut self.stroke {
            stroke.reach(self.cursor);
        }
    }

    /// The pencil and the fill erase when they start on ink.
    fn begin_stroke(&mut self, erases: bool) {
        let drawing = self.drawing();
        let toggles = matches!(self.tool, Tool::Pencil | Tool::Fill) && drawing.get(self.cursor) == INK;
        let pixel = if erases || self.erases || toggles { PAPER } else { INK };
        self.stroke = Some(Stroke::begin(self.tool, pixel, self.cursor, drawing, self.frame()));
    }

    fn finish_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.change(|drawing| *drawing = stroke.drawing);
        }
    }

    fn change(&mut self, edit: impl FnOnce(&mut Drawing)) {
        let mut drawing = self.drawing();
        edit(&mut drawing);
        self.document.set(self.character, Some(drawing));
    }

    fn set_metrics(&mut self, metrics: Metrics) {
        if metrics.ascent >= 0 && metrics.descent >= 0 && metrics.height() > 0 {
            self.document.set_metrics(metrics, self.character);
        }
    }
}
