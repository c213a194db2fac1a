"""`fiex alerts`: check and list the rules, and send a test message."""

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
    test: Annotated[bool, typer.Option("--test", help="Also send a test message for each rule.")] = False,
) -> None:
    """Check and list the alerts of the fiex.yaml files that apply to a folder."""
    from fiex_pipeline.alerts.rules import rules_for
    from fiex_pipeline.alerts.services import services_of
    from fiex_pipeline.api.batch import with_pack
    from fiex_pipeline.sources.walk import walk
    from fiex_pipeline.store.conditions import Conditions, no_changes
    from fiex_plugins.registry import load_packs

    path = path or default_path()
    folders = list(walk([path]))
    rules = dict.fromkeys(rule for folder in folders for rule in rules_for(folder.path))
    if not rules:
        raise FiexError(f"no fiex.yaml under {path} has `alerts`")
    packs = dict(load_packs(console.warn))
    for pack in {folder.settings.pack for folder in folders}:
        packs |= with_pack(packs, pack).packs
    has_failed = False
    with Conditions(no_changes(), packs.values()) as conditions:
        for rule in rules:
            try:
                conditions.met_by(rule.when)
                for service in services_of(rule.notify) if test else ():
                    service.send(
                        "FIEX: a test", [service.shortened(f"You will be told here when: {rule.when}")]
                    )
                print(console.safe(f"{rule}: when {rule.when}" + " (test sent)" * test))
            except FiexError as error:
                console.warn(f"{rule}: {error}")
                has_failed = True
    if has_failed:
        raise typer.Exit(1)
