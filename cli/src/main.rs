//! The `leapgrid` command.

#[global_allocator]
static ALLOCATOR: leapgrid_cli::ExitWhenFull = leapgrid_cli::ExitWhenFull;

fn main() -> std::process::ExitCode {
    leapgrid_cli::run(std::env::args_os())
}
