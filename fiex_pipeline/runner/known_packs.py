"""The packs of a run. One that has gone missing or has a mistake is stood in for by the database's copy."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from fiex_pipeline.api.batch import PackChoice, with_pack
from fiex_pipeline.model.run import Listener
from fiex_pipeline.store import packs as stored_packs
from fiex_pipeline.store.packs import FolderCopy, PackCopy
from fiex_pipeline.store.rows import Connection
from fiex_plugins.build import build_pack
from fiex_plugins.builtin import BUILT_IN_FOLDER
from fiex_plugins.errors import FiexError
from fiex_plugins.folder import PACK_FILE, PackFolder, read_folder
from fiex_plugins.pack import Pack
from fiex_plugins.plugins import load_extensions
from fiex_plugins.registry import Registry

_ENDINGS = (".yaml", ".yml", ".csv", ".tsv")


class KnownPacks:
    def __init__(self, connection: Connection, listener: Listener) -> None:
        self._registry = Registry(listener.warn)
        self.found: dict[str, Pack] = self._registry.usable_packs()  # that compete for every title
        self.lost: set[str] = set()  # that no copy can stand in for
        self.problems: dict[str, str] = {}  # by pack
        self._connection = connection
        self._copies = stored_packs.copies(connection)
        broken = {name: cause for name in self._registry.sources if (cause := self._mistake(name))}
        self.problems |= {name: f"the pack '{name}' has a mistake: {cause}" for name, cause in broken.items()}
        for name, copy in self._copies.items():
            is_wanting = not copy.is_asked_for and (name in broken or self._is_missing(name, copy))
            if is_wanting and (pack := self._stand_in(name, copy, broken.get(name))):
                self.found[name] = pack

    def with_pack(self, name_or_folder: str | None) -> PackChoice:
        """Raises FiexError for a pack that is neither there nor in the database."""
        try:
            return with_pack(self.found, name_or_folder)
        except FiexError as error:
            for name, copy in self._copies.items():
                is_meant = (
                    name_or_folder in (name, copy.origin)
                    or os.path.realpath(name_or_folder or "") == copy.origin
                )
                if is_meant and (pack := self._stand_in(name, copy, str(error).partition("\n")[0])):
                    return PackChoice({**self.found, name: pack}, name)
            raise

    def copy_of(self, pack: Pack) -> PackCopy:
        is_asked_for = self.found.get(pack.name) is not pack
        if pack.name in self.problems and pack.name in self._copies:
            return self._copies[pack.name]
        sources = self._registry.sources.get(pack.name, ())
        source = next((each for each in sources if each.origin == pack.origin), None)
        lineage = self._registry.lineage(source or self._registry.find(Path(pack.origin)))
        return PackCopy(pack.fingerprint, pack.origin, is_asked_for, list(map(_copy_folder, lineage)))

    def _mistake(self, name: str) -> str | None:
        try:
            self._registry.build(self._registry.sources[name][-1])
        except FiexError as error:
            return str(error).partition("\n")[0]
        return None

    def _is_missing(self, name: str, copy: PackCopy) -> bool:
        """A pack that was deleted and labels no offer is simply let go."""
        is_users = not copy.folders or copy.folders[-1].files is not None
        if name in self.found and not (copy.folders and is_users and self._is_built_in(name)):
            return False
        is_elsewhere = bool(copy.origin) and Path(copy.origin, PACK_FILE).is_file()
        return is_elsewhere or bool(stored_packs.collections_with(self._connection, name))

    def _is_built_in(self, name: str) -> bool:
        return self._registry.sources[name][-1].folder.parent == BUILT_IN_FOLDER

    def _stand_in(self, name: str, copy: PackCopy, cause: str | None) -> Pack | None:
        where = f" from {copy.origin}" if copy.origin else ""
        trouble = f"cannot be read ({cause})" if cause else "was not found"
        advice = "" if cause else f". To do without it: fiex forget --pack {name}"
        try:
            pack = replace(_restore(copy), fingerprint=copy.fingerprint)
            outcome = "the database's copy of it was used"
        except FiexError:
            pack = None
            outcome = "the collections that it labels were left as they are"
            self.lost.add(name)
        self.problems[name] = f"the pack '{name}'{where} {trouble}, so {outcome}{advice}"
        return pack


def _copy_folder(folder: PackFolder) -> FolderCopy:
    """A built-in pack needs only its name."""
    if folder.path.parent == BUILT_IN_FOLDER:
        return FolderCopy(folder.name, None)
    files = (
        file
        for each in ("*", "values/*")
        for file in folder.path.glob(each)
        if file.suffix.lower() in _ENDINGS
    )
    return FolderCopy(
        folder.name,
        {file.relative_to(folder.path).as_posix(): file.read_bytes() for file in files if file.is_file()},
    )


def _restore(copy: PackCopy) -> Pack:
    """Raises FiexError if the database has no files of it, or a plugin that it needs is gone."""
    if not copy.folders:
        raise FiexError("no copy")
    with tempfile.TemporaryDirectory(prefix="fiex-") as scratch:
        lineage = []
        for place, (name, files) in enumerate(copy.folders):
            folder = (BUILT_IN_FOLDER if files is None else Path(scratch, str(place))) / Path(name).name
            for path, content in (files or {}).items():
                file = folder / ("values" if path.startswith("values/") else "") / Path(path).name
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            lineage.append(read_folder(folder))
        return build_pack(lineage, load_extensions(lambda _: None), copy.origin)
