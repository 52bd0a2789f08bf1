"""WAV and FLAC files as inputs and expected outputs, and what --task audio draws and dumps."""

import json
import struct
from pathlib import Path

import numpy as np
import pytest
from onnx import TensorProto
from scipy.io import wavfile

from tests.support.product import ONCE, call, case, notes, one_node, onnx_of, refusal, result
from tests.support.sounds import chunk, flac, levels, wav


def read(path, *flags):
    call("tensor", path, "read.npy", "--overwrite", *flags)
    return np.load("read.npy")


def fed(shape, *flags, dtype=TensorProto.FLOAT):
    item = case(one_node("m.onnx", "Identity", shape, dtype), *flags, "--dump", "dump")
    return np.load(Path(item["dump_dir"], "y.npy")), notes(item)


def error(shape, *flags):
    return case(one_node("m.onnx", "Identity", shape), *flags, status=1)["error"]


@pytest.mark.parametrize("extensible", [False, True])
@pytest.mark.parametrize("bits", [8, 16, 24, 32])
def test_integers_are_scaled_to_one(bits, extensible):
    top = 2 ** (bits - 1)
    frames = np.array([-top, -1, 0, 1, top // 2, top - 1, 5])
    wav("a.WAV", frames, bits=bits, extensible=extensible)
    assert (read("a.WAV") == np.float32(frames / top)).all()


@pytest.mark.parametrize("bits", [32, 64])
def test_floats_stay_and_other_chunks_are_passed_over(bits):
    frames = np.float32([0.25, -1.5, 1e-6])
    extra = {
        "before": chunk(b"LIST", b"INFOodd") + chunk(b"fact", bytes(4)),
        "after": chunk(b"id3 ", b"x" * 9),
    }
    assert (read(wav("a.wav", frames, bits=bits, extensible=True, **extra)) == frames).all()


@pytest.mark.parametrize("states_length", [True, False])
def test_flac_gives_the_same_samples(states_length):
    frames = levels(700, 2)
    assert (read(flac("a.flac", frames, states_length=states_length)) == frames.T / 32768).all()


def test_a_file_that_was_written_to_a_pipe_is_read_to_its_end():
    data = bytearray(Path(wav("a.wav", levels(100))).read_bytes())
    data[4:8], data[40:44] = struct.pack("<I", 0x7FFFF024), struct.pack("<I", 0x7FFFF000)
    Path("a.wav").write_bytes(data)
    assert (read("a.wav") == levels(100) / 32768).all()


@pytest.mark.parametrize("write", [wav, flac])
@pytest.mark.parametrize("kept", [0, 10, 44, 1000])
def test_a_file_that_is_cut_short_is_refused(write, kept):
    path = Path(write(f"a.{write.__name__}", levels(1000)))
    path.write_bytes(path.read_bytes()[:kept])
    assert path.name in refusal("tensor", path)


def test_damaged_headers_end_in_a_message_or_a_sound():
    random = np.random.default_rng(0)
    for write in (wav, flac):
        path = Path(write(f"a.{write.__name__}", levels(300, 2)))
        whole = np.frombuffer(path.read_bytes(), np.uint8)
        for _ in range(40):
            data = whole.copy()
            data[random.integers(4, 50, 2)] = random.choice([0, 1, 127, 255], 2)
            data.tofile(path)
            assert call("tensor", path, status=None).returncode in (0, 2)


def test_channels_stay_where_the_input_has_them_and_are_else_mixed_down():
    frames = levels(64, 2)
    wav("a.wav", frames)
    assert (fed([1, 2, 64], "--input", "a.wav")[0] == frames.T / 32768).all()
    assert (fed([1, "n", 2], "--input", "a.wav")[0] == frames / 32768).all()
    mono, said = fed(["batch", "n"], "--input", "a.wav")
    assert mono.shape == (1, 64)
    assert (mono == frames.mean(1) / 32768).all()
    assert "mixed down" in said
    assert "16 bits, scaled" in said
    assert "2 channel(s)" in error([1, 3, 64], "--input", "a.wav")


def test_an_integer_input_gets_the_levels_of_16_bits():
    wav("a.wav", levels(64) * 256, bits=24)
    assert (fed([1, 64], "--input", "a.wav", dtype=TensorProto.INT16)[0] == levels(64)).all()


@pytest.mark.parametrize("length", [63, 65, 128])
def test_nothing_is_padded_or_cut(length):
    message = error([1, 64], "--input", wav("a.wav", levels(length)))
    assert f"{length} samples" in message
    assert "--hop" in message


@pytest.mark.parametrize("rate", [8000, 22050, 48000])
def test_resampling_keeps_a_tone_in_place_and_drops_what_would_alias(rate):
    def tone(hz, rate):
        return 0.4 * np.sin(2 * np.pi * hz * np.arange(rate // 2) / rate)

    wav("a.wav", tone(1000, rate) + (tone(10000, rate) if rate > 20000 else 0), rate, 32)
    got, said = fed([1, 8000], "--input", "a.wav", "--rate", 16000)
    assert np.abs(got[0] - tone(1000, 16000))[300:-300].max() < 1e-4
    assert "resampled" in said


def test_sounds_of_two_rates_are_compared_only_at_one():
    tone = np.sin(np.arange(8000) / 20) * np.hanning(8000)
    wav("a.wav", tone, 16000, 32), wav("b.wav", tone[::2], 8000, 32)
    assert "--rate" in refusal("compare", "a.wav", "b.wav")
    call("compare", "a.wav", "b.wav", "--rate", 16000)


def test_a_sound_is_an_expected_output():
    model, frames = one_node("m.onnx", "Neg", [1, 1, 300]), levels(300)
    flags = ["--input", wav("in.wav", frames), "--expect"]
    assert case(model, *flags, flac("out.flac", -frames))["status"] == "ok"
    assert case(model, *flags, "in.wav", status=1)["status"] == "inaccurate"
    assert case(model, *flags, wav("long.wav", [*-frames, 0]), status=1)["status"] == "inaccurate"


def test_a_folder_of_sounds_and_transcripts_holds_samples():
    Path("set").mkdir()
    for number in range(3):
        wav(f"set/{number}.wav", levels(100 + number))
    for number in range(4):
        Path(f"set/{number}.txt").write_text("words")
    model = one_node("m.onnx", "Neg", [1, "n"])
    assert case(model, "--reference", model, "--input", "set")["accuracy"]["samples"]["count"] == 3


def test_audio_is_drawn_and_dumped():
    def gain(path, factor):
        text = "(float[1,4096] x) => (float[1,4096] y) { y = Mul(x, g) }"
        return onnx_of(path, text, g=np.float32([factor]))

    frames = levels(4096) // 2 * 2
    flags = [gain("half.onnx", 0.5), "--reference", gain("one.onnx", 1), "--task", "audio", *ONCE]
    flags += ["--input", wav("a.wav", frames, 8000), "--dump", "dump"]
    assert "█ reference, up to" in call("run", *flags, status=1).stdout
    (item,) = result("run", *flags, status=1)["cases"]
    drawn = item["accuracy"]["task"]["waveforms"]
    parts = frames.reshape(-1, drawn["values_per_point"]) / 32768
    assert drawn["reference"]["high"] == parts.max(1).tolist()
    assert drawn["output"]["low"] == (parts.min(1) / 2).tolist()
    assert drawn["difference"]["low"] == (-parts.max(1) / 2).tolist()
    folder = Path(item["dump_dir"])
    wanted = {"y.wav": frames // 2, "y_reference.wav": frames, "y_difference.wav": -frames // 2}
    listed = json.loads((folder / "manifest.json").read_text())["sounds"]
    assert [entry["file"] for entry in listed] == list(wanted)
    for name, values in wanted.items():
        rate, got = wavfile.read(folder / name)
        assert (rate, got.tolist()) == (8000, values.tolist())


def test_a_real_tone(shared):
    wanted = 16000 * np.sin(0.2 * np.arange(1600)) / 32768
    assert np.abs(read(shared / "faults/tone.wav") - wanted).max() <= 1 / 32768
