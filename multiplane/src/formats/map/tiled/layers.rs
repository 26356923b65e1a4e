//! Layers, and what they inherit from their groups.

use std::sync::Arc;

use super::{Node, Reader};
use crate::formats::Error;
use crate::{Blend, Color, Paint, Vec2, limits};

const BLENDS: [(&str, Blend); 13] = [
    ("normal", Blend::Over),
    ("add", Blend::Add),
    ("multiply", Blend::Multiply),
    ("screen", Blend::Screen),
    ("overlay", Blend::Overlay),
    ("darken", Blend::Darken),
    ("lighten", Blend::Lighten),
    ("color-dodge", Blend::ColorDodge),
    ("color-burn", Blend::ColorBurn),
    ("hard-light", Blend::HardLight),
    ("soft-light", Blend::SoftLight),
    ("difference", Blend::Difference),
    ("exclusion", Blend::Exclusion),
];

/// A layer that is not a group.
pub(super) struct Leaf<'a> {
    pub node: Node<'a>,
    pub kind: Kind,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Tiles,
    Objects,
    Image,
}

/// How a layer looks, with its groups folded in.
#[derive(Clone)]
pub(super) struct Style {
    pub groups: Vec<Arc<str>>,
    pub offset: Vec2,
    pub factor: Vec2,
    pub visible: bool,
    opacity: f64,
    tint: Color,
    blend: Blend,
}

impl Style {
    pub const PLAIN: Self = Self {
        groups: Vec::new(),
        offset: Vec2::ZERO,
        factor: Vec2::ONE,
        visible: true,
        opacity: 1.0,
        tint: Color::WHITE,
        blend: Blend::Over,
    };

    pub fn paint(&self) -> Paint {
        Paint::tint(self.tint).with_opacity(self.opacity).with_blend(self.blend)
    }

    pub fn is_tinted(&self) -> bool {
        self.tint != Color::WHITE
    }

    fn of_child(&self, node: &Node, kind: Option<Kind>) -> Result<Self, Error> {
        // Image layers had a position before layers had offsets.
        let position = if kind == Some(Kind::Image) { node.vector(["x", "y"], Vec2::ZERO)? } else { Vec2::ZERO };

        let tint = node.color("tintcolor")?.filter(|_| !has_bare_tint(node));
        Ok(Self {
            groups: self.groups.clone(),
            offset: self.offset + node.vector(["offsetx", "offsety"], position)?,
            factor: self.factor * node.vector(["parallaxx", "parallaxy"], Vec2::ONE)?,
            visible: self.visible && node.flag("visible", true)?,
            opacity: self.opacity * node.number("opacity", 1.0)?.clamp(0.0, 1.0),
            tint: self.tint.tinted(tint.unwrap_or(Color::WHITE)),
            blend: node.choice("mode", &BLENDS)?.unwrap_or(Blend::Over),
        })
    }
}

fn has_bare_tint(layer: &Node) -> bool {
    layer.text("tintcolor").is_some_and(|tint| !tint.is_empty() && !tint.starts_with('#'))
}

impl Reader<'_, '_> {
    /// Adds the layers within a map or a group to `leaves`, from back to front.
    pub(super) fn gather<'n>(
        &mut self,
        parent: &Node<'n>,
        style: &Style,
        leaves: &mut Vec<Leaf<'n>>,
    ) -> Result<(), Error> {
        Error::check_limit("groups within groups", style.groups.len() as u64, limits::NESTING as u64)
            .map_err(|error| parent.locate(error))?;
        for node in parent.children("*", "layers") {
            let node = node?;
            let kind = match &*node.kind() {
                "layer" | "tilelayer" => Some(Kind::Tiles),
                "objectgroup" => Some(Kind::Objects),
                "imagelayer" => Some(Kind::Image),
                "group" => None,
                "properties" | "tileset" | "editorsettings" => continue,
                other => {
                    self.builder.omit(format!("layers of the unknown kind \"{other:.40}\""), 1);
                    continue;
                }
            };
            let mut style = style.of_child(&node, kind)?;

            self.builder.omit("tints without a `#`, which Tiled ignores too", has_bare_tint(&node).into());
            if let Some(kind) = kind {
                Error::check_limit("layers", leaves.len() as u64 + 1, limits::MAP_LAYERS)
                    .map_err(|e| node.locate(e))?;
                leaves.push(Leaf { node, kind, style });
            } else {
                self.builder.omit("blend modes of groups", u64::from(style.blend != Blend::Over));
                style.groups.push(node.text("name").unwrap_or_default().into());
                self.gather(&node, &style, leaves)?;
            }
        }
        Ok(())
    }
}
