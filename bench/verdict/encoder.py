"""all-MiniLM-L6-v2 with its mean pooling, on short sentences about eight topics."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from examples.tokenise import read_vocabulary, word_pieces

from .faults import IN_ANY_MODEL, Fault, Step, plus, splice, take, times, truncated, zeroed
from .harm import Tensors
from .subject import Subject, fetch

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
FILES = {
    "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    "vocab.txt": "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
}
SENTENCES = Path(__file__).with_name("sentences.txt").read_text().splitlines()
TOKENS, WIDTH = 16, 384


def add_pooling(graph: onnx.GraphProto) -> None:
    for value in graph.input:
        value.type.CopyFrom(helper.make_tensor_type_proto(TensorProto.INT64, [1, TOKENS]))
    graph.node.extend(
        [
            helper.make_node("Cast", ["attention_mask"], ["counted"], to=TensorProto.FLOAT),
            helper.make_node("Unsqueeze", ["counted"], ["shares"], axes=[2]),
            helper.make_node("Mul", ["last_hidden_state", "shares"], ["tokens"]),
            # Once it has unit length, the sum is the same as the mean.
            helper.make_node("ReduceSum", ["tokens"], ["pooled"], axes=[1], keepdims=0),
            helper.make_node("ReduceL2", ["pooled"], ["length"], axes=[1]),
            helper.make_node("Div", ["pooled", "length"], ["embedding"]),
        ]
    )
    del graph.value_info[:]
    graph.output[0].CopyFrom(
        helper.make_tensor_value_info("embedding", TensorProto.FLOAT, [1, WIDTH])
    )


def build(whole_table: bool = False) -> tuple[onnx.ModelProto, list[Tensors]]:
    model = onnx.load(fetch(REPOSITORY, "onnx/model.onnx", FILES["onnx/model.onnx"]))
    vocabulary = read_vocabulary(fetch(REPOSITORY, "vocab.txt", FILES["vocab.txt"]))
    ids = np.zeros((len(SENTENCES), TOKENS), np.int64)
    for row, sentence in zip(ids, SENTENCES, strict=True):
        pieces = word_pieces(sentence, vocabulary)
        row[: len(pieces)] = pieces

    # The rows of unused words are half of the file, which every port would have to load.
    rows = ids
    if not whole_table:
        used, rows = np.unique(ids, return_inverse=True)
        table = next(t for t in model.graph.initializer if "word_embeddings" in t.name)
        table.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(table)[used], table.name))
    add_pooling(model.graph)
    return model, [
        {"input_ids": row, "attention_mask": np.sign(row), "token_type_ids": 0 * row}
        for row in rows.astype(np.int64).reshape(-1, 1, TOKENS)
    ]


def cut_after(count: int) -> Step:
    return times(zeroed(TOKENS, slice(count, None)), np.int64)


FAULTS = [
    *IN_ANY_MODEL,
    Fault(
        "preprocessing",
        "padding not masked",
        splice("attention_mask", times(0, np.int64), plus(1, np.int64)),
    ),
    Fault("preprocessing", "cut after 8 tokens", splice("attention_mask", cut_after(8))),
    Fault("preprocessing", "cut after 12 tokens", splice("attention_mask", cut_after(12))),
    Fault("preprocessing", "token type 1", splice("token_type_ids", plus(1, np.int64))),
    Fault(
        "layout",
        "tokens swapped in pairs",
        splice("input_ids", take(np.arange(TOKENS) ^ 1, 1)),
    ),
    Fault("postprocessing", "padding pooled too", splice("shares", times(0), plus(1))),
    Fault(
        "postprocessing",
        "the first token for the mean",
        splice("shares", times(zeroed(TOKENS, slice(1, None))[:, None])),
    ),
    Fault("postprocessing", "values truncated to 1/32", splice("embedding", *truncated(1 / 32))),
    Fault(
        "channels",
        "the last 8 values lost",
        splice("embedding", times(zeroed(WIDTH, slice(-8, None)))),
    ),
    Fault(
        "layout",
        "values swapped in pairs",
        splice("embedding", take(np.arange(WIDTH) ^ 1, 1)),
    ),
]

SUBJECT = Subject("embedding", "MiniLM-L6", build, FAULTS)
