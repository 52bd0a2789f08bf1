"""Writes each line of a text file as one sample for a BERT model.

python3 tokenise.py vocab.txt sentences.txt FOLDER
"""

import re
import sys
from pathlib import Path

import numpy as np


def read_vocabulary(file: Path) -> dict[str, int]:
    lines = file.read_text("utf-8").rstrip("\n").split("\n")
    return {piece: index for index, piece in enumerate(lines)}


def word_pieces(sentence: str, vocabulary: dict[str, int]) -> list[int]:
    """BERT's tokeniser for plain English: each piece is the longest that the vocabulary has."""
    pieces = ["[CLS]"]
    for word in re.findall(r"\w+|\S", sentence.lower()):
        mark = ""
        while word:
            end = next((n for n in range(len(word), 0, -1) if mark + word[:n] in vocabulary), 0)
            pieces.append(mark + word[:end] if end else "[UNK]")
            word, mark = word[end:] if end else "", "##"
    return [vocabulary[piece] for piece in [*pieces, "[SEP]"]]


def main(vocabulary_file: Path, sentences: Path, folder: Path) -> None:
    vocabulary = read_vocabulary(vocabulary_file)
    for number, line in enumerate(sentences.read_text("utf-8").splitlines(), 1):
        ids = np.array([word_pieces(line, vocabulary)], np.int64)
        sample = folder / f"line{number}"
        sample.mkdir(parents=True, exist_ok=True)
        np.save(sample / "input_ids.npy", ids)
        np.save(sample / "attention_mask.npy", np.ones_like(ids))
        np.save(sample / "token_type_ids.npy", np.zeros_like(ids))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
