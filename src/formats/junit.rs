//! Test results as JUnit XML.

use quick_xml::Reader;
use quick_xml::events::Event;

const ELEMENTS: &str = "testsuites testsuite testcase failure error skipped properties property system-out system-err";

/// Whether it holds results, whoever wrote it. A list of tests to run can have the same root, but counts none.
pub fn is_report(bytes: &[u8]) -> bool {
    let (mut reader, mut has_suite) = (Reader::from_reader(bytes), false);
    loop {
        match reader.read_event() {
            Ok(Event::Start(element) | Event::Empty(element)) => {
                let name = element.name().0;
                let is_counted = matches!(element.try_get_attribute("tests"), Ok(Some(_)));
                if !ELEMENTS.split(' ').any(|known| known == name) || (name == "testsuite" && !is_counted) {
                    return false;
                }
                has_suite |= name == "testsuite";
            }
            Ok(Event::Eof) => return has_suite,
            Err(_) => return false,
            Ok(_) => {}
        }
    }
}
