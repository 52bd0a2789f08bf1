"""For each rewrite, the graphs that it must change, and the operator that it must take away."""

from typing import NamedTuple

import numpy as np

from tests.models.networks import noise, of_text


class Pattern(NamedTuple):
    text: str
    gone: str = ""
    opset: int = 20
    weights: dict | None = None

    def model(self):
        made = of_text(self.text, self.opset, **(self.weights or {}))
        made.ir_version = 10
        return made


def one(call, inputs, output, gone=None, stored="", opset=20, **weights):
    """A graph of one node, which is the operator that goes unless another is named."""
    text = f"({inputs}) => ({output} y) <{stored}> {{ y = {call} }}"
    kind = call.split("<")[0].split("(")[0]
    return Pattern(text, kind if gone is None else gone, opset, weights)


def einsum(equation, *shapes):
    result = np.einsum(equation, *map(np.zeros, shapes)).shape
    inputs = ", ".join(f"float{list(shape)} x{i}" for i, shape in enumerate(shapes))
    names = ", ".join(f"x{i}" for i in range(len(shapes)))
    return one(f'Einsum<equation = "{equation}">({names})', inputs, f"float{list(result)}")


def resize(size, gone="", opset=20, **modes):
    stated = ", ".join(f"{name} = {value!r}".replace("'", '"') for name, value in modes.items())
    sizes = f"int64[4] sizes = {{1, 3, {size[0]}, {size[1]}}}"
    call = f"Resize<{stated}>(x, , , sizes)"
    return one(call, "float[1,3,6,8] x", f"float{[1, 3, *size]}", gone, sizes, opset)


def pool(kind, size, extra):
    call = f"{kind}<{extra}>(x)"
    return one(call, "float[1,6,11,13] x", f"float{[1, 6, *size]}", "")


def recurrent(kind, gates, extra="", directions=1, rest="", inputs="", gone=None):
    states = "h, c" if kind == "LSTM" else "h"
    outputs = ", ".join(f"float[{directions},1,4] {name}" for name in states.split(", "))
    text = f"""(float[5,1,3] x{inputs}) => (float[5,{directions},1,4] y, {outputs}) {{
        y, {states} = {kind}<hidden_size = 4{extra}>(x, w, r{rest}) }}"""
    weights = {"w": noise(directions, 4 * gates, 3), "r": noise(directions, 4 * gates, 4)}
    weights |= {"b": noise(directions, 8 * gates)} if rest else {}
    return Pattern(text, kind if gone is None else gone, 17, weights)


def attention(low):
    """As PyTorch exports it."""
    text = """(float[1,2,6,4] q, float[1,2,4,6] k, int64[1,6] mask) => (float[1,2,6,6] y)
        <float zero = {0}> {
        given = Cast<to = 9>(mask)
        row = GatherND(given, places)
        keep = And(causal, row)
        bias = Where(keep, zero, low)
        scores = MatMul(q, k)
        masked = Add(scores, bias)
        p = Softmax(masked)
        nan = IsNaN(p)
        y = Where(nan, zero, p) }"""
    places = np.stack([np.zeros(6, int), np.arange(6)], -1).reshape(1, 1, 1, 6, 2)
    weights = {
        "low": np.float32(low),
        "causal": np.tri(6, dtype=bool)[None, None],
        "places": places,
    }
    return Pattern(text, "IsNaN", 20, {name: np.array(v) for name, v in weights.items()})


X, LOWEST = "float[1,3,4,5] x", np.finfo("f").min
CEIL = "kernel_shape = [2, 2], strides = [2, 2], pads = [1, 1, 1, 1], ceil_mode = 1"
WIDE = "kernel_shape = [4, 4], strides = [3, 3], pads = [1, 1, 1, 1], ceil_mode = 1"
BYTES = np.arange(-12, 12, dtype=np.int8).reshape(6, 4)
STATE = ", float[{0},1,4] h0"

PATTERNS = {
    "fixed_sizes": [
        Pattern(
            f"""({X}) => (float[1,3,4,5] y) <int64 last = {{-1}}, int64 five = {{5}}> {{
            sizes = Shape(x)
            width = Gather(sizes, last)
            fits = Equal(width, five)
            y = If(fits) <then_branch = a () => (float[1,3,4,5] p) {{p = Exp(x)}},
                          else_branch = b () => (float[1,3,4,5] q) {{q = Neg(x)}}> }}""",
            "If",
        )
    ],
    "widen_fp16": [
        Pattern(
            "(float16[1,6] x) => (float16[1,6] y) {a = Mul(x, w) y = Clip(a, low)}",
            weights={"w": noise(6).astype("f2"), "low": np.array(-0.5, "f2")},
        )
    ],
    "dynamic_quantisation": [
        Pattern(
            """(float[1,5,6] x) => (float[1,5,4] y) <float ws = {0.1}, int8 wz = {1}> {
            q, s, z = DynamicQuantizeLinear(x)
            whole = MatMulInteger(q, w, z, wz)
            real = Cast<to = 1>(whole)
            both = Mul(s, ws)
            y = Mul(real, both) }""",
            "MatMulInteger",
            weights={"w": BYTES},
        )
    ],
    "static_quantisation": [
        Pattern(
            """(float[5,6] x) => (float[5,4] y)
            <float s = {0.01}, uint8 z = {120}, float[4] ws = {1, 2, 3, 4}> {
            q = QuantizeLinear(x, s, z)
            a = DequantizeLinear(q, s, z)
            b = DequantizeLinear(w, ws)
            y = MatMul(a, b) }""",
            "QuantizeLinear",
            weights={"w": BYTES},
        )
    ],
    "idle_reshape": [
        Pattern(
            """(int64[1,5] mask) => (float[1,5,8] y) <int64[2] same = {-1, 5}> {
            ids = Reshape<allowzero = 1>(mask, same)
            y = Gather(table, ids) }""",
            "Reshape",
            weights={"table": noise(20, 8)},
        )
    ],
    "stated_reshape": [
        Pattern(
            f"""({X}) => (float[1,3,20] y) <int64[1] a = {{2}}, int64[3] s = {{0, 0, -1}}> {{
            five = Unsqueeze(x, a)
            y = Reshape(five, s) }}""",
            "Unsqueeze",
        )
    ],
    "unit_dilations": [pool("MaxPool", (9, 11), "kernel_shape = [3, 3], dilations = [1, 1]")],
    "nan_guard": [attention(LOWEST)],
    "masked_rows": [attention(-np.inf)],
    "is_nan": [
        Pattern(
            f"({X}) => (float[1,3,4,5] y) {{r = Sqrt(x) nan = IsNaN(r) y = Where(nan, x, r)}}",
            "IsNaN",
        )
    ],
    "gather_nd": [
        one("GatherND(x, i)", X, "float[2,5]", i=np.array([[0, 2, -1], [0, 0, 1]])),
        attention(-1e9)._replace(gone="GatherND"),
    ],
    "float_masks": [
        attention(LOWEST)._replace(gone="And"),
        Pattern(
            f"""({X}, float[5] t) => (float[1,3,4,5] y)
            <float low = {{-1e30}}, float one = {{1}}> {{
            a = Greater(x, t)  b = LessOrEqual(x, one)  c = Equal(x, x)
            d = Xor(a, b)  e = Not(c)  f = Or(d, e)
            g = Where(f, low, x)
            y = Softmax(g) }}""",
            "Where",
        ),
        Pattern(
            f"({X}, float[5] t) => (float[1,3,4,5] y) {{a = Less(x, t) y = Cast<to = 1>(a)}}",
            "Less",
        ),
    ],
    "cast_to_bool": [
        Pattern(
            """(int64[1,6] mask, float[1,6] a, float[1,6] b) => (float[1,6] y) {
            m = Cast<to = 9>(mask) y = Where(m, a, b) }""",
            "Cast",
        )
    ],
    "exact_gelu": [one("Gelu(x)", "float[1,256] x", "float[1,256]")],
    "einsum": [
        einsum("bhqd,bhkd->bhqk", (1, 2, 3, 4), (1, 2, 5, 4)),
        einsum("bchw,bnc->bnhw", (2, 3, 4, 5), (2, 6, 3)),
        einsum("...ij,jk", (2, 3, 4), (4, 5)),
        einsum("i,j->ji", (3,), (4,)),
        einsum("ab,bc,cd->da", (2, 3), (3, 4), (4, 5)),
        einsum("abc->ac", (2, 3, 4)),
    ],
    "matmul_five_axes": [
        one("MatMul(a, b)", "float[2,3,2,4,5] a, float[2,1,2,5,6] b", "float[2,3,2,4,6]", ""),
        one("MatMul(a, w)", "float[2,3,2,4,5] a", "float[2,3,2,4,6]", "", w=noise(5, 6)),
    ],
    "negative_pad": [
        one("Pad(x, p)", X, "float[1,3,3,3]", p=np.array([0, 0, -1, 0, 0, 0, 0, -2])),
        one("Pad(x, p)", X, "float[1,3,5,3]", "", p=np.array([0, 0, -1, -1, 0, 0, 2, -1])),
    ],
    "pad_by_concat": [
        one(
            f'Pad<mode = "{mode}">(x, p, v)',
            X,
            "float[1,4,7,6]",
            p=np.array([0, 1, 2, 0, 0, 0, 1, 1]),
            v=np.array(3, "f"),
        )
        for mode in ("constant", "reflect", "edge")
    ],
    "negative_indices": [
        one("Gather<axis = -2>(x, i)", X, "float[1,3,2,5]", "", i=np.array([-1, 1]))
    ],
    "gather_bytes": [
        Pattern(
            """(int64[1,6] mask) => (float[1,6,4] y) {
            rows = Gather(table, mask) y = Cast<to = 1>(rows) }""",
            weights={"table": BYTES.astype(np.uint8)},
        )
    ],
    "gather_slices": [
        one("Gather<axis = 2>(x, i)", X, "float[1,3,5]", i=np.array(-1)),
        one("Gather<axis = 3>(x, i)", X, "float[1,3,4,2,2]", i=np.array([[3, 4], [0, 0]])),
        one("Gather<axis = 1>(x, i)", X, "float[1,70,4,5]", i=np.arange(70) * 2 % 3),
    ],
    "gather_elements": [
        one(
            "GatherElements<axis = 1>(x, i)",
            "float[2,5] x",
            "float[2,2]",
            i=np.array([[4, -2], [0, 1]]),
        ),
        one("GatherElements(x, mask)", "float[2,6] x, int64[1,6] mask", "float[1,6]"),
    ],
    "or_equal": [
        Pattern(
            f"({X}, float[5] t) => (float[1,3,4,5] y) {{a = {kind}(x, t) y = Where(a, x, t)}}", kind
        )
        for kind in ("LessOrEqual", "GreaterOrEqual")
    ],
    "squeeze": [one("Squeeze(x, a)", X, "float[3,4,5]", a=np.array([0]))],
    "pairs": [
        one(f"{kind}(a, b, c)", "float[2,3] a, float[2,3] b, float[3] c", "float[2,3]", gone)
        for kind, gone in (("Sum", None), ("Mean", None), ("Max", ""))
    ],
    "split": [
        Pattern(
            f"""({X}) => (float[1,3,4,3] a, float[1,3,4,2] b) {{
            a, b = Split<axis = -1, num_outputs = 2>(x) }}""",
            "Split",
        )
    ],
    "expand": [
        one("Expand(x, s)", "float[3,1,5] x", "float[2,3,70,5]", s=np.array([2, 1, 70, 1])),
        one("Tile(x, s)", X, "float[1,6,4,15]", s=np.array([1, 2, 1, 3])),
    ],
    "cumulative_sum": [
        one(f"CumSum<{flags}>(x, a)", X, "float[1,3,4,5]", a=np.array(2))
        for flags in ("exclusive = 0", "exclusive = 1, reverse = 1")
    ],
    "triangle": [one("Trilu<upper = 0>(x, k)", X, "float[1,3,4,5]", k=np.array(1))],
    "ceil_mode": [pool("MaxPool", (6, 7), CEIL), pool("AveragePool", (6, 7), CEIL)],
    "padded_pool": [
        pool("MaxPool", (4, 5), WIDE),
        pool("AveragePool", (4, 5), WIDE),
        pool("AveragePool", (4, 5), WIDE + ", count_include_pad = 1"),
        pool(
            "AveragePool",
            (6, 7),
            'kernel_shape = [2, 2], strides = [2, 2], auto_pad = "SAME_LOWER"',
        ),
    ],
    "plain_resize": [
        resize(
            (12, 16), opset=13, coordinate_transformation_mode="pytorch_half_pixel", mode="linear"
        ),
        resize(
            (12, 16), coordinate_transformation_mode="half_pixel", nearest_mode="round_prefer_ceil"
        ),
    ],
    "resize_by_matmul": [
        resize((9, 5), "Resize", mode="cubic"),
        resize((9, 13), "Resize", mode="linear", coordinate_transformation_mode="asymmetric"),
        resize((9, 13), "Resize", nearest_mode="ceil"),
        resize((3, 3), "Resize", mode="linear", antialias=1),
        one("Resize(x, , s)", X, "float[1,3,6,8]", s=np.array([1, 1, 1.6, 1.7], "f")),
        one("Upsample(x, s)", X, "float[1,3,8,10]", opset=9, s=np.array([1, 1, 2, 2], "f")),
    ],
    "arg_max": [
        one("ArgMax<axis = 1, keepdims = 0>(x)", X, "int64[1,4,5]"),
        Pattern(
            f"""({X}) => (int64[1,3,4,1] y) <float nine = {{9}}> {{
            wide = Mul(x, nine)  ties = Floor(wide)
            y = ArgMin<axis = -1, select_last_index = 1>(ties) }}""",
            "ArgMin",
        ),
    ],
    "layer_norm_axes": [
        one(
            "LayerNormalization<axis = 1>(x, s, b)",
            X,
            "float[1,3,4,5]",
            "",
            s=noise(3, 4, 5),
            b=noise(4, 5),
        ),
        one(
            "LayerNormalization<axis = 2>(x, s, b)",
            X,
            "float[1,3,4,5]",
            "",
            s=noise(4, 5),
            b=-noise(4, 5),
        ),
        one("LayerNormalization(x, s)", X, "float[1,3,4,5]", "", s=noise(5)),
    ],
    "grouped_conv_1d": [
        one(
            "Conv<group = 2, pads = [2, 1]>(x, w)",
            "float[1,4,9] x",
            "float[1,6,10]",
            "",
            w=noise(6, 2, 3),
        )
    ],
    "conv_1d": [
        one(
            "Conv<strides = [2]>(x, w, b)",
            "float[1,4,9] x",
            "float[1,6,4]",
            "",
            w=noise(6, 4, 3),
            b=noise(6),
        ),
        one(
            "ConvTranspose<strides = [2]>(x, w)",
            "float[1,4,9] x",
            "float[1,5,19]",
            "",
            w=noise(4, 5, 3),
        ),
    ],
    "instance_norm": [
        one(
            "InstanceNormalization(x, s, b)",
            "float[2,4,9] x",
            "float[2,4,9]",
            s=noise(4),
            b=-noise(4),
        )
    ],
    "reduce_one_axis": [
        one("ReduceMean(x, a)", "float[1,4,6] x", "float[1,4,1]", "", a=np.array([-1])),
        one("ReduceSum<keepdims = 0>(x, a)", X, "float[1,4,5]", "", a=np.array([1])),
        one("ReduceL2(x, a)", "float[2,1,6] x", "float[1,1,6]", "", a=np.array([0])),
    ],
    "max_by_pool": [
        one("ReduceMax(x, a)", X, "float[1,1,4,5]", a=np.array([1])),
        one("ReduceMin<keepdims = 0>(x, a)", X, "float[1,3]", a=np.array([-1, 2])),
    ],
    "layer_norm_epsilon": [
        one(
            "LayerNormalization<epsilon = 0.5>(x, s, b)",
            X,
            "float[1,3,4,5]",
            s=noise(5),
            b=-noise(5),
        ),
        one("LayerNormalization<axis = 2>(x, s)", X, "float[1,3,4,5]", s=noise(4, 5)),
    ],
    "zero_state": [recurrent("LSTM", 4, gone=""), recurrent("GRU", 3, rest=", b", gone="")],
    "last_state": [
        Pattern(
            """(float[5,1,3] x) => (float[1,1,4] h, float[1,1,4] c) {
            steps, h, c = LSTM<hidden_size = 4>(x, w, r, b) }""",
            weights={"w": noise(1, 16, 3), "r": noise(1, 16, 4), "b": noise(1, 32)},
        )
    ],
    "unrolled_steps": [
        recurrent("LSTM", 4, ', direction = "bidirectional"', 2, ", b, , h0", STATE.format(2)),
        recurrent("GRU", 3, ', direction = "reverse"', 1, ", b, , h0", STATE.format(1)),
        recurrent("GRU", 3, ", linear_before_reset = 1", 1, ", b"),
        recurrent("RNN", 1),
    ],
    "function_body": [
        one("Mish(x)", X, "float[1,3,4,5]"),
        one("Celu<alpha = 2.0>(x)", X, "float[1,3,4,5]"),
        one('Gelu<approximate = "tanh">(x)', X, "float[1,3,4,5]"),
        one("ReduceLogSumExp(x, a)", X, "float[1,3,4,1]", a=np.array([3])),
        one("RMSNormalization(x, s)", X, "float[1,3,4,5]", opset=23, s=noise(5)),
        one(
            "GroupNormalization<num_groups = 2>(x, s, b)",
            "float[1,4,3,5] x",
            "float[1,4,3,5]",
            opset=21,
            s=noise(4),
            b=-noise(4),
        ),
    ],
    "constant_outputs": [
        Pattern(
            f"({X}) => (float[1,3,4,5] y, float[2,3] anchors) {{y = Relu(x)}}",
            weights={"anchors": noise(2, 3)},
        )
    ],
    "unfused_clip": [
        one("Clip(x, a, b)", X, "float[1,3,4,5]", a=np.array(0, "f"), b=np.array(1.5, "f")),
        one("Clip<max = 1.0>(x)", X, "float[1,3,4,5]", opset=9),
    ],
    "int32": [
        Pattern(
            """(int64[1,6] mask, float[1,6] x) => (float[1,6,1,8] y, int64[1,6] same)
            <int64 one = {1}, int64[1] last = {2}> {
            whole = Cast<to = 7>(x)
            none = Sub(whole, whole)
            next = Add(mask, one)
            both = Add(next, none)
            column = Unsqueeze(both, last)
            y = Gather(table, column)
            same = Mul(next, next) }""",
            weights={"table": noise(20, 8)},
        )
    ],
    "opset_18": [one("Gelu(x)", X, "float[1,3,4,5]")],
}
