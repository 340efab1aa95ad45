"""Intent accuracy from few examples, and the refusal of requests that a domain does not have.

python benchmarks/intents.py CORPORA --work DIR [--test] [--retrain] [TASK...]

Without `--test` the queries are validation data, on which choices may be made. Each query is typed
and streamed, and is right if it commits its intent once and no other.
"""

import json
import random
import string
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import click

import incremental_slu
from incremental_slu import Commit
from incremental_slu.pipelines.pipeline import TextPipeline
from incremental_slu.pipelines.training.train import train_on
from incremental_slu.slu.examples import Dataset, Example
from incremental_slu.slu.formats import read_dataset
from incremental_slu.slu.training.paraphrases import Form, core_of, words_of
from incremental_slu.slu.verification.resolution import Resolver

_FEW, _KNOWN = 10, 10  # examples of an intent, and intents of a subject
_KEPT_OUT = "banking", "credit_cards"  # subjects that are for outside evaluation
_MISTYPED = 0.15  # of the words of four letters or more
_QUERIES, _QUERIES_A_PAIR = 1000, 8
_VERBS = (
    "add book call cancel change check create delete find freeze give help list locate look make"
    " order play put rate remind remove report reserve schedule search send set show start switch"
    " tell transfer turn update"
)
_UNDOINGS = (  # model-written
    *("don't {}", "please do not {}", "i'd rather you didn't {}", "you really must not {}"),
    *("there's no point trying to {}", "{} no hang on forget it", "{} actually never mind"),
    *("{} on second thoughts don't", "my brother wanted me to {}", "she shouted {} at it"),
    *("{} if my wife agrees", "{} unless it starts snowing", "once the kids are asleep {}"),
    "only if the boss says so {}",
)


@dataclass(frozen=True)
class Task:
    """A domain's examples, and queries for it. A query that it must refuse has no intent."""

    name: str
    examples: list[Example]
    queries: list[Example]


def _few(examples: Iterable[Example]) -> list[Example]:
    by_intent = defaultdict(list)
    for example in examples:
        by_intent[example.intent].append(example)
    return [e for some in by_intent.values() for e in random.Random(0).sample(some, _FEW)]


def _mistyped(example: Example, rng: random.Random) -> Example:
    """Drops, doubles, swaps or replaces a letter in some of the words."""

    def typed(word: str) -> str:
        if len(word) < 4 or not word.isalpha() or rng.random() > _MISTYPED:
            return word
        n = rng.randrange(len(word) - 1)
        a, b, other = word[n], word[n + 1], rng.choice(string.ascii_lowercase)
        return word[:n] + rng.choice((a, a + b + b, b + a, a + other)) + word[n + 2 :]

    return replace(example, words=tuple(map(typed, example.words)))


def _clinc(corpora: Path) -> dict[str, list[Example]]:
    splits = json.loads((corpora / "clinc150/data_full.json").read_bytes())
    return {
        name: [Example(None if i == "oos" else i, tuple(text.split())) for text, i in rows]
        for name, rows in splits.items()
    }


def _subjects(corpora: Path, test: bool, *, few: bool) -> Iterator[Task]:
    splits = _clinc(corpora)
    for subject, intents in json.loads((corpora / "clinc150/domains.json").read_bytes()).items():
        if subject not in _KEPT_OUT:
            known = random.Random(0).sample(sorted(intents), _KNOWN)
            examples = [e for e in splits["train"] if e.intent in known]
            asked = (e for e in splits["test" if test else "val"] if e.intent in intents)
            queries = [e if e.intent in known else replace(e, intent=None) for e in asked]
            yield Task(subject, _few(examples) if few else examples, queries)


def _clinc_few(corpora: Path, test: bool) -> Iterator[Task]:
    splits, rng = _clinc(corpora), random.Random(0)
    outside = splits["oos_test"] if test else splits["oos_val"] + splits["oos_train"]
    inside = rng.sample(splits["test" if test else "val"], len(outside))
    yield Task("all", _few(splits["train"]), [_mistyped(e, rng) for e in inside + outside])


def _banking(corpora: Path, test: bool, *, few: bool) -> Iterator[Task]:
    """It has no validation split, so training examples are held out for that."""
    examples, queries = (
        read_dataset([corpora / f"banking77/{name}.csv"]).examples for name in ("train", "test")
    )
    chosen = set(some := _few(examples))
    if not test:
        queries = random.Random(0).sample([e for e in examples if e not in chosen], _QUERIES)
        held_out = set(queries)
        examples = [e for e in examples if e not in held_out]
    yield Task("all" if few or test else "held-out", some if few else examples, queries)


TASKS: dict[str, Callable[[Path, bool], Iterator[Task]]] = {
    "subjects": lambda corpora, test: _subjects(corpora, test, few=False),
    "subjects-10": lambda corpora, test: _subjects(corpora, test, few=True),
    "clinc-10": _clinc_few,
    "banking": lambda corpora, test: _banking(corpora, test, few=False),
    "banking-10": lambda corpora, test: _banking(corpora, test, few=True),
}


def score(domain: Path, queries: Sequence[Example]) -> Counter[str]:
    """Counts the outcomes, and the microseconds of CPU that streaming took."""
    pipeline, counts = incremental_slu.load_text(domain), Counter[str]()
    for query in queries:
        begun, text = time.process_time(), " ".join(query.words)
        done = _done(pipeline, text)
        counts["microseconds"] += round(1e6 * (time.process_time() - begun))
        if not query.intent:
            counts.update(["outside", "acted on" if done else "refused"])
            continue
        counts.update(
            ["inside", "right" if done == [query.intent] else "wrong" if done else "missed"]
        )
        words = tuple(pipeline.verifier.speller.spoken(text))
        whole = [r.verdict for r in Resolver(pipeline.verifier, words).resolve(range(len(words)))]
        found = [v.candidate.intent for v in whole if v.candidate and not v.reason]
        counts["right with the boundary given"] += found == [query.intent]
        best = 1 + int(pipeline.understander.interpret(words).posteriors[1:].argmax())
        counts["right with no refusals either"] += (
            pipeline.understander.labels.intents[best] == query.intent
        )
    rng, inside = random.Random(0), [query for query in queries if query.intent]
    for text in filter(None, [_undone(query, random.Random(n)) for n, query in enumerate(inside)]):
        counts.update(["undone", *["undone acted on"] * bool(_done(pipeline, text))])
    for a, b in (rng.sample(inside, 2) for _ in range(len(inside) // _QUERIES_A_PAIR)):
        if a.intent != b.intent:
            done = _done(pipeline, " ".join((*a.words, *["and"] * rng.randrange(2), *b.words)))
            counts.update(["pairs", *["pairs right"] * (done == [a.intent, b.intent])])
    return counts


def _undone(query: Example, rng: random.Random) -> str | None:
    """Returns a command negated, called off, reported or made conditional. None if it is none."""
    form, core = core_of(query.tagged())
    if form is not Form.COMMAND or not core or core[0][0] not in _VERBS.split():
        return None
    return rng.choice(_UNDOINGS).format(" ".join(words_of(core)))


def _done(pipeline: TextPipeline, text: str) -> list[str]:
    return [e.intent for e in pipeline.decode_text(text) if isinstance(e, Commit) and e.intent]


def _print(name: str, counts: Counter[str]) -> None:
    def share(what: str, count: int, total: int) -> None:
        print(f"  {what:32}{count}/{total} = {count / total:.1%}")

    print(name)
    for outcome in ("right", "wrong", "missed", *sorted(o for o in counts if " with " in o)):
        share(outcome, counts[outcome], counts["inside"])
    share("two in a row, both right", counts["pairs right"], counts["pairs"])
    if counts["undone"]:
        share("undone commands acted on", counts["undone acted on"], counts["undone"])
    total = counts["inside"] + counts["outside"]
    if counts["outside"]:
        share("others acted on", counts["acted on"], counts["outside"])
        share("overall", counts["right"] + counts["refused"], total)
    print(f"  {'CPU a query':32}{counts['microseconds'] / total / 1000:.1f} ms", flush=True)


@click.command()
@click.argument("corpora", type=click.Path(exists=True, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(TASKS)))
@click.option("--work", required=True, type=click.Path(path_type=Path), help="Keeps the domains.")
@click.option("--test", is_flag=True, help="Score the test splits.")
@click.option("--retrain", is_flag=True, help="Train even the domains that are there.")
def main(corpora: Path, names: Sequence[str], work: Path, test: bool, retrain: bool) -> None:
    work.mkdir(parents=True, exist_ok=True)
    for name in names or TASKS:
        counts = Counter[str]()
        for task in TASKS[name](corpora, test):
            if not (domain := work / f"{name}-{task.name}").exists() or retrain:
                begun = time.process_time()
                train_on(Dataset(list(task.examples)), domain)
                print(f"{domain.name}: trained in {time.process_time() - begun:.0f} s of CPU")
            counts += score(domain, task.queries)
        _print(name, counts)


if __name__ == "__main__":
    main()
