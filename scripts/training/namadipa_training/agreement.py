"""Checks an exported model's predictions against PyTorch's."""

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from numpy.typing import NDArray

from namadipa_training.job import TrainingError

CHECKED_SENTENCES = 200
LEAST_AGREEMENT = 0.97
# Rounding may tip a choice between two labels that are this close in probability, and that is no fault of the export.
TIE = 0.1


def check_agreement(expected: list[NDArray[Any]], exported: list[NDArray[Any]]) -> dict[str, float]:
    """Takes pairs of logits, each [positions, labels]. Raises if the exported ones often choose another label."""
    shortfalls = []
    for logits, others in zip(expected, exported, strict=True):
        probabilities = torch.from_numpy(logits).softmax(-1).numpy()
        shortfalls.append(probabilities.max(-1) - probabilities[np.arange(len(others)), others.argmax(-1)])
    shortfall = np.concatenate(shortfalls)
    agreement = float((shortfall == 0).mean())
    if (shortfall < TIE).mean() < LEAST_AGREEMENT:
        raise TrainingError(f"The int8 model agrees with PyTorch on only {agreement:.1%} of the labels.")
    return {"compared": len(shortfall), "agreement": agreement}


def open_session(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
