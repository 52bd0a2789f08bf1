"""python -m fuzz.run BUILD SECONDS: runs each fuzzer that long, from valid files."""

import io
import subprocess
import sys
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from PIL import Image

from tools.om_writer import offline_model

EXAMPLE = Path(__file__).parents[1] / "examples/tinynet"
SHARED = Path(__file__).parents[2] / "shared/data"


def tensor_seeds() -> list[bytes]:
    values = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
    pictures = ("png", "jpeg", "bmp", "webp", "tiff")
    files = {kind: io.BytesIO() for kind in ("npy", "fortran", "npz", *pictures)}
    np.save(files["npy"], values)
    np.save(files["fortran"], np.asfortranarray(values.astype(">i2")))
    np.savez_compressed(files["npz"], a=values, b=values > 3)
    exif = Image.Exif()
    exif[0x112] = 6
    for kind in pictures:
        Image.fromarray(values.reshape(2, 4, 3).astype(np.uint8)).save(files[kind], kind, exif=exif)
    readers = [b"n", b"n", b"z", b"i", b"i", b"i", b"i", b"s"]
    listed = helper.make_tensor("x", TensorProto.INT32, [2], [1, -2])
    return [
        *(reader + file.getvalue() for reader, file in zip(readers, files.values(), strict=True)),
        b"p" + numpy_helper.from_array(values, "x").SerializeToString(),
        b"p" + listed.SerializeToString(),
        b"t\xef\xbb\xbfscores\r\n[[1.5, -2e3],\r\n [nan, inf]]",
        b'ta;b\n0,5;"1 234,5"\n(0,75);1.#QNAN',
        b"tx = tensor([[0.5000, 1.]], device='cuda:0')",
        b"w1;2\t3\n\n-9223372036854775808",
    ]


def real(pattern: str) -> list[bytes]:
    return [path.read_bytes()[:700_000] for path in SHARED.glob(pattern)]


def model_seeds() -> list[bytes]:
    readers = {"onnx": b"o", "mnn": b"n", "tflite": b"t", "ms": b"s"}
    return [
        *(reader + (EXAMPLE / f"tinynet.{kind}").read_bytes() for kind, reader in readers.items()),
        *(reader + file for kind, reader in readers.items() for file in real(f"faults/*.{kind}")),
        *(b"i" + file for file in real("models/mslite/*.mindir")),
    ]


def seeds() -> dict[str, list[bytes]]:
    ends = [("x", "float32", [1, 3])], [("y", "float32", [1, 3])]
    return {
        "tensor": tensor_seeds(),
        "model": model_seeds(),
        "om": [offline_model("seed", *ends, engines=["NPUCL", "CPUCL"]), *real("om/*.om*")],
        "profile": [
            b" op name, start time, total time(us), device type\n a(Add)&&b(Relu), 1:2:3.4, 5, cpu",
            b" item event, enter time, total time(us)\n load begin, 1:2:3, 0\n load end, 1:2:4, 9",
            b'Op Name;OP Type;Start Time(us);Task Duration(us);Output Shapes\na;Add;1;2,5;"1,2"',
            *(text[:3000] for text in real("npu-profiles/*.csv")),
        ],
    }


def main() -> None:
    build, seconds = Path(sys.argv[1]), sys.argv[2]
    for name, files in seeds().items():
        corpus = build / "corpus" / name
        corpus.mkdir(parents=True, exist_ok=True)
        for index, content in enumerate(files):
            (corpus / f"seed{index}").write_bytes(content)
        flags = [f"-max_total_time={seconds}", "-seed=1", "-timeout=60", "-rss_limit_mb=4096"]
        command = [f"{build}/fuzz/fuzz_{name}", *flags, f"-artifact_prefix={build}/", str(corpus)]
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", check=False
        )
        lines = done.stderr.splitlines()
        print(f"fuzz: {name}:", *lines[-60 if done.returncode else -1 :], sep="\n  ")
        if done.returncode:
            sys.exit(1)


if __name__ == "__main__":
    main()
