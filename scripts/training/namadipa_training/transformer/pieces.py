"""Words to the tokenizer's pieces. `recognition/transformer/pieces.ts` does the same, and is checked against this."""

from dataclasses import dataclass
from typing import Any

from namadipa_training.job import Example, TrainingError

IGNORED = -100
# Holds a verse. Attention costs the square of the length, and corpora have few longer sentences to learn from.
LONGEST_WINDOW = 128


@dataclass(frozen=True)
class Framing:
    """The special pieces around a text, how many others fit between them, and how many of those one word may take."""

    before: list[int]
    after: list[int]
    window: int
    longest_word: int
    unknown: int


def find_framing(tokenizer: Any, config: Any) -> Framing:
    probe = tokenizer(["राम"], is_split_into_words=True)
    ids, words = probe["input_ids"], probe.word_ids()
    if 0 not in words:
        raise TrainingError("The encoder's tokenizer cannot write Devanagari.")
    before, after = ids[: words.index(0)], ids[len(words) - words[::-1].index(0) :]
    # RoBERTa's positions start at 2.
    positions = getattr(config, "max_position_embeddings", LONGEST_WINDOW + 2) - 2
    window = min(LONGEST_WINDOW, positions, tokenizer.model_max_length) - len(before) - len(after)
    unknown = tokenizer.pad_token_id if tokenizer.unk_token_id is None else tokenizer.unk_token_id
    return Framing(before, after, window, window // 2, unknown)


def encode(examples: list[Example], tokenizer: Any, framing: Framing) -> list[Example]:
    """Labels each word's first piece and masks the others. A long sentence becomes several rows, and loses no word."""
    encoded = tokenizer([example["words"] for example in examples], is_split_into_words=True, add_special_tokens=False)
    rows = []
    for index, example in enumerate(examples):
        words: list[list[int]] = [[] for _ in example["words"]]
        for piece, word in zip(encoded["input_ids"][index], encoded.word_ids(index), strict=True):
            words[word].append(piece)
        ids: list[int] = []
        labels: list[int] = []
        for whole, label in zip(words, example["labels"], strict=True):
            pieces = whole[: framing.longest_word] or [framing.unknown]
            if len(ids) + len(pieces) > framing.window:
                rows.append(frame(ids, labels, framing))
                ids, labels = [], []
            ids += pieces
            labels += [label] + [IGNORED] * (len(pieces) - 1)
        rows.append(frame(ids, labels, framing))
    return rows


def frame(ids: list[int], labels: list[int], framing: Framing) -> Example:
    return {
        "input_ids": framing.before + ids + framing.after,
        "labels": [IGNORED] * len(framing.before) + labels + [IGNORED] * len(framing.after),
    }
