//! What the drawing gestures mean on a workflow, as edits.
