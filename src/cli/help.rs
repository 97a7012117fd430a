//! Help and usage errors in the user's language. The English is clap's, from the comments on the arguments.

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command};

use crate::base::message::{Language, Message, message, tr};

/// `zh-CN/help.ftl` has an entry for each command, with an attribute for each of its arguments.
pub fn translated(mut command: Command, language: Language) -> Command {
    // Building adds `--help` and `--version`, which need their words too.
    command.build();
    if language == Language::English { command } else { translate(command, language) }
}

fn translate(command: Command, language: Language) -> Command {
    let id = format!("help-{}", command.get_name());
    let text = |id: &str, attribute: &str| language.translation(id, Some(attribute));
    let common = |attribute: &str| text("help-common", attribute).unwrap_or_default();
    let argument = |arg: Arg| {
        let name = arg.get_id().as_str().replace('_', "-");
        let mut help = text(&id, &name).unwrap_or_else(|| common(&name));
        let values: Vec<String> = arg.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
        let takes_values = arg.get_action().takes_values();
        if takes_values && !values.is_empty() {
            help += &format!(" [{}]", values.join(", "));
        }
        let heading = if arg.is_positional() { "arguments" } else { "options" };
        let arg = arg.help(help).long_help(None).help_heading(common(heading));
        arg.hide_possible_values(takes_values).hide_default_value(takes_values)
    };
    let examples =
        command.get_after_help().map(|english| english.to_string().replace("Examples:", &common("examples")));
    command
        .about(language.translation(&id, None).unwrap_or_default())
        .after_help(text(&id, "examples").or(examples).unwrap_or_default())
        .help_template(format!("{{about}}\n\n{}{{usage}}\n\n{{all-args}}{{after-help}}", common("usage")))
        .subcommand_help_heading(common("commands"))
        .mut_args(argument)
        .mut_subcommands(|subcommand| translate(subcommand, language))
}

/// `None` where clap's own text is to be printed.
pub fn usage_error(error: &clap::Error, language: Language) -> Option<String> {
    if language == Language::English {
        return None;
    }
    let context = |kind| Message::from(error.get(kind).map(ToString::to_string).unwrap_or_default());
    let (argument, value) = (context(ContextKind::InvalidArg), context(ContextKind::InvalidValue));
    let cause = match error.kind() {
        ErrorKind::UnknownArgument => message!("usage-unknown-argument", argument = argument),
        ErrorKind::MissingRequiredArgument => message!("usage-missing-argument", argument = argument),
        ErrorKind::InvalidValue if value.is_empty() => message!("usage-missing-value", argument = argument),
        ErrorKind::InvalidValue => {
            let choices = context(ContextKind::ValidValue);
            message!("usage-invalid-choice", argument = argument, value = value, choices = choices)
        }
        ErrorKind::ValueValidation => message!("usage-invalid-value", argument = argument, value = value),
        _ => return None,
    };
    Some(tr!(language, "usage-error", cause = cause))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Arguments;

    #[test]
    fn every_command_and_argument_has_help_in_chinese() {
        let root = translated(Arguments::command(), Language::Chinese);
        let is_chinese = |text: Option<&clap::builder::StyledStr>| text.is_some_and(|it| !it.to_string().is_ascii());
        for command in root.get_subcommands().chain([&root]) {
            assert!(is_chinese(command.get_about()), "{}", command.get_name());
            for argument in command.get_arguments() {
                assert!(is_chinese(argument.get_help()), "{} {}", command.get_name(), argument.get_id());
            }
        }
    }

    #[test]
    fn the_manual_page_is_made_from_the_help() {
        let root = translated(Arguments::command(), Language::English);
        let (whole, mut page) = (clap_mangen::Man::new(root.clone().after_help(None)), Vec::new());
        whole.render_title(&mut page).unwrap();
        whole.render_name_section(&mut page).unwrap();
        whole.render_synopsis_section(&mut page).unwrap();
        whole.render_options_section(&mut page).unwrap();
        let verbatim = |text: String| {
            let lines = text.lines().map(|line| format!("\\&{}\n", line.trim_end().replace('-', "\\-")));
            format!(".nf\n{}.fi\n", lines.collect::<String>())
        };
        let mut page = String::from_utf8(page).unwrap() + ".SH COMMANDS\n";
        for command in root.get_subcommands().filter(|it| it.get_name() != "help") {
            let help = command.clone().render_long_help().to_string();
            page += &format!(".SS {}\n{}", command.get_name(), verbatim(help));
        }
        page += &format!(".SH NOTES\n{}", verbatim(root.get_after_help().unwrap().to_string()));
        page += ".SH ENVIRONMENT\nMessages are in Chinese if the first of LANGUAGE, LC_ALL, LC_MESSAGES and LANG that is set \
                 starts with zh.\nLC_ALL=C always gives English. NO_COLOR turns colours off.\n";
        crate::testing::assert_generated("assets/stepweave.1", &page);
    }
}
