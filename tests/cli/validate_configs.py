"""Prints, for each YAML file, whether it is valid under a JSON Schema."""

import importlib
import json
import sys
from pathlib import Path

# Debian has no type stubs for these.
jsonschema = importlib.import_module("jsonschema")
yaml = importlib.import_module("yaml")


def main(schema_file: str, *configs: str) -> None:
    schema = json.loads(Path(schema_file).read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for config in configs:
        print("good" if validator.is_valid(yaml.safe_load(Path(config).read_text())) else "bad")


if __name__ == "__main__":
    main(*sys.argv[1:])
