//! Test results as JUnit XML.

use quick_xml::Reader;
use quick_xml::events::Event;

/// Whether its root is that of a report, whoever wrote it.
pub fn is_report(bytes: &[u8]) -> bool {
    let mut reader = Reader::from_reader(bytes);
    loop {
        match reader.read_event() {
            Ok(Event::Start(root) | Event::Empty(root)) => {
                return matches!(root.name().as_ref(), "testsuites" | "testsuite");
            }
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}
