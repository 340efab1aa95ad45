"""Readers of the files that a domain is trained from."""

from collections.abc import Iterable
from pathlib import Path

from incremental_slu.errors import InputError
from incremental_slu.slu.examples import Dataset
from incremental_slu.slu.formats.seq_in import read_seq_in
from incremental_slu.slu.formats.templates import read_templates


def read_dataset(paths: Iterable[Path], seed: int = 0) -> Dataset:
    """Everything in `paths`: seq.in folders and files of hassil templates."""
    dataset = Dataset()
    templates = []
    for path in paths:
        if (path / "seq.in").is_file():
            dataset.extend(read_seq_in(path))
        elif path.name == "seq.in":
            dataset.extend(read_seq_in(path.parent))
        elif path.suffix.lower() in (".yaml", ".yml"):
            templates.append(path)
        elif not path.exists():
            raise InputError(f"{path}: no such file or folder")
        elif (path / "train" / "seq.in").is_file():
            raise InputError(f"{path}: it holds several splits; name one, such as {path / 'train'}")
        else:
            raise InputError(
                f"{path}: neither a folder with a seq.in nor a .yaml file of templates"
            )
    if templates:
        dataset.extend(read_templates(templates, seed))
    return dataset
