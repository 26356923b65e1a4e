//! A program in a real window, on an X server of the test's own.

#![allow(dead_code, reason = "each test binary uses its own part")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use multiplane::Image;

/// What `probe` gives once it gives something.
#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(100));
    }
}

/// Keeps a picture in `target/tmp`, for a person to look at.
pub fn keep(name: &str, picture: &Image) {
    picture.save(format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"))).unwrap();
}

/// A process that is asked to end when the test does.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")))
    }

    pub fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status().unwrap();
    }

    pub fn end(&mut self) -> ExitStatus {
        eventually("the program to end", || self.0.try_wait().unwrap())
    }

    /// Whether its main thread is asleep, as Linux sees it.
    pub fn is_asleep(&self) -> bool {
        fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap().contains("State:\tS")
    }

    /// How often its main thread has gone to sleep.
    pub fn sleeps(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
        status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:")?.trim().parse().ok()).unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.0.try_wait().unwrap().is_none() {
            self.signal("TERM");
            self.0.wait().unwrap();
        }
    }
}

pub struct Desktop {
    display: String,
    _server: Process,
}

impl Desktop {
    pub fn start() -> Self {
        let arguments = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1600x1000x24"];
        let mut server =
            Process::start(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { display: format!(":{}", number.trim()), _server: server }
    }

    /// Puts `command` on this desktop, at a display scale of 1 unless it has another.
    pub fn host<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        if !command.get_envs().any(|(name, _)| name == "WINIT_X11_SCALE_FACTOR") {
            command.env("WINIT_X11_SCALE_FACTOR", "1");
        }
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET")
    }

    /// Starts `command`, and gives its window the focus. With no window manager, its corner is the screen's.
    pub fn open(&self, command: &mut Command) -> Window<'_> {
        let process = Process::start(self.host(command));
        let search = format!("search --onlyvisible --pid {}", process.0.id());
        let id = eventually("a window", || Some(self.xdotool(&search)).filter(|id| !id.is_empty()));
        self.xdotool(&format!("windowfocus --sync {id}"));
        Window { desktop: self, id, process }
    }

    pub fn xdotool(&self, words: &str) -> String {
        let output = self.host(&mut Command::new("xdotool")).args(words.split(' ')).output().expect("xdotool");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }
}

pub struct Window<'d> {
    desktop: &'d Desktop,
    id: String,
    pub process: Process,
}

impl Window<'_> {
    pub fn resize(&self, width: u32, height: u32) {
        self.desktop.xdotool(&format!("windowsize --sync {} {width} {height}", self.id));
    }

    /// The first screenshot that `is_right`.
    #[track_caller]
    pub fn shows(&self, what: &str, is_right: impl Fn(&Image) -> bool) -> Image {
        eventually(what, || {
            let mut import = Command::new("import");
            let arguments = ["-silent", "-window", &self.id, "-quality", "10", "png24:-"];
            let shot = Image::decode(&self.desktop.host(&mut import).args(arguments).output().expect("import").stdout);
            let shot = shot.expect("a screenshot");
            keep(&what.replace(' ', "-"), &shot);
            is_right(&shot).then_some(shot)
        })
    }
}
