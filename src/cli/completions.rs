use clap::CommandFactory;

use super::{Result, Status, help, print_bytes};
use crate::base::message::Language;

#[derive(clap::Args)]
pub struct Arguments {
    shell: clap_complete::Shell,
}

pub fn run(arguments: &Arguments, language: Language) -> Result<Status> {
    // Writing straight to a closed pipe would make the generator panic.
    let mut script = Vec::new();
    let mut command = help::translated(super::Arguments::command(), language);
    clap_complete::generate(arguments.shell, &mut command, "stepweave", &mut script);
    print_bytes(&script).map(|()| Status::Success)
}
