use anyhow::Result;
use clap::CommandFactory;

use super::{Status, print_bytes};

#[derive(clap::Args)]
pub struct Arguments {
    shell: clap_complete::Shell,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    // Writing straight to a closed pipe would make the generator panic.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut super::Arguments::command(), "stepweave", &mut script);
    print_bytes(&script).map(|()| Status::Success)
}
