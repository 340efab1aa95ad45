"""Accuracy on labelled text.

python benchmarks/text.py CORPORA/atis/test [--domain atis]
"""

from pathlib import Path

import click
import numpy as np

import incremental_slu
from incremental_slu.recipes.text_scores import score_text
from incremental_slu.slu.formats import read_dataset


@click.command()
@click.argument("data", type=click.Path(path_type=Path))
@click.option("--domain", default="atis")
def main(data: Path, domain: str) -> None:
    scores = score_text(incremental_slu.load_text(domain), read_dataset([data]).examples)
    for title, count in {
        "intent accuracy": scores.right_intents,
        "streamed, exactly one request with the right intent": scores.right_streams,
        "intent and every slot right": sum(scores.all_right),
    }.items():
        print(f"{title}: {count}/{scores.sentences} = {count / scores.sentences:.2%}")
    print(f"slot F1: {100 * scores.slot_f1:.2f}")
    bins = (np.array(scores.confidences) * 10).astype(int).clip(0, 9)
    gaps = np.bincount(bins, np.array(scores.confidences) - scores.all_right)
    print(f"mean confidence: {np.mean(scores.confidences):.2%}")
    print(f"expected calibration error, ten bins: {abs(gaps).sum() / scores.sentences:.2%}")


if __name__ == "__main__":
    main()
