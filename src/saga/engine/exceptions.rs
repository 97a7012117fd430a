//! The exceptions of .NET and MassTransit that sagas throw and catch.

/// Each with its base type.
pub const KNOWN_EXCEPTIONS: &[(&str, &str)] = &[
    ("Exception", ""),
    ("InvalidOperationException", "SystemException"),
    ("ArgumentException", "SystemException"),
    ("TimeoutException", "SystemException"),
    ("NotSupportedException", "SystemException"),
    ("NotImplementedException", "SystemException"),
    ("FormatException", "SystemException"),
    ("NullReferenceException", "SystemException"),
    ("UnauthorizedAccessException", "SystemException"),
    ("OperationCanceledException", "SystemException"),
    ("KeyNotFoundException", "SystemException"),
    ("ArithmeticException", "SystemException"),
    ("IOException", "SystemException"),
    ("HttpRequestException", "Exception"),
    ("ArgumentNullException", "ArgumentException"),
    ("ArgumentOutOfRangeException", "ArgumentException"),
    ("ObjectDisposedException", "InvalidOperationException"),
    ("DivideByZeroException", "ArithmeticException"),
    ("OverflowException", "ArithmeticException"),
    ("ApplicationException", "Exception"),
    ("SystemException", "Exception"),
    ("EventExecutionException", "Exception"),
    ("UnhandledEventException", "Exception"),
    ("TaskCanceledException", "OperationCanceledException"),
    ("MassTransitException", "Exception"),
    ("RequestException", "MassTransitException"),
    ("RequestTimeoutException", "RequestException"),
    ("RequestFaultException", "RequestException"),
];

pub fn is_known_exception(name: &str) -> bool {
    KNOWN_EXCEPTIONS.iter().any(|(known, _)| *known == name)
}

/// The types that a `Catch` may name to get this exception, its own first.
pub fn lineage(exception: &str, bases: &[String]) -> Vec<String> {
    let mut names: Vec<String> = [simple_name(exception).to_owned()].into_iter().chain(bases.iter().cloned()).collect();
    let base_of = |name: &String| KNOWN_EXCEPTIONS.iter().find(|(known, base)| known == name && !base.is_empty());
    while let Some((_, base)) = names.last().and_then(base_of) {
        names.push((*base).to_owned());
    }
    names.push("Exception".into());
    names
}

/// Without its namespace.
pub fn simple_name(exception: &str) -> &str {
    exception.rsplit('.').next().unwrap_or(exception)
}
