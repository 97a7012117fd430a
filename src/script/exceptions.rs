//! Which `catch` takes which exception.

/// An error of BeanShell itself.
pub const UNCATCHABLE: &str = "EvalError";
/// Both versions of BeanShell throw, but only one lets the script catch it.
pub const MAYBE_CATCHABLE: &str = "Throwable";

fn parent(class: &str) -> Option<&'static str> {
    Some(match class {
        "Exception" | "Error" => "Throwable",
        "RuntimeException" | "WorkflowException" | "IOException" | "ParseException" | "SQLException" => "Exception",
        "InvalidInputException" | "StoreException" => "WorkflowException",
        "ArithmeticException"
        | "ClassCastException"
        | "IllegalArgumentException"
        | "IllegalStateException"
        | "IndexOutOfBoundsException"
        | "NullPointerException"
        | "PropertyException"
        | "UnsupportedOperationException" => "RuntimeException",
        "NumberFormatException" => "IllegalArgumentException",
        "ArrayIndexOutOfBoundsException" | "StringIndexOutOfBoundsException" => "IndexOutOfBoundsException",
        "DuplicatePropertyKeyException" | "IllegalPropertyException" | "InvalidPropertyTypeException" => {
            "PropertyException"
        }
        _ => return None,
    })
}

/// `caught` is `None` for a `catch` without a type. Gives `None` if the answer is unknown.
pub fn is_caught(thrown: &str, caught: Option<&str>) -> Option<bool> {
    let caught = caught.unwrap_or("Exception");
    match thrown {
        MAYBE_CATCHABLE | "Error" => None,
        _ if thrown == caught => Some(true),
        _ if parent(thrown).is_some() => {
            Some(std::iter::successors(parent(thrown), |class| parent(class)).any(|class| class == caught))
        }
        _ => (thrown.ends_with("Exception") && matches!(caught, "Exception" | "Throwable")).then_some(true),
    }
}
