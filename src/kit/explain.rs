//! `queen-kit explain`: a position on a board, with the checks and a shortest capture.

use anyhow::Result;

use crate::one_position::position_from;
use crate::{board, terminal};

/// Draw a position, go through the checks, and show a shortest capture
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queen-kit explain 1 1 1 4 1 8\n  \
                        queen-kit explain --svg < testcases/example-1.in > board.svg")]
pub struct ExplainArguments {
    /// a b c d e f, in any form that `queen` reads [default: read from stdin]
    #[arg(allow_negative_numbers = true)]
    position: Vec<String>,
    /// Print an SVG picture
    #[arg(long)]
    svg: bool,
}

pub fn run(arguments: ExplainArguments) -> Result<()> {
    let position = position_from(&arguments.position)?;
    let draw = if arguments.svg { board::svg::draw } else { board::to_text };
    Ok(terminal::print(&draw(position))?)
}
