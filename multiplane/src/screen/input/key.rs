//! Keys and mouse buttons.

use winit::event::MouseButton;
use winit::keyboard::KeyCode;

/// Declares [`Key`] with its names and its `winit` codes, so that they cannot drift apart.
macro_rules! keys {
    ($($key:ident $(= $code:ident)?),* $(,)?) => {
        /// A key or a mouse button. A key is named for its place on a US keyboard, so that `W A S D`
        /// make a cross on every layout. [`Input::typed`](super::Input::typed) has the letters.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the names say it all")]
        pub enum Key {
            $($key),*
        }

        impl Key {
            pub(in crate::screen) const ALL: &[Self] = &[$(Self::$key),*];
            const NAMES: &[&str] = &[$(stringify!($key)),*];

            pub(in crate::screen) fn of_code(code: KeyCode) -> Option<Self> {
                match code {
                    $($(KeyCode::$code => Some(Self::$key),)?)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    A = KeyA, B = KeyB, C = KeyC, D = KeyD, E = KeyE, F = KeyF, G = KeyG, H = KeyH, I = KeyI, J = KeyJ, K = KeyK,
    L = KeyL, M = KeyM, N = KeyN, O = KeyO, P = KeyP, Q = KeyQ, R = KeyR, S = KeyS, T = KeyT, U = KeyU, V = KeyV,
    W = KeyW, X = KeyX, Y = KeyY, Z = KeyZ,
    Digit0 = Digit0, Digit1 = Digit1, Digit2 = Digit2, Digit3 = Digit3, Digit4 = Digit4,
    Digit5 = Digit5, Digit6 = Digit6, Digit7 = Digit7, Digit8 = Digit8, Digit9 = Digit9,
    Left = ArrowLeft, Right = ArrowRight, Up = ArrowUp, Down = ArrowDown,
    Space = Space, Enter = Enter, Escape = Escape, Tab = Tab, Backspace = Backspace,
    Insert = Insert, Delete = Delete, Home = Home, End = End, PageUp = PageUp, PageDown = PageDown,
    ShiftLeft = ShiftLeft, ShiftRight = ShiftRight, ControlLeft = ControlLeft, ControlRight = ControlRight,
    AltLeft = AltLeft, AltRight = AltRight, SuperLeft = SuperLeft, SuperRight = SuperRight,
    Minus = Minus, Equal = Equal, BracketLeft = BracketLeft, BracketRight = BracketRight, Backslash = Backslash,
    Semicolon = Semicolon, Quote = Quote, Backquote = Backquote, Comma = Comma, Period = Period, Slash = Slash,
    Numpad0 = Numpad0, Numpad1 = Numpad1, Numpad2 = Numpad2, Numpad3 = Numpad3, Numpad4 = Numpad4,
    Numpad5 = Numpad5, Numpad6 = Numpad6, Numpad7 = Numpad7, Numpad8 = Numpad8, Numpad9 = Numpad9,
    NumpadAdd = NumpadAdd, NumpadSubtract = NumpadSubtract, NumpadEnter = NumpadEnter,
    F1 = F1, F2 = F2, F3 = F3, F4 = F4, F5 = F5, F6 = F6, F7 = F7, F8 = F8, F9 = F9, F10 = F10, F11 = F11, F12 = F12,
    MouseLeft, MouseRight, MouseMiddle,
}

const _: () = assert!(Key::ALL.len() <= u128::BITS as usize);

impl Key {
    /// The key with this name, in any case: `"Space"`, `"a"`, `"MouseLeft"`.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|index| Self::ALL[index])
    }

    pub(in crate::screen) fn of_button(button: MouseButton) -> Option<Self> {
        match button {
            MouseButton::Left => Some(Self::MouseLeft),
            MouseButton::Right => Some(Self::MouseRight),
            MouseButton::Middle => Some(Self::MouseMiddle),
            _ => None,
        }
    }

    /// Its place in a set of keys.
    pub(super) const fn bit(self) -> u128 {
        1 << self as u32
    }
}
