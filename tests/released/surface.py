"""All that a program may rely on: public names, signatures, hooks, flags, tables and columns.

Usage: python -m tests.released.surface DATABASE > tests/released/format-N.json
"""

import dataclasses
import inspect
import json
import re
import sys

import duckdb
import typer.main

import fiex_pipeline
import fiex_plugins
from fiex_pipeline.cli import app
from fiex_plugins.hooks import Hooks


def python_names():
    """The parameters of each public function, and the fields and methods of each public class."""
    return {
        f"{package.__name__}.{name}": _described(getattr(package, name))
        for package in (fiex_pipeline, fiex_plugins)
        for name in package.__all__
    }


def hooks():
    return {name: _parameters(hook) for name, hook in vars(Hooks).items() if name.startswith("register_")}


def commands(command=None, path="fiex"):
    """Each command's flags and arguments, with their defaults and choices."""
    command = command or typer.main.get_command(app)
    found = {path: {}}
    arguments = 0
    for parameter in command.params:
        arguments += parameter.param_type_name == "argument"
        for flag in parameter.opts if parameter.param_type_name == "option" else [f"argument {arguments}"]:
            found[path][flag] = {
                "required": parameter.required,
                "default": None if parameter.default in (None, (), []) else str(parameter.default),
                "choices": _choices(parameter, command),
            }
    for name, child in getattr(command, "commands", {}).items():
        found |= commands(child, f"{path} {name}")
    return found


def tables(db):
    """The columns of each table and view that is not marked private, in order, with their types."""
    query = """
        SELECT table_name, list([column_name, data_type] ORDER BY column_index) FROM duckdb_columns()
        WHERE schema_name = 'main' AND NOT internal AND NOT starts_with(comment, 'Private: ')
        GROUP BY ALL ORDER BY ALL
    """
    with duckdb.connect(db, read_only=True) as connection:
        return dict(connection.execute(query).fetchall())


def _choices(parameter, command):
    """As the help shows them, which is the one place that every Typer keeps them."""
    usage = (parameter.get_help_record(command.context_class(command)) or [""])[0]
    return re.findall(r"\w+(?=\|)|(?<=\|)\w+", usage)


def _described(thing):
    if inspect.isfunction(thing):
        return {"parameters": _parameters(thing)}
    if not inspect.isclass(thing):
        return {}
    has_fields = dataclasses.is_dataclass(thing) or hasattr(thing, "_fields")
    return {
        "parameters": _parameters(thing) if has_fields else [],
        "members": sorted(name for name in vars(thing) if not name.startswith("_")),
        "bases": [base.__name__ for base in thing.__mro__[1:]],
    }


def _parameters(function):
    return [
        {"name": each.name, "kind": each.kind.name, "default": _default(each.default)}
        for each in inspect.signature(function).parameters.values()
    ]


def _default(value):
    return "required" if value is inspect.Parameter.empty else f"= {value}"


if __name__ == "__main__":
    surface = {
        "python": python_names(),
        "hooks": hooks(),
        "commands": commands(),
        "tables": tables(sys.argv[1]),
    }
    sections = (
        f' "{section}": {{\n'
        + ",\n".join(f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in entries.items())
        + "\n }"
        for section, entries in surface.items()
    )
    print("{\n" + ",\n".join(sections) + "\n}")
