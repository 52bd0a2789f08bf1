"""NPU captures lose no time, no model and no chip."""

from pathlib import Path

import pytest

from tests.support.product import refusal, result


def write(name, *rows, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("\n".join(rows) + "\n", encoding)
    return name


def sums(path):
    return {one["model"]: one["operators_sum_us"] for one in result("profile", path)["profiles"]}


@pytest.mark.parametrize("unknown", ["N/A", ""])
def test_calls_of_level_0_are_kept_and_typed_by_their_names(unknown):
    rows = [
        "Name,Type,Accelerator Core,Start Time(us),Duration(us)",
        "aclnnMatmul_MatMulCommon_MatMulV2,N/A,N/A,100,8.5",
        "Cast,N/A,N/A,110,1.25",
        "my_kernel,N/A,N/A,120,2",
        "hcom_allReduce__1,hcom_allReduce_,HCCL,130,4",
        "Total,,,,15.75",
    ]
    path = write("kernel_details.csv", *(row.replace("N/A", unknown) for row in rows))
    (got,) = result("profile", path)["profiles"]
    assert [(op["kind"], op["mean_us"]) for op in got["operators"]] == [
        ("matrix multiplication", 8.5),
        ("conversion", 1.25),
        ("other", 2),
        ("other", 4),
    ]
    assert got["cpu_us"] is None


def test_at_level_0_the_calls_of_one_kernel_in_a_step_are_operators_of_their_own():
    rows = [f"{step},aclnnAdd_Add,N/A,N/A,{us}" for step, us in ((1, 1), (1, 10), (2, 3), (2, 20))]
    path = write("kernel_details.csv", "Step Id,Name,Type,Accelerator Core,Duration(us)", *rows)
    assert [(op["name"], op["mean_us"]) for op in result("profile", path)["operators"]] == [
        ("aclnnAdd_Add", 2),
        ("aclnnAdd_Add (2)", 15),
    ]


HEADER = "Device_id,Model ID,Op Name,OP Type,Task Type,Task Duration(us)"


def test_each_chip_and_model_is_a_profile():
    rows = [
        "0,1,a,Add,AI_CORE,1",
        "1,1,a,Add,AI_CORE,2",
        "0,2,a,Add,AI_CORE,4",
        "0,1,b,Mul,AI_CORE,8",
    ]
    assert sums(write("c.csv", HEADER, *rows)) == {
        "c.csv (chip 0, model 1)": 9,
        "c.csv (chip 1, model 1)": 2,
        "c.csv (chip 0, model 2)": 4,
    }


def test_single_operators_between_graphs_belong_to_the_same_run():
    rows = ["0,1,a,Add,AI_CORE,1", "0,4294967295,b,Add,AI_CORE,2", "0,2,c,Add,AI_CORE,4"]
    assert sums(write("c.csv", HEADER, *rows)) == {"c.csv": 7}


def test_a_folder_gives_the_file_of_each_chip():
    files = [write(f"p/{n}/op_summary.csv", HEADER, f"{n},1,a,Add,AI_CORE,{n + 3}") for n in (0, 1)]
    assert sums("p") == dict(zip(files, (3, 4), strict=True))


def test_each_of_cann_kits_models_gets_its_own_stages():
    write("x_op.csv", "model name,op name,total time(us),device type", "A,a,5,npu", "B,a,7,npu")
    stages = ["B,inference end,70", "A,inference end,50", "C,inference end,90"]
    write("x_model.csv", "model name,item event,total time(us)", *stages)
    got = result("profile", "x_op.csv")["profiles"]
    assert [(one["operators_sum_us"], one["inference"]["mean_us"]) for one in got] == [
        (5, 50),
        (7, 70),
        (0, 90),
    ]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_named_as_the_cause(encoding):
    path = write("p/op_summary.csv", HEADER, "0,1,a,Add,AI_CORE,1", encoding=encoding)
    for given in (path, "p"):
        assert "op_summary.csv is UTF-16" in refusal("profile", given)


def test_the_capture_that_was_reported(shared):
    (got,) = result("profile", shared / "faults/kernel_details.csv")["profiles"]
    assert (len(got["operators"]), got["operators_sum_us"]) == (7, 100)
