"""Brings docs/case-file.schema.json up to date with the ranges, comparisons and options."""

import json
from pathlib import Path
from typing import Any

from golfcheck.rules.compare import kinds as comparisons
from golfcheck.rules.forms.options import OPTIONS
from golfcheck.rules.ranges import kinds as ranges

PATH = Path(__file__).parents[1] / "docs/case-file.schema.json"


def updated(schema: dict[str, Any]) -> dict[str, Any]:
    """The schema with the parts that the code's tables give. The rest is written by hand."""
    schema["properties"]["compare"]["anyOf"] = [
        {"enum": [name for name, kind in comparisons.KINDS.items() if not kind.argument]},
        *(
            _only({name: kind.argument}, [name])
            for name, kind in comparisons.KINDS.items()
            if kind.argument
        ),
    ]
    parts = schema["definitions"]
    kinds = map(ranges.kind_of, ranges.KINDS)
    parts["range"] = {"oneOf": [_only(dict(kind.schema), kind.required_keys()) for kind in kinds]}
    parts["options"]["properties"] = {option.key: option.schema for option in OPTIONS.values()}
    return schema


def _only(keys: dict[str, Any], required: list[str]) -> dict[str, Any]:
    return {
        "type": "object",
        "additionalProperties": False,
        "required": required,
        "properties": keys,
    }


if __name__ == "__main__":
    PATH.write_text(json.dumps(updated(json.loads(PATH.read_bytes())), indent=2) + "\n")
