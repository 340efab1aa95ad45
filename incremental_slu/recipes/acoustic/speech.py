"""Aligned corpora laid end to end as one long recording, from which training cuts windows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from incremental_slu.recipes.acoustic.alignment import Alignment
from incremental_slu.recipes.acoustic.corpus import Corpus
from incremental_slu.recipes.acoustic.inventory import BASE_OF_PHONE, PHONES, UNKNOWN_PHONE

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class AlignedSpeech:
    """A *segment* is one occurrence of a phone."""

    frames: NDArray[np.float16]
    segment_of_frame: Integers
    phones: Integers  # of each segment, as an index into BASE_PHONES
    trusted: NDArray[np.bool_]  # of each segment: its phone and the one before are both known
    ends_utterance: NDArray[np.bool_]  # of each segment
    corpus_edges: Integers  # the first frame of each corpus, then the end

    @classmethod
    def join(cls, corpora: Sequence[tuple[Corpus, Mapping[int, Alignment]]]) -> AlignedSpeech:
        frames, rows, edges = [], [], [0]
        for corpus, alignments in corpora:
            order = sorted(alignments)
            frames.append(np.concatenate([corpus.frames[corpus.span(i)] for i in order]))
            rows += [alignments[i] for i in order]
            edges.append(edges[-1] + len(frames[-1]))
        phones, lengths = np.concatenate(rows).T
        # The silence that ends one utterance and the one that begins the next are one segment.
        begins = (phones != PHONES.silence) | (np.r_[0, phones[:-1]] != PHONES.silence)
        known = phones[begins] != UNKNOWN_PHONE
        ends = np.zeros(begins.sum(), np.bool_)
        ends[(np.cumsum(begins) - 1)[np.cumsum(list(map(len, rows))) - 1]] = True
        return cls(
            frames=np.concatenate(frames),
            segment_of_frame=np.repeat(np.cumsum(begins) - 1, lengths),
            phones=np.array(BASE_OF_PHONE)[phones[begins]],
            trusted=known & np.roll(known, 1),
            ends_utterance=ends,
            corpus_edges=np.array(edges),
        )

    def trigram_counts(self) -> Integers:
        """How often each phone follows each two, as `[before, current, next]`."""
        size = max(BASE_OF_PHONE) + 1
        counts = np.zeros((size, size, size), np.int64)
        usable = self.trusted[1:-1] & self.trusted[2:]
        triples = self.phones[:-2][usable], self.phones[1:-1][usable], self.phones[2:][usable]
        np.add.at(counts, triples, 1)
        return counts
