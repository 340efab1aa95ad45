"""How often unrelated sentences are given an intent.

python benchmarks/rejection.py KALDI_DATA_DIR [--domain atis] [--every N]
"""

from pathlib import Path

import click

import incremental_slu
from incremental_slu.pipelines.files.data_dir import read_data_dir


@click.command()
@click.argument("unrelated", type=click.Path(path_type=Path))
@click.option("--domain", default="atis")
@click.option("--asr")
@click.option("--every", default=1, help="Use every Nth sentence.")
@click.option("--rate", default=16000)
def main(unrelated: Path, domain: str, asr: str | None, every: int, rate: int) -> None:
    pipeline = incremental_slu.load(domain, asr)
    sentences, fooled = read_data_dir(unrelated)[::every], 0
    for sentence in sentences:
        session = pipeline.session(rate)
        events = session.feed(sentence.samples(rate)) + session.finish()
        commits = [e for e in events if isinstance(e, incremental_slu.Commit) and e.intent]
        fooled += bool(commits)
        for commit in commits:
            print(f"  {commit.intent} ({commit.confidence:.0%}): {commit.text}")
    print(f"given an intent: {fooled}/{len(sentences)} = {fooled / len(sentences):.1%}")


if __name__ == "__main__":
    main()
