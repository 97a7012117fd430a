//! The positions that the Swing designer keeps beside a workflow.

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use super::ReadError;
use super::source::Corners;
use super::xml::Charset;
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::notation::Design;
use crate::workflow::{Target, Workflow};

/// Cells that match no node are ignored, as the designer ignores them.
pub fn positions(bytes: &[u8], design: &Design) -> Result<Corners, ReadError> {
    let Some(workflow) = design.downcast::<Workflow>() else { return Ok(Vec::new()) };
    let (text, _) = Charset::decode(bytes)?;
    let (mut reader, targets) = (Reader::from_str(&text), workflow.targets());
    let mut positions = Vec::new();
    loop {
        match reader.read_event().map_err(|error| ReadError::at(&text, reader.error_position() as usize, error))? {
            Event::Eof => return Ok(positions),
            Event::Start(cell) | Event::Empty(cell) if cell.name().0 == "cell" => {
                let attribute = |name: &str| {
                    let value = cell.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()?;
                    Some(value.trim().to_owned())
                };
                let node =
                    |target: fn(i32) -> Target| Some(targets.get(&target(attribute("id")?.parse().ok()?))?.key());
                let key = match attribute("type").as_deref() {
                    Some("InitialActionCell") => Some(Key::START),
                    Some("StepCell") => node(Target::Step),
                    Some("SplitCell") => node(Target::Split),
                    Some("JoinCell") => node(Target::Join),
                    _ => None,
                };
                let [x, y] = ["x", "y"].map(|name| attribute(name)?.parse().ok());
                if let (Some(key), Some(x), Some(y)) = (key, x, y) {
                    positions.push((key, Point::rounded(x, y)));
                }
            }
            _ => {}
        }
    }
}
