"""Runs many exports as one Beam pipeline, each read as Beam's own `main` reads it.

Usage: batch.py FILE... -- BEAM_OPTION...
"""

import sys
from pathlib import Path
from typing import Any

import apache_beam as beam
import yaml
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.yaml import yaml_transform


def expand(root: Any, path: str) -> None:
    text = yaml_transform.expand_jinja(Path(path).read_text(encoding="utf-8"), {})
    yaml_transform.expand_pipeline(
        root, yaml.load(text, Loader=yaml_transform.SafeLineLoader), pipeline_path=path
    )


def main() -> None:
    split = sys.argv.index("--")
    with beam.Pipeline(
        options=PipelineOptions(sys.argv[split + 1 :], pickle_library="cloudpickle")
    ) as pipeline:
        for path in sys.argv[1:split]:
            print("Expanding", path, flush=True)
            _ = pipeline | path >> beam.ptransform_fn(expand)(path)


if __name__ == "__main__":
    main()
