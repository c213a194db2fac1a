"""The `alerts` of fiex.yaml files."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from fiex_pipeline.sources.settings import naming, own_settings
from fiex_pipeline.store.codec import fingerprint
from fiex_plugins.errors import FiexError

_SQL_TEXT = re.compile(r"'[^']*'")
_FORM = "alerts must be a list, each with `when` (SQL) and `notify` (an Apprise URL or ${A_VARIABLE})"


@dataclass(frozen=True)
class Rule:
    """One condition and one recipient. An alert with several addresses is several rules."""

    file: Path
    number: int  # in its file, from 1
    when: str
    notify: str = field(repr=False)  # it can hold a secret, so no message may quote it

    def __str__(self) -> str:
        return f"{self.file}: alert {self.number}"

    @property
    def recipient(self) -> str:
        """Its name in the outbox, which outlasts an edit of the condition and a move of the file."""
        return fingerprint("recipient", self.notify)[:12]


def rules_for(folder: Path) -> list[Rule]:
    """Those of the folder and of each folder above it."""
    return [rule for each in (*reversed(folder.parents), folder) for rule in own_rules(each)]


def own_rules(folder: Path) -> Iterator[Rule]:
    for file, values in own_settings(folder):
        written = values.get("alerts") or []
        for number, alert in enumerate(written if isinstance(written, list) else [written], 1):
            with naming(file):
                when, addresses = _read(alert)
            yield from (Rule(file, number, when, address) for address in addresses)


def format_2_ids(rules: list[Rule]) -> dict[str, Rule]:
    """Format 2 addressed an undelivered alert to a hash of its rule, and a migrated outbox still does."""
    repeats: Counter[tuple[Path, str]] = Counter()
    ids = {}
    for rule in rules:
        repeats[rule.file, rule.when] += 1
        ids[fingerprint(str(rule.file), rule.when, repeats[rule.file, rule.when])] = rule
    return ids


def _read(alert: object) -> tuple[str, list[str]]:
    if not isinstance(alert, dict) or set(alert) != {"when", "notify"}:
        raise FiexError(_FORM)
    addresses = alert["notify"] if isinstance(alert["notify"], list) else [alert["notify"]]
    when = str(alert["when"]).lower() if isinstance(alert["when"], bool) else alert["when"]
    if not addresses or not all(isinstance(text, str) and text.strip() for text in (when, *addresses)):
        raise FiexError(_FORM)
    if "://" in _SQL_TEXT.sub("", when):  # messages quote a condition
        raise FiexError("an alert's `when` holds an address, which belongs under `notify`")
    return when.strip(), [address.strip() for address in addresses]
