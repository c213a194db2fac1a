"""The `fiex` command. Each command imports its heavy modules when it runs, to keep `--help` quick."""

import typer

app = typer.Typer(
    help="Turn saved shop listing pages into a table of offers.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def main() -> None:
    app()
