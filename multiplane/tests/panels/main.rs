//! LED panels. Every test sends to a socket of its own on 127.0.0.1, and reads the packets back
//! with a decoder from elsewhere.

#![cfg(all(feature = "panels", feature = "images"))]

mod colors;
mod layout;
mod link;
mod listener;
mod protocols;
