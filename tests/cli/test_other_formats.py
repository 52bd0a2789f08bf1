"""Files of well-known formats are never taken for raw values, and raw values never for those."""

import bz2
import gzip
import io
import lzma
import pickle
import tarfile
import wave
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from PIL import Image
from scipy.io import savemat

from tests.support.product import call, case, one_node, refusal

VALUES = np.arange(48, dtype=np.float32)


def written(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def picture(kind):
    return written(lambda file: Image.new("RGB", (5, 4), "teal").save(file, kind))


def sound(file):
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, 16000, 0, "NONE", ""))
        out.writeframes(VALUES.astype(np.int16).tobytes())


def archive(name):
    def write(file):
        with zipfile.ZipFile(file, "w") as out:
            out.writestr(name, VALUES.tobytes())

    return written(write)


def tape(file):
    with tarfile.open(fileobj=file, mode="w") as out:
        out.addfile(tarfile.TarInfo("x.bin"))


FILES = {
    "Name it .wav": lambda: written(sound),
    "TIFF": lambda: picture("TIFF"),
    "GIF": lambda: picture("GIF"),
    "Netpbm": lambda: picture("PPM"),
    "PDF": lambda: picture("PDF"),
    "Name it .png": lambda: picture("PNG"),
    "Name it .jpg": lambda: picture("JPEG"),
    "Name it .bmp": lambda: picture("BMP"),
    "Name it .webp": lambda: picture("WEBP"),
    "Name it .npy": lambda: written(lambda file: np.save(file, VALUES)),
    "Name it .npz": lambda: written(lambda file: np.savez(file, x=VALUES)),
    "PyTorch": lambda: archive("x/data.pkl"),
    "ZIP": lambda: archive("x.bin"),
    "spreadsheet": lambda: written(openpyxl.Workbook().save),
    "pickle": lambda: pickle.dumps(VALUES),
    "Python pickle": lambda: pickle.dumps(VALUES, 2),
    "MATLAB": lambda: written(lambda file: savemat(file, {"x": VALUES})),
    "safetensors": lambda: (16).to_bytes(8, "little") + b'{"x":{}}'.ljust(16) + VALUES.tobytes(),
    "gzip": lambda: gzip.compress(VALUES.tobytes()),
    "bzip2": lambda: bz2.compress(VALUES.tobytes()),
    "xz": lambda: lzma.compress(VALUES.tobytes()),
    "tar": lambda: written(tape),
    "text": lambda: b"0.5\n-0.75\n0.2\n1\n",
    "Name it .txt": lambda: "0.5\n-0.75\n0.25\n".encode("utf-16"),
    "not raw values": lambda: b'{"scores": [0.5, -0.75, 0.25, 1.5]}\n',
}


@pytest.mark.parametrize("says", FILES)
def test_a_format_is_known_by_its_content(says):
    Path("x.dat").write_bytes(FILES[says]())
    message = refusal("tensor", "x.dat")
    assert "x.dat" in message
    assert says in message


def test_a_sound_whose_size_fits_the_input_is_not_taken_as_raw_values():
    data = written(sound)
    model = one_node("m.onnx", "Relu", [1, len(data) // 4])
    Path("tone.bin").write_bytes(data)
    assert "WAV" in refusal("run", model, "--input", "tone.bin")


@pytest.mark.parametrize(
    ("name", "says"), [("x.mp3", "MP3"), ("x.H5", "HDF5"), ("x.json", "JSON"), ("x.pt", "PyTorch")]
)
def test_a_format_is_known_by_its_extension_and_is_not_written_either(name, says):
    assert "cannot be written" in refusal("tensor", "const:1", name, "--shape", "4")
    VALUES.tofile(name)
    assert says in refusal("tensor", name)


@pytest.mark.parametrize(
    ("name", "says"), [("x.csv", "spreadsheet"), ("x.npy", "pickle"), ("x.png", "GIF")]
)
def test_a_misnamed_file_is_refused_as_what_it_is(name, says):
    Path(name).write_bytes(FILES[says]())
    assert says in refusal("tensor", name)


@pytest.mark.parametrize(
    "start",
    [
        *(b"BM", b"\xff\xd8\xff\xe0", b"II*\0", b"MM\0*", b"P6\n", b"RIFF", b"ID3", b"\xff\xfb"),
        *(b"fLaC", b"OggS", b"PK\3\4", b"\x1f\x8b\x08", b"BZh", b"\x80\x04", b"GIF8", b"\xff\xfe"),
    ],
)
@pytest.mark.parametrize("rest", [bytes(4000), np.random.default_rng(0).bytes(4000)], ids=len)
def test_raw_values_may_start_like_a_signature(start, rest):
    data = start + rest[len(start) :]
    Path("x.bin").write_bytes(data)
    call("tensor", "x.bin", "x.npy", "--dtype", "int32")
    assert np.load("x.npy").tobytes() == data


def test_raw_values_may_be_printable():
    np.full(64, 0.7, np.float32).tofile("constant.bin")  # "333?" each.
    call("tensor", "constant.bin", "x.npy")
    assert (np.load("x.npy") == np.float32(0.7)).all()
    Path("bytes.bin").write_bytes(b"12 34 56")
    model = one_node("m.onnx", "Identity", [1, 8], dtype=2)
    folder = case(model, "--input", "bytes.bin", "--dump", "dump")["dump_dir"]
    assert np.load(Path(folder, "y.npy")).tobytes() == b"12 34 56"
