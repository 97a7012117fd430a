//! One kind of design as the other. What cannot carry over is listed, and what would behave differently is refused.

#[cfg(test)]
mod tests;
mod to_saga;
mod to_workflow;

pub use to_saga::to_saga;
pub use to_workflow::to_workflow;

/// How many states or steps a conversion may add before its result is no use to anybody.
const MAX_COMBINATIONS: usize = 500;
