"""Runs Kaldi's programs."""

import shutil
import subprocess
from pathlib import Path

from incremental_slu.errors import InputError


def run_kaldi(command: str, folder: Path) -> None:
    """Runs a shell pipeline of Kaldi programs in `folder`, logging to its `kaldi.log`.

    The command must name only files that we made.
    """
    if not shutil.which(program := command.split(maxsplit=1)[0]):
        raise InputError(f"{program} is not on PATH: install Kaldi (conda-forge's `kaldi` will do)")
    with (folder / "kaldi.log").open("a") as log:
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command], cwd=folder, stderr=log, check=False
        )
    if done.returncode:
        last_lines = (folder / "kaldi.log").read_text(errors="replace").strip().split("\n")[-50:]
        cause = next((line for line in last_lines if line.startswith("ERROR")), last_lines[-1])
        raise InputError(f"{program} failed in {folder}: {cause}")
