//! The `multiplane` command: a thin shell round the library, with a file a subcommand.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

mod demo;
mod font;
mod messages;
mod output;
mod render;
mod sign;
mod text;
mod values;
mod view;

/// Draws tile maps, bitmap text and LED signs, and converts and edits bitmap fonts.
#[derive(Parser)]
#[command(name = "multiplane", version)]
enum Command {
    /// Show what Multiplane draws
    Demo(demo::Args),
    /// Draw a Tiled or LDtk map, or fly through it
    Render(render::Args),
    /// Explore a map in a window
    View(view::Args),
    /// Draw text in a bitmap font
    Text(text::Args),
    /// Scroll a message on an LED sign
    Sign(sign::Args),
    /// Describe, convert, bake and edit fonts
    Font(font::Args),
    /// Print a shell's completions
    #[command(
        after_help = "Example:\n  multiplane completions bash > ~/.local/share/bash-completion/completions/multiplane"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    multiplane::screen::handle_interrupts();
    let outcome = match parse_arguments() {
        Command::Demo(args) => args.run(),
        Command::Render(args) => args.run(),
        Command::View(args) => args.run(),
        Command::Text(args) => args.run(),
        Command::Sign(args) => args.run(),
        Command::Font(args) => args.run(),
        Command::Completions { shell } => print_completions(shell),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has had enough.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            messages::tell(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "multiplane", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Usage errors quote the argument at fault, so its control characters are escaped first.
fn parse_arguments() -> Command {
    Command::try_parse().unwrap_or_else(|error| {
        let is_plain = |argument: std::ffi::OsString| !argument.to_string_lossy().contains(char::is_control);
        if !error.use_stderr() || std::env::args_os().all(is_plain) {
            error.exit();
        }
        error.to_string().lines().for_each(messages::line);
        std::process::exit(error.exit_code())
    })
}
