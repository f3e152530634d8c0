"""Batches of sentences of like length. Trainer's own grouping is shuffled anew on resuming, and so repeats some."""

import random
from collections.abc import Iterator
from typing import Any

from torch.utils.data import Sampler
from transformers import Trainer

POOLED_BATCHES = 50


class LengthGroupingTrainer(Trainer):
    def _get_train_sampler(self, train_dataset: Any = None) -> Sampler[int]:
        rows: Any = train_dataset or self.train_dataset
        lengths = [len(row["input_ids"]) for row in rows]
        return LengthGroups(lengths, self.args.train_batch_size * self.args.world_size, self.args.seed)


class LengthGroups(Sampler[int]):
    """The order depends on the seed and the epoch alone."""

    def __init__(self, lengths: list[int], batch_size: int, seed: int) -> None:
        self.lengths = lengths
        self.batch_size = batch_size
        self.seed = seed
        self.epoch = 0

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def __len__(self) -> int:
        return len(self.lengths)

    def __iter__(self) -> Iterator[int]:
        chance = random.Random(f"{self.seed} {self.epoch}")
        order = chance.sample(range(len(self)), len(self))
        whole = len(order) - len(order) % self.batch_size
        pools = cut(order[:whole], self.batch_size * POOLED_BATCHES)
        by_length = [row for pool in pools for row in sorted(pool, key=self.lengths.__getitem__)]
        batches = cut(by_length, self.batch_size)
        chance.shuffle(batches)
        return (row for batch in [*batches, order[whole:]] for row in batch)


def cut(rows: list[int], size: int) -> list[list[int]]:
    return [rows[at : at + size] for at in range(0, len(rows), size)]
