"""Sound files written from their specifications, and a small recurrent model."""

import struct
from pathlib import Path

import numpy as np

from tests.support.product import onnx_of


def chunk(name, content):
    return name + struct.pack("<I", len(content)) + content + bytes(len(content) % 2)


def wav(path, frames, rate=16000, bits=16, extensible=False, before=b"", after=b""):
    """`frames` is [samples] or [samples, channels], of signed integers or of floats."""
    frames = np.asarray(frames).reshape(len(frames), -1)
    tag = 3 if frames.dtype.kind == "f" else 1
    if tag == 3:
        data = frames.astype(f"<f{bits // 8}").tobytes()
    else:
        stored = (frames.astype("<i8") + (128 if bits == 8 else 0)).ravel()
        data = stored.view(np.uint8).reshape(-1, 8)[:, : bits // 8].tobytes()
    channels, size = frames.shape[1], frames.shape[1] * bits // 8
    head = struct.pack(
        "<HHIIHH", 0xFFFE if extensible else tag, channels, rate, rate * size, size, bits
    )
    if extensible:
        head += struct.pack("<HHIH", 22, bits, 0, tag) + bytes.fromhex(
            "000000001000800000aa00389b71"
        )
    body = chunk(b"fmt ", head) + before + chunk(b"data", data) + after
    Path(path).write_bytes(chunk(b"RIFF", b"WAVE" + body))
    return path


def crc(data, polynomial, bits):
    value = 0
    for byte in data:
        value ^= byte << (bits - 8)
        for _ in range(8):
            value = (value << 1 ^ (polynomial if value >> (bits - 1) else 0)) % (1 << bits)
    return value.to_bytes(bits // 8, "big")


def flac(path, frames, rate=16000, states_length=True):
    """Of 16 bits, in verbatim blocks of 256, as RFC 9639 has them."""
    frames = np.asarray(frames).reshape(len(frames), -1)
    channels = frames.shape[1]
    facts = rate << 44 | (channels - 1) << 41 | 15 << 36 | len(frames) * states_length
    data = b"fLaC\x80\0\0\x22" + struct.pack(">HH6xQ16x", 256, 256, facts)
    for number, start in enumerate(range(0, len(frames), 256)):
        block = frames[start : start + 256]
        head = b"\xff\xf8\x70" + bytes([(channels - 1) << 4 | 8, number])
        head += struct.pack(">H", len(block) - 1)
        frame = head + crc(head, 0x07, 8)
        frame += b"".join(b"\2" + channel.astype(">i2").tobytes() for channel in block.T)
        data += frame + crc(frame, 0x8005, 16)
    Path(path).write_bytes(data)
    return path


def levels(*shape, seed=0):
    return np.random.default_rng(seed).integers(-20000, 20000, shape)


def leaky(path, keep=0.5, length=8, names=("x", "h", "y", "hn")):
    """hn = keep * h + x, and y = 2 * hn. From zeros, the first step is the same for any `keep`."""
    x, h, y, hn = names
    row = f"float[1,{length}]"
    text = f"""({row} {x}, {row} {h}) => ({row} {y}, {row} {hn}) {{
        kept = Mul({h}, keep)
        {hn} = Add(kept, {x})
        {y} = Add({hn}, {hn}) }}"""
    return onnx_of(path, text, keep=np.float32([keep]))


def leaky_loop(steps, keep=0.5, state=0):
    return np.float32([2 * (state := keep * state + step) for step in steps])
