//! The names of types.

use super::Halt;
use crate::base::message::message;

pub const PRIMITIVES: &[&str] = &["int", "long", "double", "float", "short", "byte", "char", "boolean"];

pub fn primitive_of(wrapper: &str) -> Option<&'static str> {
    Some(match wrapper {
        "Integer" => "int",
        "Long" => "long",
        "Double" => "double",
        "Float" => "float",
        "Character" => "char",
        "Boolean" => "boolean",
        _ => return None,
    })
}

/// For the classes that scripts often use and BeanShell does not import by itself.
fn package_of(class: &str) -> Option<&'static str> {
    Some(match class {
        "InvalidInputException" | "WorkflowException" | "WorkflowContext" | "JoinNodes" => "com.opensymphony.workflow",
        "Step" | "WorkflowEntry" | "WorkflowStore" => "com.opensymphony.workflow.spi",
        "PropertySet" => "com.opensymphony.module.propertyset",
        "BigDecimal" | "BigInteger" => "java.math",
        "DateFormat" | "SimpleDateFormat" | "DecimalFormat" | "NumberFormat" => "java.text",
        "Pattern" | "Matcher" => "java.util.regex",
        "Timestamp" => "java.sql",
        _ => return None,
    })
}

/// Whether a class without a package before it is surely not found. Each import is its names, as in `[java, math, *]`.
pub fn is_missing(class: &str, imports: &[Vec<&str>]) -> bool {
    let package = package_of(class);
    let is_misspelt = class.starts_with(|first: char| first.is_ascii_lowercase()) && !PRIMITIVES.contains(&class);
    let may_provide = |import: &Vec<&str>| match import.split_last() {
        Some((&"*", path)) => path.first() != Some(&"java") || package == Some(&path.join(".")),
        other => other.is_some_and(|(last, _)| *last == class),
    };
    (package.is_some() || is_misspelt) && !imports.iter().any(may_provide)
}

pub fn missing(class: &str) -> Halt {
    Halt::misuse(match package_of(class) {
        Some(package) => message!("eval-not-imported", class = class, package = package),
        None => message!("eval-no-class", class = class),
    })
}
