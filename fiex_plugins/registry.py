"""Finding packs: the built-in ones, plugins', those on FIEX_PACKS and those in ./kb_packs."""

import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from fiex_plugins.build import build_pack
from fiex_plugins.builtin import BUILT_IN_FOLDER
from fiex_plugins.errors import FiexError
from fiex_plugins.folder import PACK_FILE, PackError, PackFolder, pack_name, read_folder
from fiex_plugins.names import identifier, unknown
from fiex_plugins.pack import Pack
from fiex_plugins.plugins import Source, Warn, load_extensions

LOCAL_FOLDER = Path("kb_packs")
PACKS_VARIABLE = "FIEX_PACKS"


def _print_warning(text: str) -> None:
    print(f"warning: {text}", file=sys.stderr)


def load_packs(warn: Warn = _print_warning) -> dict[str, Pack]:
    """Every usable pack by name, read afresh. A broken pack or plugin is named to `warn` and skipped."""
    return Registry(warn).usable_packs()


def select_pack(packs: Mapping[str, Pack], name_or_folder: str | Path) -> Pack:
    """The pack that the user asked for. If that one is broken, the error gives its mistakes."""
    known = packs.get(name_or_folder) if isinstance(name_or_folder, str) else None
    if known and not _hides_broken_pack(known):
        return known
    registry = Registry(lambda _: None)
    source = registry.find(name_or_folder)
    pack = registry.build(source)
    if registry.read(source).file.abstract:
        raise FiexError(f"the pack '{pack.name}' is abstract: it is only there to be extended")
    return pack


def _hides_broken_pack(pack: Pack) -> bool:
    """Whether `pack` only stands in for a user's pack of the same name, which was skipped."""
    own = [source for source in _user_sources(lambda _: None) if pack_name(source.folder) == pack.name]
    return bool(own) and pack.origin != own[-1].origin and Path(own[-1].origin).parent != BUILT_IN_FOLDER


class Registry:
    """The packs within reach. Of several with one name the last wins, and may extend the one before it."""

    def __init__(self, warn: Warn) -> None:
        self._warn = warn
        self._extensions = load_extensions(warn)
        self._folders: dict[Source, PackFolder] = {}
        self._packs: dict[Source, Pack] = {}
        self.sources: dict[str, list[Source]] = {}
        seen = set()
        for source in [*self._extensions.packs, *_user_sources(warn)]:
            if source.folder.resolve() not in seen:
                seen.add(source.folder.resolve())
                self.sources.setdefault(pack_name(source.folder), []).append(source)

    def usable_packs(self) -> dict[str, Pack]:
        return {
            name: self.build(source)
            for name, source in self.winners().items()
            if not self.read(source).file.abstract
        }

    def winners(self) -> dict[str, Source]:
        """Each name's last pack that works, with a warning of those that do not and of clashes."""
        winners = {}
        for name, sources in sorted(self.sources.items()):
            working = [source for source in sources if self._works(source)]
            if not working:
                continue
            winner = winners[name] = working[-1]
            extended = [folder.path for folder in self.lineage(winner)]
            for loser in working[:-1]:
                if loser.folder not in extended:
                    self._warn(
                        f"name clash: the pack '{name}' from {winner.origin} replaces {loser.origin}'s"
                    )
        return winners

    def _works(self, source: Source) -> bool:
        try:
            self.build(source)
        except FiexError as error:
            first, *others = str(error).split("\n")
            more = f" (and {len(others)} more; see `fiex pack check`)" if others else ""
            self._warn(f"skipped the pack '{pack_name(source.folder)}': {first}{more}")
            return False
        return True

    def find(self, name_or_folder: str | Path) -> Source:
        """A bare word is a pack's name before it is a folder's."""
        path = Path(name_or_folder).expanduser()
        is_word = isinstance(name_or_folder, str) and path.name == name_or_folder
        if is_word and identifier(path.name) in self.sources:
            return self.sources[identifier(path.name)][-1]
        folder = path.parent if path.name == PACK_FILE else path
        if os.path.isfile(folder / PACK_FILE):  # noqa: PTH113 (Path.is_file raises on an overlong name)
            known = self.sources.get(pack_name(folder), [])
            same = (source for source in known if source.folder.resolve() == folder.resolve())
            return next(same, Source(folder, str(folder.resolve())))
        if not is_word:
            raise FiexError(f"{folder}: not a pack's folder, as it has no {PACK_FILE}")
        raise FiexError(unknown("pack", path.name, self.usable_packs()))

    def read(self, source: Source) -> PackFolder:
        if source not in self._folders:
            self._folders[source] = read_folder(source.folder)
        return self._folders[source]

    def build(self, source: Source) -> Pack:
        if source not in self._packs:
            ancestry = self._ancestry(source)
            if len(ancestry) > 1:
                self.build(ancestry[-2])
            versions = " ".join(each.version for each in ancestry)
            self._packs[source] = build_pack(self.lineage(source), self._extensions, source.origin, versions)
        return self._packs[source]

    def lineage(self, source: Source) -> list[PackFolder]:
        """The pack's folder, after those of the packs that it inherits from."""
        return [self.read(each) for each in self._ancestry(source)]

    def _ancestry(self, source: Source) -> list[Source]:
        ancestry = [source]
        while parent := self._parent(ancestry[0]):
            if parent in ancestry:
                raise PackError(
                    [f"{self.read(source).place('extends')}: the packs extend each other in a circle"]
                )
            ancestry.insert(0, parent)
        return ancestry

    def _parent(self, source: Source) -> Source | None:
        folder = self.read(source)
        if folder.file.extends is None:
            return None
        name = identifier(folder.file.extends)
        candidates = self.sources.get(name, [])
        if source in candidates:
            candidates = candidates[: candidates.index(source)]
        elif source.folder.parent != LOCAL_FOLDER:
            # Packs that are shipped together keep working whatever a user's packs are called.
            candidates = [
                each for each in candidates if each.folder.parent == source.folder.parent
            ] or candidates
        sibling = source.folder.resolve().parent / folder.file.extends
        if not candidates and name != folder.name and (sibling / PACK_FILE).is_file():
            return Source(sibling, str(sibling))
        if not candidates:
            message = unknown("pack", folder.file.extends, self.sources.keys() - {folder.name})
            raise PackError([*folder.mistakes, f"{folder.place('extends')}: {message}"])
        return candidates[-1]


def _user_sources(warn: Warn) -> Iterator[Source]:
    """In rising precedence: as on PATH, the first entry of FIEX_PACKS wins, and ./kb_packs beats them all."""
    entries = [
        Path(entry).expanduser() for entry in os.environ.get(PACKS_VARIABLE, "").split(os.pathsep) if entry
    ]
    for root in [*reversed(entries), LOCAL_FOLDER]:
        try:
            files = [*root.glob(PACK_FILE)] or sorted(root.glob(f"[!.]*/{PACK_FILE}"))
            misnamed = sorted(root.glob("[!.]*/pack.yml"))
        except OSError as error:
            warn(f"{root}: {error.strerror}")
            continue
        for file in misnamed:
            warn(f"{file}: rename it to {PACK_FILE}")
        if not files and root is not LOCAL_FOLDER:
            warn(f"{PACKS_VARIABLE} names {root}, which holds no pack")
        yield from (Source(file.parent, str(file.parent.resolve())) for file in files)
