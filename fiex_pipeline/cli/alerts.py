"""`fiex alerts`: list the rules, and send a test message."""

from pathlib import Path
from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.model.run import default_path
from fiex_plugins.errors import FiexError


def alerts(
    path: Annotated[
        Path | None, typer.Argument(metavar="[PATH]", help="A folder of saved pages. Default: as for run.")
    ] = None,
    test: Annotated[bool, typer.Option("--test", help="Send a test message for each rule.")] = False,
) -> None:
    """List the alerts of the fiex.yaml files that apply to a folder."""
    from fiex_pipeline.alerts.deliver import send
    from fiex_pipeline.alerts.rules import rules_for
    from fiex_pipeline.sources.walk import walk

    path = path or default_path()
    rules = dict.fromkeys(rule for folder in walk([path]) for rule in rules_for(folder.path))
    if not rules:
        raise FiexError(f"no fiex.yaml under {path} has `alerts`")
    has_failed = False
    for rule in rules:
        try:
            if test:
                send(rule.address(), "FIEX: a test", f"You will be told here when: {rule.when}")
            print(console.safe(f"{rule}: when {rule.when}" + " (test sent)" * test))
        except FiexError as error:
            console.warn(f"{rule}: {error}")
            has_failed = True
    if has_failed:
        raise typer.Exit(1)
