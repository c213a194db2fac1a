"""The `alerts` of fiex.yaml files."""

import os
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from fiex_pipeline.sources.settings import naming, own_settings
from fiex_pipeline.store.codec import fingerprint
from fiex_plugins.errors import FiexError

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_SQL_TEXT = re.compile(r"'[^']*'")
_FORM = "alerts must be a list, each with `when` (SQL) and `notify` (an Apprise URL or ${A_VARIABLE})"


@dataclass(frozen=True)
class Rule:
    id: str  # made without the address, so that a mended address gets what the wrong one did not
    file: Path
    number: int  # in its file, from 1
    when: str
    notify: str = field(repr=False)  # it can hold a secret, so no message may quote it

    def __str__(self) -> str:
        return f"{self.file}: alert {self.number}"

    def address(self) -> str:
        if missing := [name for name in _VARIABLE.findall(self.notify) if not os.environ.get(name)]:
            raise FiexError(f"the environment variable {missing[0]} is not set")
        return _VARIABLE.sub(lambda found: os.environ[found[1]], self.notify)


def rules_for(folder: Path) -> list[Rule]:
    """Those of the folder and of each folder above it."""
    return [rule for each in (*reversed(folder.parents), folder) for rule in own_rules(each)]


def own_rules(folder: Path) -> list[Rule]:
    rules = []
    for file, values in own_settings(folder):
        written = values.get("alerts") or []
        repeats: Counter[str] = Counter()
        for number, alert in enumerate(written if isinstance(written, list) else [written], 1):
            with naming(file):
                when, addresses = _read(alert)
            for address in addresses:
                repeats[when] += 1
                rules.append(Rule(fingerprint(str(file), when, repeats[when]), file, number, when, address))
    return rules


def _read(alert: object) -> tuple[str, list[str]]:
    if not isinstance(alert, dict) or set(alert) != {"when", "notify"}:
        raise FiexError(_FORM)
    addresses = alert["notify"] if isinstance(alert["notify"], list) else [alert["notify"]]
    if not addresses or not all(
        isinstance(text, str) and text.strip() for text in (alert["when"], *addresses)
    ):
        raise FiexError(_FORM)
    if "://" in _SQL_TEXT.sub("", alert["when"]):  # messages quote a condition
        raise FiexError("an alert's `when` holds an address, which belongs under `notify`")
    return alert["when"].strip(), [address.strip() for address in addresses]
