"""The network and its loss."""

import torch
from torch import nn
from torch.nn import functional

from .examples import IGNORED

# Names are rare and are what the model is for; a name's type is repeated at each of its letters.
LOSS_WEIGHTS = {"place": 2.0, "type": 0.5, "start": 1.0, "partOfSpeech": 0.5, "inflection": 0.5}


class Network(nn.Module):
    def __init__(self, rows: int, heads: dict[str, int], width: int = 128, hidden: int = 128, layers: int = 2) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(rows, width, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.05)
        self.lstm = nn.LSTM(width, hidden, layers, bidirectional=True)
        self.heads = nn.ModuleList(nn.Linear(2 * hidden, classes) for classes in heads.values())
        self.head_names = list(heads)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        """The state of each letter, [letters, passages, 2 * hidden], which every head reads."""
        letters, passages, count = features.shape
        embedded = self.embedding(features.reshape(-1, count)).reshape(letters, passages, -1)
        states: torch.Tensor = self.lstm(embedded)[0]
        return states

    def losses(self, states: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        """The weighted cross entropy of each head, summed over the letters that have a label for it."""
        states, labels = states.flatten(0, 1).float(), labels.flatten(0, 1)
        losses = []
        for index, (name, head) in enumerate(zip(self.head_names, self.heads, strict=True)):
            known = (labels[:, index] != IGNORED).nonzero().squeeze(1)
            logits = head(states.index_select(0, known))
            losses.append(LOSS_WEIGHTS[name] * functional.cross_entropy(logits, labels[known, index], reduction="sum"))
        return torch.stack(losses)
