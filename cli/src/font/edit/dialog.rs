//! The questions that the editor asks, and what their answers do.

use std::path::PathBuf;

use multiplane::formats::font::{Characters, Format};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::editor::{Editor, Status};
use super::storage::{self, Destination, Plan};

pub enum Dialog {
    Help,
    Prompt {
        question: Question,
        answer: String,
    },
    /// Whether to make a write that has warnings.
    ConfirmWrite(Box<Plan>),
    /// Whether to save before quitting.
    ConfirmQuit,
}

#[derive(Clone, Copy)]
pub enum Question {
    GoTo,
    Sample,
    SaveAs,
    Export,
}

impl Question {
    pub fn text(self) -> &'static str {
        match self {
            Self::GoTo => "Go to a character, or a code such as U+20AC",
            Self::Sample => "Sample line",
            Self::SaveAs => "Save as",
            Self::Export => "Export to .bdf .psf .fnt .png .hex .h .c or .rs",
        }
    }
}

impl Editor {
    pub fn ask(&mut self, question: Question) -> anyhow::Result<()> {
        let answer = match question {
            Question::GoTo => String::new(),
            Question::Sample => self.sample.clone().unwrap_or_default(),
            Question::SaveAs => {
                self.storage.sibling(storage::roomy_extension(&self.document.to_font()?)).display().to_string()
            }
            Question::Export => format!("{}.", self.storage.sibling("").display()),
        };
        self.dialog = Some(Dialog::Prompt { question, answer });
        Ok(())
    }

    /// A dialog closes unless its answer opens it again, or another.
    pub fn answer(&mut self, dialog: Dialog, key: KeyEvent) -> anyhow::Result<()> {
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL);
        match (dialog, key.code) {
            (Dialog::Help, _) | (_, KeyCode::Esc) => {}
            (_, KeyCode::Char('c')) if is_control => {}
            (Dialog::Prompt { question, answer }, KeyCode::Enter) => self.accept(question, answer)?,
            (Dialog::Prompt { question, mut answer }, code) => {
                match code {
                    KeyCode::Char('u') if is_control => answer.clear(),
                    KeyCode::Char(character) if !is_control => answer.push(character),
                    KeyCode::Backspace => _ = answer.pop(),
                    _ => {}
                }
                if let Question::Sample = question {
                    self.sample = Some(answer.clone()).filter(|sample| !sample.is_empty());
                }
                self.dialog = Some(Dialog::Prompt { question, answer });
            }
            (Dialog::ConfirmWrite(plan), KeyCode::Char('y')) => self.write(&plan)?,
            (Dialog::ConfirmWrite(_), KeyCode::Char('a')) => self.ask(Question::SaveAs)?,
            (Dialog::ConfirmWrite(_), KeyCode::Char('n')) => {}
            (Dialog::ConfirmQuit, KeyCode::Char('s')) => {
                self.quits_once_saved = true;
                self.save(Destination::Own)?;
            }
            (Dialog::ConfirmQuit, KeyCode::Char('d')) => self.has_quit = true,
            (dialog, _) => self.dialog = Some(dialog),
        }
        Ok(())
    }

    /// Writes at once, unless there is something to weigh.
    pub fn save(&mut self, destination: Destination) -> anyhow::Result<()> {
        if let Some(format @ (Format::Pcf | Format::OpenType | Format::Raw)) = self.storage.format()
            && destination == Destination::Own
        {
            self.status = Status::Note(format!("{format} is only read, so the font needs another file"));
            return self.ask(Question::SaveAs);
        }
        let plan = self.storage.plan(&self.document.to_font()?, destination, self.document.has_unsaved_baseline())?;
        if plan.warnings.is_empty() {
            return self.write(&plan);
        }
        self.dialog = Some(Dialog::ConfirmWrite(Box::new(plan)));
        Ok(())
    }

    fn accept(&mut self, question: Question, answer: String) -> anyhow::Result<()> {
        match question {
            Question::GoTo if !answer.is_empty() => self.character = Characters::parse_one(&answer)?,
            Question::GoTo | Question::Sample => {}
            Question::SaveAs => self.save(Destination::Moved(PathBuf::from(answer)))?,
            Question::Export => self.save(Destination::Copy(PathBuf::from(answer)))?,
        }
        Ok(())
    }

    fn write(&mut self, plan: &Plan) -> anyhow::Result<()> {
        self.storage.write(plan)?;
        let is_copy = matches!(plan.destination, Destination::Copy(_));
        if !is_copy {
            self.document.mark_saved();
            self.has_quit = self.quits_once_saved;
        }
        let path = self.storage.path_of(&plan.destination).display();
        self.status = Status::Note(format!("{} {path}", if is_copy { "Exported" } else { "Saved" }));
        Ok(())
    }
}
