//! `yore print`: the files that go with the program.

use std::io::{self, Write};

use clap_complete::Shell;

#[derive(clap::Subcommand)]
pub enum File {
    /// A settings file, with each setting at its default
    Config,
    /// A systemd unit
    Service,
    /// The man page
    Man,
    /// Tab completion for a shell
    Completions { shell: Shell },
}

pub fn run(file: File, mut program: clap::Command) -> io::Result<()> {
    let mut text = Vec::new();
    match file {
        File::Config => text.extend(include_bytes!("../../config/yore.toml")),
        File::Service => text.extend(include_bytes!("../../config/yore.service")),
        File::Man => write_man_page(program, &mut text)?,
        File::Completions { shell } => {
            clap_complete::generate(shell, &mut program, "yore", &mut text);
        }
    }
    io::stdout().write_all(&text)
}

/// Writes a single man page, which includes the whole help of every subcommand.
fn write_man_page(mut program: clap::Command, text: &mut Vec<u8>) -> io::Result<()> {
    let page = clap_mangen::Man::new(program.clone());
    page.render_title(text)?;
    page.render_name_section(text)?;
    page.render_synopsis_section(text)?;
    page.render_description_section(text)?;
    page.render_options_section(text)?;
    program.build();
    write_subcommands(&program, text)
}

fn write_subcommands(parent: &clap::Command, text: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands().filter(|command| command.get_name() != "help") {
        let help = command.clone().render_help().to_string();
        let mut page = clap_mangen::roff::Roff::new();
        page.control("SH", [command.get_bin_name().unwrap_or_default()]);
        // Between `nf` and `fi`, roff keeps the help's own line breaks.
        page.control("nf", []);
        page.text([clap_mangen::roff::roman(help)]);
        page.control("fi", []);
        page.to_writer(text)?;
        write_subcommands(command, text)?;
    }
    Ok(())
}
