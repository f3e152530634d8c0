"""Builds a small untrained XLM-RoBERTa, so that tests download nothing: `python tiny_encoder.py FOLDER`."""

import sys

import torch
from transformers import XLMRobertaConfig, XLMRobertaModel, XLMRobertaTokenizer

SPECIAL = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
STEMS = ["▁राम", "▁सीत", "▁कुरु", "क्षेत्र", "▁अयोध्या", "▁गच्छ", "▁पश्य", "▁वन", "▁नर", "▁तत्र"]


def build_tiny_encoder(folder):
    letters = [chr(code) for code in range(0x900, 0x966)] + ["▁", ",", "0"]
    vocabulary = [(piece, 0.0) for piece in SPECIAL] + [(piece, -1.0) for piece in STEMS + letters]
    XLMRobertaTokenizer(vocab=vocabulary).save_pretrained(folder)
    torch.manual_seed(0)
    config = XLMRobertaConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=1,
        num_attention_heads=2,
        max_position_embeddings=36,
    )
    XLMRobertaModel(config).save_pretrained(folder)


if __name__ == "__main__":
    build_tiny_encoder(sys.argv[1])
