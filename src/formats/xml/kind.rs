//! Telling a workflow, however broken, from XML that was never meant to be one.

use quick_xml::Reader;
use quick_xml::events::Event;

use super::{Charset, grammar};

/// Goes by the DOCTYPE and the outermost elements alone, since other XML may use what our reader refuses.
pub fn is_of_another_kind(bytes: &[u8]) -> bool {
    let text = Charset::decode(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into_owned(), |(text, _)| text);
    let mut reader = Reader::from_str(&text);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.check_end_names, config.expand_empty_elements) = (true, false, true);
    let (mut depth, mut has_foreign_child) = (0, false);
    loop {
        match reader.read_event() {
            Ok(Event::DocType(doctype)) if ["OSWorkflow", "OSWf"].iter().any(|it| doctype.contains(it)) => {
                return false;
            }
            Ok(Event::Start(element)) => {
                let name = element.name().0;
                let is_ours = grammar::rank("workflow", name).is_some();
                match depth {
                    // A printed listing has no root.
                    0 if name != "workflow" => return !is_ours && !["step", "split", "join"].contains(&name),
                    // Other products call their root <workflow> too, and can have a <meta>.
                    1 if is_ours && name != "meta" => return false,
                    1 => has_foreign_child |= !is_ours,
                    _ => {}
                }
                depth += 1;
            }
            Ok(Event::End(_)) if depth <= 1 => return has_foreign_child,
            Ok(Event::End(_)) => depth -= 1,
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}
